// The people at a table: naming them, inviting them, standing in for them, and giving up.

/** @import { Seat } from "./seat.js" */
/** @import { View } from "./types.js" */

import { askFirst, button, element, fill, openDialog } from "./dom.js";
import { keep, recall } from "./memory.js";
import { seatName, sentence } from "./words.js";

export const NAME_LENGTH = 24;

/**
 * Return the seats of the other people at the table.
 * @param {View} view
 */
export function friendsOf({ people, seat }) {
  return people.filter((other) => other !== seat);
}

/**
 * Return what to say under a player's name, which may be nothing.
 * @param {View} view
 * @param {number} seat
 */
export function seatFacts({ people, seats, levels, present }, seat) {
  if (!people.includes(seat)) return `${levels[seat]} bot`;
  if (seats[seat] !== "human") return "a bot is standing in";
  return present.includes(seat) ? "" : "away";
}

/**
 * Return the menu's items that concern the players.
 * @param {Seat} seat
 * @param {View} view
 * @returns {[string, () => unknown][]}
 */
export function peopleItems(seat, view) {
  const hasFriends = friendsOf(view).length > 0;
  const isHost = hasFriends && view.seat === view.host;
  const hasRivals = view.seats.length > 1;
  const resign = () =>
    askFirst("Resign this game?", "It ends for everyone at the table.", "Resign", () =>
      request(seat, "resign"),
    );
  const close = () =>
    askFirst("Close the table?", "The game ends for everyone, with no winner.", "Close it", () =>
      request(seat, "close"),
    );
  const switchHints = () => request(seat, "hints", { on: !view.hints_on });
  /** @type {[boolean, string, () => unknown][]} */
  const items = [
    [isHost, "Invite friends", () => invite(seat, view)],
    [hasRivals, "Change my name", () => askName(seat, view)],
    [isHost, `Turn hints ${view.hints_on ? "off" : "on"}`, switchHints],
    [hasRivals && !view.outcome, "Resign", resign],
    [isHost && !view.outcome, "Close the table", close],
  ];
  return items.flatMap(([applies, text, action]) => (applies ? [[text, action]] : []));
}

/**
 * Welcome a player to a table of friends: ask who they are, and give a new table's host the links.
 * @param {Seat} seat
 * @param {View} view
 */
export async function greet(seat, view) {
  const friends = friendsOf(view);
  if (friends.length === 0 || view.outcome) return;
  if (!view.names[view.seat]) await askName(seat, view);
  // Friends who come along from the last game already have their links.
  const isWaiting = !view.follows && friends.some((friend) => !view.present.includes(friend));
  if (view.seat === view.host && isWaiting && view.made === 0) await invite(seat, view);
}

/**
 * Return what a player can do about someone who is away, if anyone is.
 * @param {Seat} seat
 * @param {View} view
 */
export function awayNotice(seat, view) {
  if (view.outcome) return undefined;
  if (view.seats[view.seat] !== "human") {
    return notice("A bot is playing for you.", "I’m back", () => request(seat, "back"));
  }
  const away = view.away.filter((other) => other !== view.seat);
  if (away.length === 0) return undefined;
  const absent = away.find((other) => other === view.to_move) ?? away[0];
  const name = seatName(view, absent);
  const why = view.present.includes(absent) ? "has not moved" : "has been away";
  return notice(`${name} ${why} for a minute.`, `Let a bot play for ${name}`, () =>
    request(seat, "hand_over", { seat: absent }),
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
 * Ask the server, and return its answer. If it refuses, say why and return nothing.
 * @param {Seat} seat
 * @param {string} action
 * @param {object} fields
 */
async function request(seat, action, fields = {}) {
  try {
    return await seat.ask(action, fields);
  } catch (error) {
    openDialog("That did not work", element("p", { role: "alert" }, sentence(error)));
  }
}

/**
 * Ask for the player's name, and wait until the dialog has closed.
 * @param {Seat} seat
 * @param {View} view
 */
function askName(seat, view) {
  const value = view.names[view.seat] || recall("name") || "";
  const name = element("input", { value, ariaLabel: "Your name", maxLength: NAME_LENGTH });
  name.placeholder = "Your name";
  const problem = element("p", { className: "problem", role: "alert" });
  const save = element("button", { className: "primary" }, "Save");
  const form = element("form", { className: "naming" }, name, save);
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
  return new Promise((resolve) => dialog.addEventListener("close", resolve));
}

/**
 * Show the host a link for each friend.
 * @param {Seat} seat
 * @param {View} view
 */
async function invite(seat, view) {
  const answer = await request(seat, "links");
  if (!answer) return;
  const { keys } = answer;
  const partners = view.teams?.find((team) => team.includes(view.seat)) ?? [];
  const rows = friendsOf(view).map((friend) => {
    const name = seatName(view, friend) + (partners.includes(friend) ? ", your partner" : "");
    const value = new URL(`#seat/${keys[friend]}`, location.href).href;
    const link = element("input", { value, readOnly: true, ariaLabel: `Link for ${name}` });
    link.onfocus = () => link.select();
    const copy = button("Copy", () => {
      link.select();
      // The newer navigator.clipboard is missing without TLS, as on a home network.
      if (document.execCommand("copy")) copy.textContent = "Copied";
    });
    return element("div", { className: "invitation" }, element("strong", {}, name), link, copy);
  });
  const isLocal = /^(localhost|127\..*|\[::1\])$/.test(location.hostname);
  const warning =
    "These links work only on this computer. For friends on your network, " +
    "start the server with --host 0.0.0.0 and use the address that it prints.";
  openDialog(
    "Invite your friends",
    element(
      "p",
      {},
      "Send each friend their own link. It serves for every game that follows, too.",
    ),
    ...rows,
    isLocal && element("p", { className: "aside" }, warning),
  );
}
