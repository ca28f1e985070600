// The scores: a sheet of every hand, a summary of the last one, and a track for pegs.

/** @import { Frame, Scores } from "./types.js" */

import { element, fill, openDialog } from "./dom.js";
import { colourOf } from "./plates.js";
import { playerName } from "./words.js";

/** @typedef {[string, number[]]} Row A heading, and a number for each seat. */

/**
 * Return a table with a column for each side: a team, or else a seat.
 * @param {Frame} frame
 * @param {Row[]} rows The last is the one that counts.
 */
export function scoreTable(frame, rows) {
  const sides = sidesOf(frame);
  const hasWon = (/** @type {number[]} */ side) =>
    side.some((seat) => frame.outcome?.winners.includes(seat));
  const names = sides.map((side) =>
    element(
      "th",
      { scope: "col", className: hasWon(side) ? "winner" : "", title: sideName(frame, side) },
      sideName(frame, side),
    ),
  );
  for (const { style } of names) style.width = `${Math.floor(100 / names.length)}%`;
  const line = (/** @type {Row} */ [heading, numbers]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, heading),
      // Partners' equal scores are shown once.
      ...sides.map((side) =>
        element("td", {}, [...new Set(side.map((seat) => numbers[seat]))].join(", ")),
      ),
    );
  return element(
    "table",
    { className: "scores", ariaLabel: "Scores" },
    element("thead", {}, element("tr", {}, element("td"), ...names)),
    element("tbody", {}, ...rows.map(line)),
  );
}

/**
 * Return the rows for the hand that has just ended, and for the totals.
 * @param {Scores} scores
 * @returns {Row[]}
 */
export function lastRows({ hands, totals }) {
  const last = hands.at(-1);
  return last
    ? [
        ["This hand", last],
        ["Total", totals],
      ]
    : [["Total", totals]];
}

/** @param {Frame} frame */
export function showScoreSheet(frame) {
  if (!frame.scores) return;
  const { hands, totals, target, label } = frame.scores;
  /** @type {Row[]} */
  const rows = hands.map((hand, at) => [`Hand ${at + 1}`, hand]);
  openDialog(
    label,
    scoreTable(frame, [...rows, ["Total", totals]]),
    target !== null && element("p", { className: "aside" }, `The game is played to ${target}.`),
    frame.tally.games > 0 && tallyLine(frame),
  );
}

/**
 * Say how many of the evening's games each side has won.
 * @param {Frame} frame
 */
export function tallyLine(frame) {
  const counts = sidesOf(frame)
    .map((side) => ({ side, wins: frame.tally.wins[side[0]] }))
    .sort((a, b) => b.wins - a.wins)
    .map(({ side, wins }) => `${sideName(frame, side)}\u00a0${wins}`);
  return element("p", { className: "aside tally" }, `Games won: ${counts.join(", ")}`);
}

/** A lane for each side, with a front peg for its score and a back peg for the score before. */
export class PegTrack {
  root = element("div", { className: "track", role: "group", ariaLabel: "The pegging track" });
  /** @type {{root: HTMLElement, total: number}[]} */
  #lanes = [];

  /** @param {Frame} frame */
  show(frame) {
    const { scores } = frame;
    const sides = scores?.pegged ? sidesOf(frame) : [];
    if (sides.length !== this.#lanes.length) {
      this.#lanes = sides.map(([seat]) => ({ root: lane(), total: scores?.totals[seat] ?? 0 }));
      fill(this.root, ...this.#lanes.map(({ root }) => root));
    }
    this.root.hidden = sides.length === 0;
    if (!scores?.target) return;
    this.root.style.setProperty("--holes", String(scores.target));
    this.root.dataset.target = String(scores.target);
    for (const [at, side] of sides.entries()) {
      const [shown, total] = [this.#lanes[at], scores.totals[side[0]]];
      if (total !== shown.total) shown.root.style.setProperty("--behind", String(shown.total));
      shown.total = total;
      shown.root.style.setProperty("--ahead", String(total));
      shown.root.style.setProperty("--colour", colourOf(frame, side[0]));
      shown.root.ariaLabel = `${sideName(frame, side)}: ${total} of ${scores.target}`;
    }
  }
}

function lane() {
  const pegs = ["peg behind", "peg ahead"].map((className) => element("i", { className }));
  return element("div", { className: "lane", role: "img" }, ...pegs);
}

/** @param {Frame} frame */
function sidesOf({ teams, seats }) {
  return teams ?? seats.map((_, seat) => [seat]);
}

/**
 * @param {Frame} frame
 * @param {number[]} side
 */
function sideName(frame, side) {
  return side.map((seat) => playerName(frame, seat)).join(" & ");
}
