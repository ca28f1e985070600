// Tells taps on the board from drags. A card in a column is dragged with those that lie on it.

/** @import { Board } from "./board.js" */
/** @import { Piece } from "./pieces.js" */

import { land, positionsOf, slide } from "./motion.js";

const DRAG_STARTS_AT = 8; // pixels
const DOUBLE_CLICK_MS = 200; // from letting go to pressing again; a longer wait makes two clicks

/**
 * @param {Board} board
 * @param {object} listener
 * @param {(piece: Piece) => boolean} listener.mayLift
 * @param {(piece: Piece) => void} listener.onLift
 * @param {(piece: Piece, over: Piece[], seat?: number) => Promise<void>} listener.onDrop `over` has
 *   the pieces of other piles that the card overlaps, the most covered first, and `seat` is whose
 *   plate the pointer is on. The card waits there until this ends.
 * @param {(piece: Piece, clicks: number) => unknown} listener.onTap `clicks` is 2 for the second
 *   half of a double click, 0 from the keyboard, and otherwise 1.
 * @param {(seat: number) => unknown} listener.onSeat For a tap on a plate.
 * @param {() => void} listener.onCancel
 */
export function allowGestures(board, { mayLift, onLift, onDrop, onTap, onSeat, onCancel }) {
  let isSpent = false; // whether the click that ends a press has nothing left to do
  let isQuick = false;
  let lastClick = -Infinity;
  /** @type {Piece | undefined} */
  let touched;
  /** @type {AbortController | undefined} The latest press, which holds the table still. */
  let press;

  /** @param {MouseEvent} event */
  function click({ target, detail, timeStamp }) {
    const wasSpent = isSpent;
    isSpent = false;
    if (wasSpent && detail > 0) return;
    const piece = (detail > 0 && touched) || board.pieceAt(target);
    const seat = board.seatAt(target);
    [lastClick, touched] = [timeStamp, undefined];
    board.hold(false);
    if (seat !== undefined) onSeat(seat);
    else if (piece) onTap(piece, Math.min(detail, isQuick && detail === 2 ? 2 : 1));
    else onCancel();
  }

  board.root.addEventListener("click", click);
  board.bench.addEventListener("click", ({ target }) => onSeat(board.seatAt(target) ?? -1));
  board.root.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary || down.button !== 0) return;
    isQuick = down.timeStamp - lastClick < DOUBLE_CLICK_MS;
    land(board.root); // a player aims at where a sliding card is going
    const piece = board.pieceAt(document.elementFromPoint(down.clientX, down.clientY));
    [touched, isSpent] = [piece, false];
    if (!piece) return;
    const carried = carriedWith(piece, board.pieces);
    let wasDragged = false;
    const pressed = new AbortController();
    press = pressed;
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
        if (pressed === press) board.hold(false);
      });
      // If the table was redrawn under the pointer, a browser may send no click.
      const isRedrawn = !piece.node.isConnected && event.type === "pointerup";
      if (isRedrawn && !wasDragged) onTap(piece, 1);
      isSpent = wasDragged || isRedrawn;
      if (!wasDragged) return;
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      const isDrop = event.type === "pointerup" && distance > piece.node.offsetWidth / 2;
      const under = document.elementsFromPoint(event.clientX, event.clientY);
      const seat = under.map((node) => board.seatAt(node)).find((seat) => seat !== undefined);
      if (isDrop) await onDrop(piece, piecesUnder(piece, board.pieces), seat);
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
