// Works out where everything lies on a table of a given size. It touches no element.
// Lengths are in card widths, except where they are said to be pixels.

/** @import { Pile } from "./types.js" */
/** @import { Point } from "./spreads.js" */

import { backsOf, CARD_HEIGHT, clamp, leastSize, SMALL_CARD, spread, sum } from "./spreads.js";

/**
 * @typedef {object} Placed Where one pile lies, in pixels.
 * @property {Pile} pile
 * @property {number} card The width of its cards.
 * @property {Point} at
 * @property {Point[]} backs Where its face-down cards lie.
 * @property {Point[]} cards
 * @property {number} labelWidth
 * @property {number} [labelMiddle] Where its label is centred, if it does not start at the left.
 */

/**
 * @typedef {object} Cell A pile in its row.
 * @property {Pile} pile
 * @property {number} column
 * @property {number} gap Grid columns to the next pile in the row, or Infinity.
 * @property {number} labelGap Grid columns to the next pile that has a label, or Infinity.
 */

/** @typedef {{card: number, pitch: number, span: number, left: number}} Grid */

const WIDEST_CARD = 140; // pixels
const NARROWEST_CARD = 28; // pixels; below this, long rows are folded or the table scrolls
const PHONE = 600; // pixels
const PITCH = { least: 1.07, usual: 1.18, most: 2.4 }; // from one grid column to the next
const AFTER_FAN = 0.6; // the gap that keeps a fan apart from the next pile
const ROW_GAP = 0.2;
const ROOM_TO_GROW = 3.7; // the height that is kept for columns at the foot of the table

/** Lays out one table. It remembers the most room that each part took, so that nothing jumps. */
export class Layout {
  /** @type {Map<string, number>} */
  #most = new Map();
  #widest = WIDEST_CARD;
  #margin;
  #width;
  #height;
  #label;
  #fanLength;

  /**
   * @param {number} width In pixels.
   * @param {number} height
   */
  constructor(width, height) {
    const isPhone = Math.min(width, 1.5 * height) < PHONE;
    this.#margin = isPhone ? 6 : 14;
    this.#width = width - 2 * this.#margin;
    this.#height = height - 2 * this.#margin;
    const size = isPhone ? 11 : 14;
    this.#label = { size, character: size * 0.57, line: size * 1.25 };
    this.#fanLength = width < PHONE ? 13 : 26; // a longer fan goes on below
  }

