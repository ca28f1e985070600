// The keyboard's focus: the arrow keys move it, and after a move it goes to the next thing to do.

/** @import { Board } from "./board.js" */
/** @import { Piece } from "./pieces.js" */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const NEXT_THINGS = ".banner .primary, .choices .primary:enabled, .choices button:enabled";

/**
 * Keep the focus on something that can be done, for someone who is using the keyboard.
 * @param {Board} board
 * @param {HTMLElement} panel
 * @param {AbortSignal} signal
 * @returns {() => void} Call it after each drawing.
 */
export function guideFocus(board, panel, signal) {
  let isKeyboard = false;
  let shown = board.frame;
  const options = { signal, capture: true };
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(type, () => (isKeyboard = type === "keydown"), options);
  }

  return () => {
    const [focused, before, frame] = [document.activeElement, shown, board.frame];
    const from = board.pieceAt(focused);
    const isLost = focused === document.body || focused === panel;
    const hasMovedOn = before?.revision !== frame?.revision || before?.moment !== frame?.moment;
    shown = frame;
    if (!isKeyboard || !(isLost || (hasMovedOn && from && from.node.tabIndex < 0))) return;
    const playable = board.pieces.filter(({ node }) => node.classList.contains("playable"));
    const distance = (/** @type {Piece} */ { node }) =>
      from
        ? Math.hypot(node.offsetLeft - from.node.offsetLeft, node.offsetTop - from.node.offsetTop)
        : 0;
    /** @type {HTMLElement | null} */
    const button = panel.querySelector(NEXT_THINGS);
    const card = playable.sort((a, b) => distance(a) - distance(b))[0]?.node;
    // While there is nothing to do, it rests on the words that say what the table is waiting for.
    const next = button?.matches(".banner *") ? button : (card ?? button ?? panel);
    next.focus({ preventScroll: true });
  };
}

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
