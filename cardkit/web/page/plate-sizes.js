// How much room a name plate and its notes take, in pixels. These agree with plates.css.

/** @import { Box } from "./boxes.js" */
/** @import { Frame } from "./types.js" */

import { blank } from "./boxes.js";

export const WIDEST_PLATE = 196;
export const WIDE_PLATE_HEIGHT = 30;

/**
 * @typedef {object} Sizes
 * @property {number} plate
 * @property {number} plateHeight With room for a note or two, so that plates stay still.
 * @property {number} back
 * @property {number} label
 * @property {number} margin
 * @property {boolean} [isCrowded] Whether no room is kept for cards and notes that may come.
 */

const ROOMY = { plate: WIDEST_PLATE, plateHeight: 76, back: 40, label: 14, margin: 14 };
const TIGHT = { plate: 84, plateHeight: 76, back: 24, label: 11, margin: 6 };
const SIDEWAYS = { ...TIGHT, plate: 100, plateHeight: 58 };
const CROWDED = { ...TIGHT, plateHeight: 0, back: 17, margin: 3, isCrowded: true };

/**
 * Return the sizes to try, best first. A wider plate takes fewer lines for its notes.
 * @param {boolean} isTight
 * @param {boolean} isUpright
 * @returns {Sizes[]}
 */
export function sizesFor(isTight, isUpright) {
  if (!isTight) return [ROOMY];
  return isUpright ? [TIGHT, { ...CROWDED, plate: 104 }, CROWDED] : [SIDEWAYS];
}

/**
 * Return a height that holds the plate and the notes of any of these seats.
 * @param {Frame} frame
 * @param {number[]} seats
 * @param {number} width
 * @param {Sizes} sizes
 */
export function plateHeightFor({ notes }, seats, width, sizes) {
  const [name, line, letter, ends] = sizes === ROOMY ? [52, 22, 7.5, 19] : [39, 17, 6.3, 13];
  const heights = seats.map((seat) => {
    let [lines, left] = [0, 0];
    for (const { text } of notes.filter((note) => note.seat === seat)) {
      const length = text.length * letter + ends;
      if (length > left) [lines, left] = [lines + Math.ceil(length / width), width];
      left -= length;
    }
    return name + lines * line;
  });
  return Math.max(sizes.plateHeight, ...heights);
}

/**
 * @param {number} seat
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
export function plateBox(seat, width, height, isWide = false) {
  return { ...blank(width, height), plates: [{ seat, at: { x: 0, y: 0 }, width, isWide }] };
}
