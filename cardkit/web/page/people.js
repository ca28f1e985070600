// The people at a table: naming them, standing in for them, leaving and giving up.

/** @import { Seat } from "./seat.js" */
/** @import { View } from "./types.js" */

import { askFirst, button, element, fill, openDialog } from "./dom.js";
import { showInvitation } from "./invitation.js";
import { keep, recall } from "./memory.js";
import { seatName, sentence } from "./words.js";

/**
 * Return the seats of the other people at the table.
 * @param {View} view
 */
export function friendsOf({ people, seat }) {
  return people.filter((other) => other !== seat);
}

/**
 * Return whether no one else plays, so that the player may undo and restart.
 * @param {View} view
 */
export function isAlone({ people, seat }) {
  return seat !== null && people.length === 1;
}

/**
 * Return what to say under a person's name, which may be nothing.
 * @param {View} view
 * @param {number} seat
 */
export function whereabouts({ seats, present, left }, seat) {
  if (seats[seat] !== "human") return left.includes(seat) ? "Left (bot)" : "Bot stands in";
  return present.includes(seat) ? "" : "Away";
}

/**
 * Return the menu's items that concern the players.
 * @param {Seat} seat
 * @param {View} view
 * @returns {[string, () => unknown][]}
 */
export function peopleItems(seat, view) {
  if (view.seat === null || view.seats.length === 1) return [];
  const [isHost, hasFriends] = [view.seat === view.host, !isAlone(view)];
  const isPlaying = !view.outcome && view.seats[view.seat] === "human";
  const leave = () =>
    askFirst(
      "Leave the table?",
      "A bot plays on for you. Your link brings you back.",
      "Leave",
      async () => {
        if (await seat.request("leave")) location.hash = "";
      },
    );
  const resign = () =>
    askFirst("Resign this game?", "It ends for everyone at the table.", "Resign", () =>
      seat.request("resign"),
    );
  const close = () =>
    askFirst("Close the table?", "The game ends for everyone, with no winner.", "Close it", () =>
      seat.request("close"),
    );
  const switchHints = () => seat.request("hints", { on: !view.hints_on });
  /** @type {[boolean, string, () => unknown][]} */
  const items = [
    [isHost, "Invite friends", () => showInvitation(seat, view)],
    [true, "Change my name", () => askName(seat, view)],
    [isHost && hasFriends, `Turn hints ${view.hints_on ? "off" : "on"}`, switchHints],
    [hasFriends && !view.left.includes(view.seat), "Leave the table", leave],
    [isPlaying, "Resign", resign],
    [isHost && hasFriends && !view.outcome, "Close the table", close],
  ];
  return items.flatMap(([applies, text, action]) => (applies ? [[text, action]] : []));
}

/**
 * Ask someone who has come to a table of friends who they are, if the table does not know.
 * @param {Seat} seat
 * @param {View} view
 */
export function greet(seat, view) {
  if (view.seat === null || isAlone(view) || view.outcome) return;
  if (!view.names[view.seat]) askName(seat, view);
}

/**
 * Return what a player can do about someone who is away, if anyone is.
 * @param {Seat} seat
 * @param {View} view
 */
export function awayNotice(seat, view) {
  if (view.outcome || view.seat === null) return undefined;
  if (view.seats[view.seat] !== "human") {
    return notice("A bot is playing for you.", "I’m back", () => seat.request("back"));
  }
  const away = view.away.filter((other) => other !== view.seat);
  if (away.length === 0) return undefined;
  const absent = away.find((other) => other === view.to_move) ?? away[0];
  const why = view.present.includes(absent) ? "has not moved" : "has been away";
  return notice(`${seatName(view, absent)} ${why} for a minute.`, "Let a bot play", () =>
    seat.request("hand_over", { seat: absent }),
  );
}

/**
 * @param {string} text
 * @param {string} verb
 * @param {() => unknown} action
 */
function notice(text, verb, action) {
  return element("div", { className: "away" }, element("span", {}, text), button(verb, action));
}

/**
 * Return a box for the player's name, which starts with the one that they last gave.
 * @param {View} view
 */
export function nameBox({ names, seat, limits }) {
  const value = names[seat ?? -1] || recall("name") || "";
  const words = { ariaLabel: "Your name", placeholder: "Your name" };
  return element("input", { value, maxLength: limits.name, required: true, ...words });
}

/**
 * @param {Seat} seat
 * @param {View} view
 */
export function askName(seat, view) {
  const name = nameBox(view);
  const problem = element("p", { className: "problem", role: "alert" });
  const save = element("button", { className: "primary" }, "Save");
  const form = element("form", { className: "one-line" }, name, save);
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      await seat.ask("rename", { name: name.value });
      keep("name", name.value.trim());
      dialog.close();
    } catch (error) {
      fill(problem, sentence(error));
    }
  };
  const dialog = openDialog("Who are you?", form, problem);
  name.focus();
  name.select();
}
