// Draws a card's face as SVG, 100 wide and 140 high. Suits are shapes, so no font can spoil them.

import { element, shape } from "./dom.js";
import { clamp } from "./spreads.js";

/** @type {Record<string, string>} Each fits a square of 20 around the origin. */
const SUITS = {
  "♣": "M-1.4 3.4A4.7 4.7 0 1 1-3.7-2.6A4.7 4.7 0 1 1 3.7-2.6A4.7 4.7 0 1 1 1.4 3.4Q1.6 8 4 10H-4Q-1.6 8-1.4 3.4Z",
  "♦": "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
  "♥": "M0 10C-3 5-9.5 1-9.5-4.5C-9.5-11-1.5-11.5 0-5C1.5-11.5 9.5-11 9.5-4.5C9.5 1 3 5 0 10Z",
  "♠": "M0-10C-3-5.5-9-2-9 2.5C-9 7.5-3 8-1 4.2Q-1.4 8-4 10H4Q1.4 8 1 4.2C3 8 9 7.5 9 2.5C9-2 3-5.5 0-10Z",
};

/** @type {Record<string, {sides: number[], middle: number[]}>} The pips' heights, from 0 to 1. */
const PIPS = {
  2: { sides: [], middle: [0, 1] },
  3: { sides: [], middle: [0, 0.5, 1] },
  4: { sides: [0, 1], middle: [] },
  5: { sides: [0, 1], middle: [0.5] },
  6: { sides: [0, 0.5, 1], middle: [] },
  7: { sides: [0, 0.5, 1], middle: [0.25] },
  8: { sides: [0, 0.5, 1], middle: [0.25, 0.75] },
  9: { sides: [0, 1 / 3, 2 / 3, 1], middle: [0.5] },
  10: { sides: [0, 1 / 3, 2 / 3, 1], middle: [1 / 6, 5 / 6] },
};

const ROBE = "M25 70V64Q28 55 43 53H57Q72 55 75 64V70Z";
const COLLAR = "M39 54L50 70L61 54L57 52L50 61L43 52Z";
const HEAD = "M42 34H58V44Q58 54 50 54Q42 54 42 44Z";
const EYES_AND_MOUTH = "M45 41h3M52 41h3M48 49q2 1.2 4 0";

/** @type {Record<string, {hair: string, hat: string, beard?: string}>} */
const COURTS = {
  J: {
    hair: "M39 33H61V45Q63 50 58 50H42Q37 50 39 45Z",
    hat: "M37 35Q37 24 51 25Q58 17 68 19Q65 25 60 28Q63 31 63 35Z",
  },
  Q: {
    hair: "M40 33H60Q62 44 66 56H34Q38 44 40 33Z",
    hat: "M40 35L36 24L43 29L45 21L48 27L50 19L52 27L55 21L57 29L64 24L60 35Z",
  },
  K: {
    hair: "M39 33H61L63 50H37Z",
    hat: "M39 35L37 21L44 28L50 18L56 28L63 21L61 35Z",
    beard: "M42 45Q46 48 50 45.5Q54 48 58 45Q58 57 50 61Q42 57 42 45Z",
  },
};

/** @type {Map<string, SVGElement>} */
const drawn = new Map();

/**
 * @param {string} face What is printed on the card, such as "5♣".
 * @param {boolean} isSmall Whether to draw a large rank and one suit, in place of the pips.
 */