  /** @param {Pile[]} piles */
  place(piles) {
    const rows = rowsOf(piles, this.#columnsInRow(piles));
    for (;;) {
      // Labels that wrap can make the table too tall. Then the cards are made smaller.
      const laid = this.#lay(rows);
      if (laid.height <= this.#height + 2 * this.#margin || laid.card <= NARROWEST_CARD)
        return laid;
      this.#widest = laid.card - 1;
    }
  }

  /** @param {Cell[][]} rows */
  #lay(rows) {
    const grid = this.#grid(rows);
    const { card } = grid;
    const placed = [];
    let y = this.#margin;
    for (const [at, row] of rows.entries()) {
      y += this.#label.line * this.#keepFor(row, "label", this.#labelLines(row, grid));
      const below = sum(rows.slice(at + 1).map((later) => this.#leastPixels(later, card)));
      const depth = (this.#height + this.#margin - y - below) / card - CARD_HEIGHT;
      const inRow = row.map((cell) => this.#placed(cell, grid, y, depth));
      placed.push(...inRow);
      const lowest = Math.max(
        y,
        ...inRow.flatMap((p) => [...p.backs, ...p.cards].map(({ y }) => y)),
      );
      const height = this.#keepFor(row, "depth", (lowest - y) / card) + CARD_HEIGHT + ROW_GAP;
      y += card * (isHalfCovered(rows, at) ? CARD_HEIGHT / 2 : height);
    }
    // Columns need the room below them. Any other table sits in the middle.
    const used = Math.floor(y - card * ROW_GAP);
    const height = Math.max(used, mayGrow(rows) ? this.#height : 0);
    const label = clamp(9, 0.3 * card, this.#label.size); // so that neighbours' labels do not meet
    return { card, label, isSmall: card < SMALL_CARD, height, placed };
  }

  /**
   * Return how many grid columns go in a row. On a phone, a very long row is folded.
   * @param {Pile[]} piles
   */
  #columnsInRow(piles) {
    if (piles.some(({ kind }) => kind === "tile")) return Infinity;
    const most = Math.max(1, Math.floor(this.#width / (PITCH.least * NARROWEST_CARD)));
    const extents = piles.map(({ row }) => extentOf(piles, row));
    const fits = extents.every(({ end }) => end <= most);
    // If any row is folded, the empty places that start a row are given up.
    const lengths = extents.map(({ start, end }) => (fits ? end : end - start));
    const folded = lengths.map((length) => Math.ceil(length / Math.ceil(length / most)));
    return this.#keep("columns in a row", Math.max(1, ...folded));
  }

  /**
   * Choose the card's width in pixels, the grid's pitch, the width that the piles take, and how
   * many pixels lie to their left.
   * @param {Cell[][]} rows
   * @returns {Grid}
   */
  #grid(rows) {
    const cells = rows.flat();
    const widthOf = (/** @type {Cell} */ { pile }) => leastSize(pile, this.#fanLength).width;
    const spanAt = (/** @type {number} */ pitch) =>
      Math.max(1, ...cells.map((cell) => cell.column * pitch + widthOf(cell)));
    const needs = cells.map((cell) => (widthOf(cell) + PITCH.least - 1) / cell.gap);
    const leastPitch = this.#keep("least pitch", Math.max(PITCH.least, ...needs));
    const leastSpan = this.#keep("least span", spanAt(leastPitch));
    const card = Math.floor(Math.min(this.#widest, this.#width / leastSpan, this.#byHeight(rows)));

    // Spare width goes to the gaps between piles, and to fans and labels that need it.
    const spare = this.#width / card - leastSpan;
    const wishes = cells.flatMap((cell) => [
      this.#labelWidth(cell.pile) / cell.labelGap / card,
      widthOf(cell) > 1 ? (widthOf(cell) + AFTER_FAN) / cell.gap : 0,
    ]);
    const wanted = Math.min(PITCH.most, this.#keep("pitch", Math.max(PITCH.usual, ...wishes)));
    const lastColumn = this.#keep("columns", Math.max(1, ...cells.map(({ column }) => column)));
    const pitch = Math.max(leastPitch, Math.min(wanted, leastPitch + spare / lastColumn));
    const span = Math.min(leastSpan + spare, this.#keep("span", spanAt(pitch)));
    return { card, pitch, span, left: this.#margin + (this.#width - span * card) / 2 };
  }

  /**
   * Return the widest card, in pixels, with which the rows fit the table's height.
   * @param {Cell[][]} rows
   */
  #byHeight(rows) {
    const heights = rows.map((row, at) => {
      if (isHalfCovered(rows, at)) return CARD_HEIGHT / 2;
      const kept = at === rows.length - 1 && mayGrow(rows) ? ROOM_TO_GROW : 0;
      return Math.max(this.#leastHeight(row), kept) + ROW_GAP;
    });
    const labels = this.#label.line * this.#keep("labels", rows.filter(hasLabels).length);
    return Math.max(NARROWEST_CARD, (this.#height - labels) / this.#keep("height", sum(heights)));
  }

  /**
   * @param {Cell} cell
   * @param {Grid} grid
   * @param {number} top In pixels.
   * @param {number} depth How far below that its last card may lie.
   * @returns {Placed}
   */
  #placed(cell, grid, top, depth) {
    const { pile, column, gap } = cell;
    const { card, pitch, span, left } = grid;
    const width = Math.min(gap * pitch - (PITCH.least - 1), span - column * pitch);
    const at = { x: left + column * pitch * card, y: top };
    const points = spread(pile, { width, depth, card, fanLength: this.#fanLength }).map(
      ({ x, y }) => ({ x: at.x + x * card, y: at.y + y * card }),
    );
    const [backs, cards] = [points.slice(0, backsOf(pile)), points.slice(backsOf(pile))];
    return { pile, card, at, backs, cards, labelWidth: this.#labelRoom(cell, grid) };
  }

  /** @param {Pile} pile */
  #labelWidth({ label }) {
    return label ? (label.length + 1) * this.#label.character : 0; // with a space after it
  }

  /**
   * @param {Cell} cell
   * @param {Grid} grid
   */
  #labelRoom({ column, labelGap }, { card, pitch, left }) {
    const toEdge = this.#width + 2 * this.#margin - left - column * pitch * card;
    return Math.min(labelGap * pitch * card, toEdge);
  }

  /**
   * @param {Cell[]} row
   * @param {Grid} grid
   */
  #labelLines(row, grid) {
    const lines = row.map((cell) => {
      const needed = Math.ceil(this.#labelWidth(cell.pile) / this.#labelRoom(cell, grid));
      return Math.min(needed, cell.pile.label.split(" ").length);
    });
    return Math.max(...lines);
  }

  /** @param {Cell[]} row */
  #leastHeight(row) {
    return Math.max(...row.map(({ pile }) => leastSize(pile, this.#fanLength).height));
  }

  /**
   * @param {Cell[]} row
   * @param {number} card
   */
  #leastPixels(row, card) {
    return card * (this.#leastHeight(row) + ROW_GAP) + (hasLabels(row) ? this.#label.line : 0);
  }

  /**
   * Return the largest value that has been given under a name.
   * @param {string} name
   * @param {number} value
   */
  #keep(name, value) {
    const most = Math.max(value, this.#most.get(name) ?? 0);
    this.#most.set(name, most);
    return most;
  }

  /**
   * @param {Cell[]} row
   * @param {string} name
   * @param {number} value
   */
  #keepFor([{ pile }], name, value) {
    return this.#keep(`${name} of row ${pile.row} from ${pile.column}`, value);
  }
}

/**
 * Sort piles into rows.
 * @param {Pile[]} piles
 * @param {number} columnsInRow
 * @returns {Cell[][]}
 */
function rowsOf(piles, columnsInRow) {
  /** @type {Map<string, Pile[]>} */
  const rows = new Map();
  const shifted = (/** @type {Pile} */ pile) => {
    const { start, end } = extentOf(piles, pile.row);
    return columnOf(pile) - clamp(0, end - columnsInRow, start);
  };
  for (const pile of piles.toSorted((a, b) => a.row - b.row || columnOf(a) - columnOf(b))) {
    const row = `${pile.row} ${Math.floor(shifted(pile) / columnsInRow)}`;
    rows.set(row, [...(rows.get(row) ?? []), pile]);
  }
  return [...rows.values()].map((row) =>
    row.map((pile, at) => {
      const gapTo = (/** @type {Pile | undefined} */ other) =>
        other ? Math.max(1, columnOf(other) - columnOf(pile)) : Infinity;
      const labelGap = gapTo(row.slice(at + 1).find(({ label }) => label));
      return { pile, column: shifted(pile) % columnsInRow, gap: gapTo(row[at + 1]), labelGap };
    }),
  );
}

/**
 * Return the first grid column that a row uses, and the one after its last.
 * @param {Pile[]} piles
 * @param {number} row
 */
function extentOf(piles, row) {
  const columns = piles.flatMap((pile) => (pile.row === row ? [pile.column] : []));
  return { start: Math.min(...columns), end: Math.max(...columns) + 1 };
}

/** @param {Pile} pile */
function columnOf({ kind, column }) {
  return kind === "tile" ? column / 2 : column;
}

/**
 * @param {Cell[][]} rows
 * @param {number} at
 */
function isHalfCovered(rows, at) {
  return [rows[at], rows[at + 1]].every((row) => row?.some(({ pile }) => pile.kind === "tile"));
}

/** @param {Cell[][]} rows */
function mayGrow(rows) {
  return rows.at(-1)?.some(({ pile }) => pile.kind === "column");
}

/** @param {Cell[]} row */
function hasLabels(row) {
  return row.some(({ pile }) => pile.label);
}
