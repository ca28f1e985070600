// Draws a table's cards as a small picture, which fills any box of its shape.
// Lengths are in card widths.

/** @import { SmallPile } from "./lobby-types.js" */

import { drawFace } from "./cards.js";
import { element } from "./dom.js";

/**
 * @typedef {object} Spot The middle of a card, a back or an empty place.
 * @property {number} x
 * @property {number} y
 * @property {string} className
 * @property {[string, string]} [card]
 */

const SHAPE = 1.6; // the picture's width to its height
const NARROWEST = 5; // so that a table of few cards does not have huge ones
const HEIGHT = 1.4;
const PITCH = 1.12;
const OVERLAP = 0.25; // of a fan with its neighbour
const GAP = 0.18;
const [BACK_STEP, FAN_STEP, COLUMN_STEP] = [0.11, 0.5, 0.38]; // from one card to the next
const MOST_IN_FAN = 13;

/**
 * @param {SmallPile[]} piles
 * @param {number} players
 * @param {number} viewer The seat that is drawn at the foot.
 */
export function smallPicture(piles, players, viewer = 0) {
  const middle = centred(onGrid(piles.filter(({ role }) => !role)));
  const seated = piles.filter(({ role }) => role);
  const spots = centred([...middle, ...roundTable(seated, players, viewer, extent(middle))]);
  const { width, height } = extent(spots);
  const span = Math.max(NARROWEST, width + 0.7, (height + 0.6) * SHAPE);
  const picture = element("div", { className: "small-picture", ariaHidden: "true" });
  picture.style.setProperty("--card", `${100 / span}cqw`);
  for (const { x, y, className, card } of spots) {
    const piece = element("span", { className });
    if (card) {
      piece.append(drawFace(card[0], true));
      piece.dataset.colour = card[1];
    }
    piece.style.translate = `${100 * x - 50}% ${(100 * y) / HEIGHT - 50}%`;
    picture.append(piece);
  }
  return picture;
}

/**
 * Lay out the piles that have a row and a column.
 * @param {SmallPile[]} piles
 */
function onGrid(piles) {
  const spots = [];
  let top = 0;
  for (const row of [...new Set(piles.map((pile) => pile.row))].sort((a, b) => a - b)) {
    const inRow = piles.filter((pile) => pile.row === row);
    const laid = inRow.flatMap((pile) => {
      const next = Math.min(...inRow.map(({ column }) => column).filter((at) => at > pile.column));
      const left = PITCH * (pile.kind === "tile" ? pile.column / 2 : pile.column);
      return moved(spread(pile, PITCH * (next - pile.column) - 1 + OVERLAP), left, top);
    });
    const isHalfCovered = [row, row + 1].every((at) =>
      piles.some((pile) => pile.row === at && pile.kind === "tile"),
    );
    if (laid.length > 0) top += isHalfCovered ? HEIGHT / 2 : extent(laid).height + GAP;
    spots.push(...laid);
  }
  return spots;
}

/**
 * Lay out the seats' piles round whatever is in the middle.
 * @param {SmallPile[]} piles
 * @param {number} players
 * @param {number} viewer
 * @param {{width: number, height: number}} middle
 */
function roundTable(piles, players, viewer, middle) {
  const across = Math.max(2.9, middle.width / 2 + 1.4);
  const down = Math.max(players > 1 ? 1.2 : 0, (middle.height + HEIGHT) / 2 + GAP);
  return [...new Set(piles.map(({ seat }) => seat ?? 0))].flatMap((seat) => {
    /** @type {Spot[]} */
    const own = [];
    for (const pile of piles.filter((each) => each.seat === seat)) {
      const cards = spread({ ...pile, kind: "fan" }, seat === viewer || players === 2 ? 5 : 1);
      own.push(...moved(cards, own.length > 0 ? extent(own).width + GAP : 0, 0));
    }
    const angle = (2 * Math.PI * (seat - viewer)) / players;
    // At the sides, a seat keeps clear of the long hand at the foot.
    const rise = seat === viewer ? 0 : 0.3 * Math.abs(Math.sin(angle));
    return moved(centred(own), -across * Math.sin(angle), down * Math.cos(angle) - rise);
  });
}

/**
 * Return where one pile's cards lie, from its first.
 * @param {SmallPile} pile
 * @param {number} room How far a fan may spread.
 * @returns {Spot[]}
 */
function spread({ kind, face_down, cards }, room) {
  const all = [...Array(Math.min(face_down, MOST_IN_FAN)), ...cards];
  if (all.length === 0) return kind === "stack" ? [{ x: 0, y: 0, className: "place" }] : [];
  const shown = kind === "column" ? all : all.slice(kind === "fan" ? -MOST_IN_FAN : -1);
  const backs = shown.filter((card) => !card).length;
  const along = (/** @type {number} */ at, /** @type {number} */ faceUpStep) =>
    BACK_STEP * Math.min(at, backs) + faceUpStep * Math.max(0, at - backs);
  const squeeze = Math.min(1, room / (along(shown.length - 1, FAN_STEP) || 1));
  return shown.map((card, at) => ({
    x: kind === "fan" ? squeeze * along(at, FAN_STEP) : 0,
    y: kind === "column" ? along(at, COLUMN_STEP) : 0,
    className: card ? `card ${kind === "fan" && at < shown.length - 1 ? "fan" : ""}` : "back",
    card,
  }));
}

/** @param {Spot[]} spots */
function extent(spots) {
  if (spots.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const [top, bottom] = [Math.min(...ys), Math.max(...ys)];
  const [width, height] = [right - left + 1, bottom - top + HEIGHT];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width, height };
}

/** @param {Spot[]} spots */
function centred(spots) {
  const { x, y } = extent(spots);
  return moved(spots, -x, -y);
}

/**
 * @param {Spot[]} spots
 * @param {number} right
 * @param {number} down
 */
function moved(spots, right, down) {
  return spots.map((spot) => ({ ...spot, x: spot.x + right, y: spot.y + down }));
}
