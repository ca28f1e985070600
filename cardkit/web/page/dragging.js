// Lets a mouse, a pen or a finger drag a card, together with any cards that lie on it in a column.

/** @import { Board } from "./board.js" */
/** @import { Piece } from "./pieces.js" */

import { positionsOf, slide } from "./motion.js";

const DRAG_STARTS_AT = 8; // pixels

/**
 * @param {Board} board
 * @param {object} listener
 * @param {(piece: Piece) => boolean} listener.mayLift
 * @param {(piece: Piece) => void} listener.onLift
 * @param {(piece: Piece, over: Piece[]) => Promise<void>} listener.onDrop `over` has the pieces of
 *   other piles that the card overlaps, the most covered first. The card waits there until this ends.
 * @param {() => void} listener.onCancel
 */
export function allowDragging(board, { mayLift, onLift, onDrop, onCancel }) {
  let wasDragged = false;

  // A browser follows a drag with a click, which is not meant as one.
  board.root.addEventListener("click", (event) => wasDragged && event.stopPropagation(), true);

  board.root.addEventListener("pointerdown", (down) => {
    const piece = board.pieceAt(down.target);
    if (!piece || !down.isPrimary || down.button !== 0) return;
    const carried = carriedWith(piece, board.pieces);
    const pressed = new AbortController();
    const { signal } = pressed;
    board.hold(true);

    /** @param {PointerEvent} event */
    const move = (event) => {
      const [x, y] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (!event.isPrimary || !mayLift(piece)) return;
      if (!wasDragged && Math.hypot(x, y) < DRAG_STARTS_AT) return;
      if (!wasDragged) onLift(piece);
      wasDragged = true;
      for (const { node } of carried) {
        node.classList.add("dragged");
        node.style.translate = `${x}px ${y}px`;
      }
    };

    /** @param {PointerEvent} event */
    const release = async (event) => {
      if (!event.isPrimary) return;
      pressed.abort();
      // The click that follows must still find the card that was pressed.
      setTimeout(() => {
        wasDragged = false;
        board.hold(false);
      });
      if (!wasDragged) return;
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      const isDrop = event.type === "pointerup" && distance > piece.node.offsetWidth / 2;
      if (isDrop) await onDrop(piece, piecesUnder(piece, board.pieces));
      else onCancel();
      putBack(carried);
    };

    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
  });
}

/**
 * @param {Piece} piece
 * @param {Piece[]} pieces
 */
function carriedWith(piece, pieces) {
  if (piece.pile.kind !== "column") return [piece];
  return pieces.filter(({ pile, index }) => pile === piece.pile && index >= piece.index);
}

/**
 * @param {Piece} dragged
 * @param {Piece[]} pieces
 */
function piecesUnder(dragged, pieces) {
  const held = dragged.node.getBoundingClientRect();
  const overlaps = pieces.map((piece) => {
    const box = piece.node.getBoundingClientRect();
    const width = Math.min(box.right, held.right) - Math.max(box.left, held.left);
    const height = Math.min(box.bottom, held.bottom) - Math.max(box.top, held.top);
    return { piece, area: Math.max(0, width) * Math.max(0, height) };
  });
  return overlaps
    .filter(({ piece, area }) => area > 0 && piece.pile !== dragged.pile)
    .sort((a, b) => b.area - a.area)
    .map(({ piece }) => piece);
}

/**
 * Slide cards home, unless a move has redrawn them meanwhile.
 * @param {Piece[]} carried
 */
function putBack(carried) {
  for (const { node, box } of positionsOf(carried.filter(({ node }) => node.isConnected))) {
    node.classList.remove("dragged");
    node.style.translate = "";
    slide(node, box, node.getBoundingClientRect());
  }
}