export function drawFace(face, isSmall = false) {
  const name = `${isSmall} ${face}`;
  const picture =
    drawn.get(name) ??
    shape("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, ...printed(face, isSmall));
  drawn.set(name, picture);
  return picture.cloneNode(true);
}

/**
 * Return a standard card that is only an ornament.
 * @param {string} face
 */
export function ornament(face) {
  const card = element("span", { className: "card" }, drawFace(face));
  card.dataset.colour = /[♦♥]/.test(face) ? "red" : "black";
  return card;
}

/**
 * @param {string} face
 * @param {boolean} isSmall
 */
function printed(face, isSmall) {
  const [, letter, suit] = face.match(/^(10|[2-9TJQKA])([♣♦♥♠])$/) ?? [];
  if (!suit) return ownKind(face);
  const rank = letter === "T" ? "10" : letter;
  if (isSmall) {
    return [
      lettering(rank, 24, 41, 48, 40),
      pip(suit, 76, 24, 35, "not-in-fan"),
      pip(suit, 22, 64, 30, "in-fan"),
      pip(suit, 50, 94, 66, "large"),
    ];
  }
  const corner = () => [lettering(rank, 13.5, 24, 23, 20), pip(suit, 13.5, 36, 14)];
  return [...bothWays(corner), pip(suit, 87, 15, 15, "in-column"), ...middle(rank, suit)];
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function middle(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 46)];
  if (rank in COURTS) {
    const frame = shape("rect", { class: "frame", x: 25, y: 14, width: 50, height: 112, rx: 3 });
    return [frame, ...bothWays(() => figure(rank, suit))];
  }
  const places = [
    ...PIPS[rank].sides.flatMap((height) => [34, 66].map((x) => ({ x, height }))),
    ...PIPS[rank].middle.map((height) => ({ x: 50, height })),
  ];
  return places.map(({ x, height }) => pip(suit, x, 30 + 80 * height, height > 0.5 ? -20 : 20));
}

/**
 * Draw the upper half of a court card.
 * @param {string} rank
 * @param {string} suit
 */
function figure(rank, suit) {
  const { hair, hat, beard = "" } = COURTS[rank];
  const parts = { hair, robe: ROBE, collar: COLLAR, head: HEAD, beard, eyes: EYES_AND_MOUTH, hat };
  return [
    ...Object.entries(parts).map(([part, d]) => shape("path", { class: `${part} ${rank}`, d })),
    pip(suit, 34, 64, 8, "badge"),
    pip(suit, 66, 64, 8, "badge"),
  ];
}

/**
 * Draw a game's own kind of card: a short face like a rank, and a long one as lines of words.
 * @param {string} face
 */
function ownKind(face) {
  const length = [...face].length;
  if (length <= 3) {
    const width = length * 16;
    return [
      lettering(face, 7 + width / 2, 28, 28, width),
      lettering(face, 50, 98, 60, length * 28),
    ];
  }
  const lines = (face.match(/\S.{0,7}(?=\s|$)|\S{8}/gu) ?? []).slice(0, 4);
  const top = 88 - 11 * lines.length;
  return [
    shape("g", { class: "along-top" }, edgeLettering(face, 88)),
    shape(
      "g",
      { class: "along-side", transform: "matrix(0 1 -1 0 30 0)" },
      edgeLettering(face, 126),
    ),
    shape(
      "g",
      { class: "in-full" },
      ...lines.map((line, row) =>
        lettering(line, 50, top + 22 * row, 20, Math.min(88, 11 * line.length)),
      ),
    ),
  ];
}

/**
 * Write a whole face in one line, for the edge that shows when a card is covered.
 * @param {string} face
 * @param {number} room
 */
function edgeLettering(face, room) {
  const width = Math.min(room, 13 * face.length);
  return lettering(face, 6 + width / 2, 23, clamp(14, (2.4 * room) / face.length, 24), width);
}

/**
 * @param {string} text
 * @param {number} x Its middle.
 * @param {number} y Its baseline.
 * @param {number} size
 * @param {number} width What a text of several characters is squeezed to.
 */
function lettering(text, x, y, size, width) {
  const made = shape("text", { x, y, "font-size": size, "text-anchor": "middle" }, text);
  if (text.length > 1) {
    made.setAttribute("textLength", String(width));
    made.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  return made;
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size A negative size turns it upside down.
 */
function pip(suit, x, y, size, className = "") {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  return shape("path", { class: className, d: SUITS[suit], transform });
}

/**
 * Draw something, and draw it again turned half way round the card's middle.
 * @param {() => SVGElement[]} draw
 */
function bothWays(draw) {
  return [...draw(), shape("g", { transform: "rotate(180 50 70)" }, ...draw())];
}
