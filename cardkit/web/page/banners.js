// What a table says above all else: the end of a hand or of the game, a hopeless position, or trouble.

/** @import { TableScreen } from "./table.js" */
/** @import { Frame, Outcome } from "./types.js" */

import { button, element } from "./dom.js";
import { lastRows, scoreTable } from "./scores.js";
import { friendsOf } from "./seats.js";
import { isOn } from "./settings.js";
import { capitalised, counted, listed, readable, seatName, sentence } from "./words.js";

/**
 * Return the one banner that matters most now, if any does.
 * @param {TableScreen} table
 * @param {Frame} frame
 */
export function bannerFor(table, frame) {
  const { trouble, moment, outcome, hopeless, scores } = frame;
  const isSolo = frame.seats.length === 1;
  const ways = [
    frame.next
      ? button("Join the new game", () => table.moveTo("latest"), { className: "primary" })
      : button("New game", () => table.newGame(), { className: "primary" }),
    friendsOf(frame).length === 0 &&
      frame.can_undo &&
      !isWon(frame) &&
      button("Undo", () => table.act("undo")),
    frame.made > 0 &&
      frame.hints.includes("solver") &&
      !isWon(frame) &&
      button("Review", () => table.advice.review()),
  ];
  if (trouble) {
    const retry = button("Try again", () => location.reload());
    return banner("", "Play has stopped", [sentence(trouble)], [retry]);
  }
  if (moment?.wait) {
    const sheet = moment.endsHand && scores && !isSolo && scoreTable(frame, lastRows(scores));
    const onward = button("Continue", () => table.playback.goOn(), { className: "primary" });
    return banner("moment", readable(frame, moment.text), [sheet], [onward]);
  }
  if (outcome) {
    const reason = frame.stopped ? outcome.text.split("\n").at(-1) : frame.ending;
    const why = reason && capitalised(readable(frame, reason));
    const details = [
      isSolo && why,
      ...(isSolo
        ? soloDetails(table, frame, outcome)
        : [
            scoreTable(
              frame,
              scores && !frame.stopped
                ? lastRows(scores)
                : [["Total", scores?.totals ?? outcome.scores]],
            ),
          ]),
    ];
    const made = banner(isWon(frame) ? "won" : "", result(frame, outcome), details, ways);
    // Where several play, the last hand may have gone one way and the match another.
    if (why && !isSolo) made.prepend(element("p", { className: "last-hand" }, why));
    return made;
  }
  if (hopeless)
    return banner("", "No way to win from here", [sentence(readable(frame, hopeless))], ways);
  return undefined;
}

/**
 * Return whether the game is over, and the player has won it without the solver finishing it.
 * @param {Frame} frame
 */
export function isWon({ outcome, seat, assisted }) {
  return Boolean(outcome?.winners.includes(seat)) && !assisted;
}

/**
 * @param {Frame} frame
 * @param {Outcome} outcome
 */
function result(frame, { winners, drawn }) {
  if (frame.assisted && winners.length > 0) return "Finished for you";
  if (winners.length === 0 || (winners.length === frame.seats.length && winners.length > 1)) {
    return drawn || winners.length > 0 ? "It is a draw" : "Game over";
  }
  const what = frame.seats.length > 1 ? " the game" : "";
  const others = winners.filter((seat) => seat !== frame.seat).map((seat) => seatName(frame, seat));
  if (others.length < winners.length) return `${listed(["You", ...others])} win${what}!`;
  return `${listed(others)} ${others.length > 1 ? "win" : "wins"}${what}`;
}

/**
 * @param {TableScreen} table
 * @param {Frame} frame
 * @param {Outcome} outcome
 */
function soloDetails({ record, board }, frame, { scores: [score], winners }) {
  const time = record && isOn("clock") ? ` in ${record.time}` : "";
  const effort = isWon(frame) && !board.isRound && `${counted(frame.made, "move")}${time}. `;
  return [
    !frame.ending && !frame.stopped && (score !== 0 || winners.length === 0) && `Score: ${score}`,
    record && element("p", { className: "aside" }, effort, record.summary()),
  ];
}

/**
 * @param {"" | "won" | "moment"} kind
 * @param {string} heading
 * @param {import("./dom.js").Child[]} details
 * @param {(HTMLElement | false)[]} buttons
 */
function banner(kind, heading, details, buttons) {
  return element(
    "section",
    { className: `banner ${kind}` },
    element("h2", {}, heading),
    ...details.map((detail) =>
      detail && typeof detail === "string" ? element("p", {}, detail) : detail,
    ),
    element("div", { className: "buttons" }, ...buttons),
  );
}
