// Turns the server's plain text into what a player reads.

/** @import { View } from "./types.js" */

/** @type {Record<string, string>} */
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const AS_TEXT = "\ufe0e"; // keeps a phone from drawing a suit as an emoji

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function seatName(view, seat) {
  return view.names[seat] || `Seat ${seat}`;
}

/**
 * Return a seat's name as its plate and the scores give it.
 * @param {View} view
 * @param {number} seat
 */
export function playerName(view, seat) {
  return seat === view.seat ? view.names[seat] || "You" : seatName(view, seat);
}

/**
 * Return a game's text with "TD" as "10♦", unless someone has that in their name. Who sits in a
 * seat, as in "Seat 2 (careful)", is left out, since the seat's plate shows it.
 * @param {View} view
 * @param {string} text
 */
export function readable({ names, seats }, text) {
  const named = new Set(names.flatMap((name) => name.split(/\W/)));
  return text
    .replaceAll(/\b([2-9TJQKA])([CDHS])\b/g, (word, rank, suit) =>
      named.has(word) ? word : `${rank === "T" ? "10" : rank}${SUITS[suit]}${AS_TEXT}`,
    )
    .replaceAll(/\b(seat (\d+)) \(([^()]*)\)/gi, (whole, plain, seat, who) =>
      who === seats[seat] ? plain : whole,
    );
}

/**
 * Return "1 move" or "2 moves".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Turn a list into "Ann, Bob and Cy".
 * @param {string[]} items
 */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/**
 * Return an error's message as a sentence.
 * @param {unknown} error
 */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return capitalised(/[.!?]$/.test(text) ? text : `${text}.`);
}
