// Lets the arrow keys move the focus from card to card.

/** @import { Board } from "./board.js" */
/** @import { Piece } from "./pieces.js" */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Board} board
 * @param {KeyboardEvent} event
 */
export function followArrow(board, event) {
  const direction = DIRECTIONS[event.key];
  if (!direction) return;
  event.preventDefault();
  const from = board.pieceAt(document.activeElement);
  const pieces = board.pieces.filter(({ node }) => node instanceof HTMLButtonElement);
  const first = pieces.find(({ node }) => node.tabIndex === 0) ?? pieces[0];
  (from ? nearest(from, pieces, direction) : first)?.node.focus();
}

/**
 * @param {Piece} from
 * @param {Piece[]} pieces
 * @param {[number, number]} direction
 */
function nearest(from, pieces, [right, down]) {
  const ahead = pieces.flatMap((piece) => {
    const x = piece.node.offsetLeft - from.node.offsetLeft;
    const y = piece.node.offsetTop - from.node.offsetTop;
    const along = x * right + y * down;
    const aside = Math.abs(x * down + y * right);
    return along > 0 ? [{ piece, distance: along + 3 * aside }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.piece;
}
