// Boxes that hold piles and name plates, and ways to put boxes together. Lengths are in pixels.

/** @import { Placed } from "./layout.js" */
/** @import { Point } from "./spreads.js" */
/** @import { Pile } from "./types.js" */

import { backsOf, CARD_HEIGHT, clamp, inLines, sharesOf, spread, sum } from "./spreads.js";

/** @typedef {{seat: number, at: Point, width: number, isWide: boolean}} Plate */
/** @typedef {{width: number, height: number, piles: Placed[], plates: Plate[]}} Box */

/**
 * @typedef {object} Look How to draw some piles.
 * @property {number} card A card's width.
 * @property {number} label The size of a label's letters.
 * @property {number} width The most that they may take.
 * @property {number} least The least that shows of a card in a fan, in card widths.
 * @property {number} most
 */

const PILE_GAP = 0.14; // card widths

/**
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
export function blank(width = 0, height = 0) {
  return { width, height, piles: [], plates: [] };
}

/**
 * Return a box that holds others, each with its top left corner at a point.
 * @param {[Box, number, number][]} parts
 * @returns {Box}
 */
export function together(parts) {
  const whole = blank();
  for (const [box, left, top] of parts) {
    const moved = (/** @type {Point} */ { x, y }) => ({ x: x + left, y: y + top });
    whole.width = Math.max(whole.width, left + box.width);
    whole.height = Math.max(whole.height, top + box.height);
    whole.plates.push(...box.plates.map((plate) => ({ ...plate, at: moved(plate.at) })));
    for (const placed of box.piles) {
      const [backs, cards] = [placed.backs.map(moved), placed.cards.map(moved)];
      const labelMiddle = (placed.labelMiddle ?? 0) + left;
      whole.piles.push({ ...placed, at: moved(placed.at), backs, cards, labelMiddle });
    }
  }
  return whole;
}

/**
 * Put boxes side by side.
 * @param {Box[]} boxes
 * @param {number} gap
 * @param {number} align 0 lines up their tops, 0.5 their middles and 1 their feet.
 */
export function row(boxes, gap, align = 0.5) {
  const shown = boxes.filter(({ width }) => width > 0);
  const tallest = Math.max(0, ...shown.map(({ height }) => height));
  const left = (/** @type {number} */ at) => sum(shown.slice(0, at).map((box) => box.width + gap));
  return together(shown.map((box, at) => [box, left(at), (tallest - box.height) * align]));
}

/**
 * Put boxes one below another, centred.
 * @param {Box[]} boxes
 * @param {number} gap
 */
export function column(boxes, gap) {
  const shown = boxes.filter(({ height }) => height > 0);
  const widest = Math.max(0, ...shown.map(({ width }) => width));
  const top = (/** @type {number} */ at) => sum(shown.slice(0, at).map((box) => box.height + gap));
  return together(shown.map((box, at) => [box, (widest - box.width) / 2, top(at)]));
}

/**
 * Return a box of at least this size, with another in its middle.
 * @param {Box} box
 * @param {number} width
 * @param {number} height
 */
export function padded(box, width, height) {
  const [x, y] = [Math.max(0, width - box.width) / 2, Math.max(0, height - box.height) / 2];
  return together([
    [blank(width, height), 0, 0],
    [box, x, y],
  ]);
}

/**
 * Lay out a seat's fans side by side. They close up to fit, and then take more lines.
 * @param {Pile[]} piles
 * @param {Look} look
 */
export function fans(piles, look) {
  const gap = PILE_GAP * look.card;
  const steps = sum(piles.flatMap((pile) => sharesOf(pile).slice(0, -1)));
  const spare = (look.width + gap - 1) / look.card - piles.length * (1 + PILE_GAP);
  const step = clamp(look.least, spare / steps || 0, look.most);
  /** @type {Box[][]} */
  const lines = [];
  for (const box of piles.map((pile) => pileBox(pile, look, step))) {
    const last = lines.at(-1);
    if (last && row([...last, box], gap).width <= look.width) last.push(box);
    else lines.push([box]);
  }
  return column(
    lines.map((line) => row(line, gap, 1)),
    gap / 2,
  );
}

/**
 * Lay out the piles that belong to no seat, in their rows and columns.
 * @param {Pile[]} piles
 * @param {Look} look
 */
export function grid(piles, look) {
  const gap = PILE_GAP * look.card;
  const cells = piles
    .map((pile) => {
      const across = pile.kind === "tile" ? pile.column / 2 : pile.column;
      return { pile, across, box: pileBox(pile, look, look.most), x: 0 };
    })
    .sort((a, b) => a.across - b.across);
  for (const [at, cell] of cells.entries()) {
    // A column starts where all its piles are clear of the piles to their left.
    const rows = cells.filter(({ across }) => across === cell.across).map(({ pile }) => pile.row);
    const edges = cells.slice(0, at).map(({ pile, across, box, x }) => {
      const byGrid = (cell.across - across) * (look.card + gap);
      return x + Math.max(byGrid, byGrid && rows.includes(pile.row) ? box.width + gap : 0);
    });
    cell.x = Math.max(0, ...edges);
  }
  let [whole, y] = [blank(), 0];
  for (const number of [...new Set(piles.map((pile) => pile.row))].sort((a, b) => a - b)) {
    const inRow = cells.filter(({ pile }) => pile.row === number);
    const above = Math.max(...inRow.map(({ box }) => box.piles[0].at.y));
    const line = together(inRow.map(({ box, x }) => [box, x, above - box.piles[0].at.y]));
    whole = together([
      [whole, 0, 0],
      [line, 0, y],
    ]);
    y += inRow[0].pile.kind === "tile" ? line.height / 2 : line.height + gap;
  }
  return whole;
}

/**
 * @param {Pile} pile
 * @param {Look} look
 * @param {number} step How much shows of each card of a fan that fits in one line.
 * @returns {Box}
 */
function pileBox(pile, look, step) {
  const { card, label } = look;
  const points =
    pile.kind === "fan"
      ? fanPoints(sharesOf(pile), look, step)
      : spread(pile, { width: 1, depth: CARD_HEIGHT, card, fanLength: 1 });
  const span = card * (1 + Math.max(0, ...points.map(({ x }) => x)));
  const depth = card * (CARD_HEIGHT + Math.max(0, ...points.map(({ y }) => y)));
  const words = (pile.label.length + 0.5) * label * 0.6;
  const width = Math.max(span, Math.min(words, look.width, Math.max(2 * card, 9 * label)));
  const above = pile.label ? (words > width ? 2 : 1) * label * 1.3 : 0;
  const at = { x: (width - span) / 2, y: above };
  const laid = points.map(({ x, y }) => ({ x: at.x + x * card, y: at.y + y * card }));
  const [backs, cards] = [laid.slice(0, backsOf(pile)), laid.slice(backsOf(pile))];
  const placed = { pile, card, at, backs, cards, labelWidth: width, labelMiddle: width / 2 };
  return { width, height: above + depth, piles: [placed], plates: [] };
}

/**
 * @param {number[]} shares
 * @param {Look} look
 * @param {number} step
 */
function fanPoints(shares, { width, card, least, most }, step) {
  const spare = Math.max(0, width / card - 1);
  if (step * sum(shares.slice(0, -1)) <= spare) return inLines(shares, step, shares.length);
  const lines = Math.ceil(shares.length / (Math.floor(spare / least) + 1));
  const length = Math.ceil(shares.length / lines);
  return inLines(shares, Math.min(most, spare / (length - 1) || 0), length);
}
