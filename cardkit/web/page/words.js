// Names, counts and lists, for the sentences that the page makes itself.

/** @import { View } from "./types.js" */

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Return a name that cannot turn the words round it, even if it is written from right to left.
 * @param {string} name
 */
export function isolated(name) {
  return [...name].every((letter) => letter <= "~") ? name : `\u2068${name}\u2069`;
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function seatName(view, seat) {
  return isolated(view.names[seat]) || `Seat ${seat}`;
}

/**
 * Return a seat's name as its plate and the scores give it.
 * @param {View} view
 * @param {number} seat
 */
export function playerName(view, seat) {
  return seat === view.seat && !view.names[seat] ? "You" : seatName(view, seat);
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
