// What a table says above all else: the end of a hand or of the game, a hopeless position, or trouble.

/** @import { Row } from "./scores.js" */
/** @import { TableScreen } from "./table.js" */
/** @import { Frame, Outcome } from "./types.js" */

import { button, element } from "./dom.js";
import { isAlone } from "./people.js";
import { rematchOffer } from "./rematch.js";
import { lastRows, scoreTable, tallyLine } from "./scores.js";
import { isOn } from "./settings.js";
import { capitalised, counted, listed, seatName, sentence } from "./words.js";

const PRIMARY = { className: "primary" };

/**
 * Return the one banner that matters most now, if any does.
 * @param {TableScreen} table
 * @param {Frame} frame
 */
export function bannerFor(table, frame) {
  const { trouble, moment, outcome, hopeless, scores } = frame;
  const { playback } = table;
  if (trouble) {
    const retry = button("Try again", () => location.reload());
    return banner("", "Play has stopped", [sentence(trouble)], [retry]);
  }
  if (moment?.past) {
    const { hand, at, of } = moment.past;
    const made = banner(
      "moment",
      moment.text,
      [],
      [
        button("‹ Earlier", () => playback.stepBy(-1), { disabled: at === 0 }),
        button("Later ›", () => playback.stepBy(1), { disabled: at === of - 1 }),
        button("Done", () => playback.goOn(), PRIMARY),
      ],
    );
    const when = `Looking back at ${hand ? "the last" : "this"} hand · ${at + 1} of ${of}`;
    made.prepend(element("p", { className: "when" }, when));
    return made;
  }
  if (moment?.wait) {
    const hasSheet = moment.endsHand && frame.seats.length > 1;
    const sheet = hasSheet && scores && scoreTable(frame, lastRows(scores));
    return banner(
      "moment",
      moment.text,
      [sheet],
      [button("Continue", () => playback.goOn(), PRIMARY)],
    );
  }
  if (outcome) return ending(table, frame, outcome);
  if (!hopeless) return undefined;
  return banner("", "No way to win from here", [sentence(hopeless)], waysOn(table, frame));
}

/**
 * @param {TableScreen} table
 * @param {Frame} frame
 * @param {Outcome} outcome
 */
function ending(table, frame, outcome) {
  const { scores, tally } = frame;
  const why = capitalised(outcome.reason ?? frame.ending ?? "");
  const [kind, heading] = [isWon(frame) ? "won" : "", result(frame, outcome)];
  if (frame.seats.length === 1) {
    return banner(
      kind,
      heading,
      [why, ...soloDetails(table, frame, outcome)],
      waysOn(table, frame),
    );
  }
  /** @type {Row[]} */
  const rows =
    scores && !frame.stopped ? lastRows(scores) : [["Total", scores?.totals ?? outcome.scores]];
  const sheets = [scoreTable(frame, rows), tally.games > 1 && tallyLine(frame)];
  const { words, buttons } = isAlone(frame)
    ? { words: "", buttons: waysOn(table, frame) }
    : rematchOffer(table, frame);
  const made = banner(kind, heading, [...sheets, words], buttons);
  // The last hand may have gone one way and the game another, so they are told in that order.
  if (why) made.prepend(element("p", { className: "last-hand" }, why));
  return made;
}

/**
 * Return the buttons for a game that is over, or cannot be won.
 * @param {TableScreen} table
 * @param {Frame} frame
 */
function waysOn(table, frame) {
  const mayMend = frame.can_undo && !isWon(frame);
  if (!isAlone(frame)) return [];
  return [
    button("New game", () => table.newGame(), PRIMARY),
    mayMend && button("Undo", () => table.step("undo")),
    mayMend && frame.hints.includes("solver") && button("Review", () => table.advice.review()),
  ];
}

/**
 * Return whether the game is over, and the player has won it without the solver finishing it.
 * @param {Frame} frame
 */
export function isWon({ outcome, seat, assisted }) {
  return Boolean(outcome?.winners.includes(seat ?? -1)) && !assisted;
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
 * @param {string} kind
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
