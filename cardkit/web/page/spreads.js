// Works out how one pile's cards are spread. Lengths are in card widths.

/** @import { Pile } from "./types.js" */

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Room
 * @property {number} width
 * @property {number} depth How far below the first card the last may lie.
 * @property {number} card A card's width in pixels.
 * @property {number} fanLength The most cards in one line of a fan.
 */

export const CARD_HEIGHT = 1.4;
export const SMALL_CARD = 70; // pixels; a narrower card has the simpler face
const FINGER = 34; // pixels; a long fan takes a second line rather than show less of each card
const LONG_FAN = 8; // cards
const FAN_STEP = { least: 0.38, usual: 0.5, long: 0.9, line: 0.95 };
const COLUMN_STEP = { least: 0.2, usual: 0.3 };
const SMALL_COLUMN_STEP = { least: 0.3, usual: 0.62 };
const BACK_SHARE = 0.4; // how much of a face-down card shows, compared with a face-up one
const MOST_BACKS = 13; // more face-down cards than this are drawn as one, with their count

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * Return how many backs are drawn for a pile's face-down cards.
 * @param {Pile} pile
 */
export function backsOf({ kind, role, face_down }) {
  if (role) return Math.min(face_down, MOST_BACKS);
  return kind === "stack" || face_down > MOST_BACKS ? Math.min(face_down, 1) : face_down;
}

/**
 * Return the room that a pile takes when it is closed up as far as it can be.
 * @param {Pile} pile
 * @param {number} fanLength
 */
export function leastSize(pile, fanLength) {
  const points = spread(pile, { width: 0, depth: 0, card: SMALL_CARD, fanLength });
  return {
    width: 1 + Math.max(0, ...points.map(({ x }) => x)),
    height: CARD_HEIGHT + Math.max(0, ...points.map(({ y }) => y)),
  };
}

/**
 * Return where each of a pile's backs and cards lies, from its first one.
 * @param {Pile} pile
 * @param {Room} room
 * @returns {Point[]}
 */
export function spread(pile, room) {
  return pile.kind === "fan" ? fanned(sharesOf(pile), room) : columned(sharesOf(pile), room);
}

/**
 * Return how much shows of each of a pile's backs and cards, in steps.
 * @param {Pile} pile
 * @returns {number[]}
 */
export function sharesOf(pile) {
  const backs = backsOf(pile);
  // One or two backs beside a fan's cards would be easy to miss.
  const share = Math.max(BACK_SHARE, pile.kind === "fan" ? 1 / backs : 0);
  return [...Array(backs).fill(share), ...pile.cards.map(() => 1)];
}

/**
 * Spread cards to the right, in lines that overlap.
 * @param {number[]} shares
 * @param {number} step
 * @param {number} length The most cards in a line.
 */
export function inLines(shares, step, length) {
  return shares.map((_, at) => {
    const line = Math.floor(at / length);
    return { x: step * sum(shares.slice(line * length, at)), y: line * FAN_STEP.line };
  });
}

/**
 * @param {number[]} shares
 * @param {Room} room
 */
function fanned(shares, { width, depth, card, fanLength }) {
  const stepFor = (/** @type {number} */ length) =>
    (width - 1) / sum(shares.slice(0, length).slice(0, -1)) || 0;
  const isLong = shares.length >= LONG_FAN;
  const isCramped = isLong && stepFor(fanLength) * card < FINGER && depth >= FAN_STEP.line;
  const length = isCramped ? Math.min(fanLength, Math.ceil(shares.length / 2)) : fanLength;
  const step = clamp(FAN_STEP.least, stepFor(length), isLong ? FAN_STEP.long : FAN_STEP.usual);
  return inLines(shares, step, length);
}

/**
 * @param {number[]} shares
 * @param {Room} room
 */
function columned(shares, { depth, card }) {
  const { least, usual } = card < SMALL_CARD ? SMALL_COLUMN_STEP : COLUMN_STEP;
  const step = clamp(least, depth / sum(shares.slice(0, -1)) || 0, usual);
  return shares.map((_, at) => ({ x: 0, y: step * sum(shares.slice(0, at)) }));
}

/**
 * @param {number} least
 * @param {number} value
 * @param {number} most
 */
export function clamp(least, value, most) {
  return Math.max(least, Math.min(value, most));
}
