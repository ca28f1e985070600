// Makes cards slide from where they were to where they are. A view says only what lies where,
// so this compares two drawings to see what moved.

/** @import { Piece } from "./pieces.js" */

/** @typedef {Piece & {box: DOMRect}} Seen A piece, and where it was on the screen. */

const SLIDE = { id: "slide", duration: 260, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
const GATHER_MS = 380;
const IN_FLIGHT = { zIndex: 10, pointerEvents: "none" }; // it must not catch a click on its way

export function isStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * End at once the slides that are under way.
 * @param {HTMLElement} root
 */
export function land(root) {
  for (const animation of root.getAnimations({ subtree: true })) {
    if (animation.id === SLIDE.id && animation.playbackRate > 0) animation.finish();
  }
}

/**
 * Note where pieces are now, even in the middle of a slide or a drag.
 * @param {Piece[]} pieces
 * @returns {Seen[]}
 */
export function positionsOf(pieces) {
  return pieces.map((piece) => ({ ...piece, box: piece.node.getBoundingClientRect() }));
}

/**
 * @param {Seen[]} old The last drawing.
 * @param {Piece[]} pieces The new one.
 * @param {HTMLElement} felt
 * @param {DOMRect} [mover] The plate of the seat that moved, if it is someone else's.
 * @param {DOMRect} [taker] The plate of the seat that gathers up the played cards, if one does.
 */
export function animate(old, pieces, felt, mover, taker) {
  if (isStill()) return;
  const now = positionsOf(pieces);
  const { pairs, arrived, gone } = match(old, now);
  for (const [from, to] of pairs) slide(to.node, from.box, to.box);

  const shrunk = old.filter((piece) => piece.kind === "back" && hiddenChange(piece, now) < 0);
  const grown = now.findLast((piece) => piece.kind === "back" && hiddenChange(piece, old) < 0);
  for (const piece of arrived) {
    const isTurnedOver = shrunk.some(({ spot }) => spot === piece.spot);
    const isUncovered = pairs.some(
      ([from, to]) => from.spot === piece.spot && to.spot !== from.spot,
    );
    const own = shrunk.findLast(({ pile }) => pile.role && pile.seat === piece.pile.seat);
    const origin = own?.box ?? shrunk.at(-1)?.box ?? mover;
    if (isTurnedOver) piece.node.animate({ scale: ["0 1", "1 1"] }, SLIDE);
    else if (origin && !isUncovered) slide(piece.node, origin, piece.box);
  }
  // A card that passes unseen from one pile to another, as when someone draws.
  const giver = shrunk.at(-1);
  if (grown && giver && arrived.size + gone.size === 0) slide(grown.node, giver.box, grown.box);
  for (const piece of gone) {
    const isCovered = now.some(({ spot, card }) => spot === piece.spot && card);
    const gatherer = piece.pile.role === "played" ? taker : undefined;
    leave(piece, felt, isCovered ? undefined : (gatherer ?? grown?.box));
  }
}

/**
 * Pair each card with the same card in the last drawing. Of equal cards, those that stayed where
 * they were are paired first.
 * @param {Seen[]} old
 * @param {Seen[]} now
 */
function match(old, now) {
  const gone = new Set(old.filter(({ card }) => card));
  const arrived = new Set(now.filter(({ card }) => card));
  /** @type {[Seen, Seen][]} */
  const pairs = [];
  /** @type {((from: Seen, to: Seen) => boolean)[]} */
  const rounds = [
    (from, to) => from.spot === to.spot && from.index === to.index,
    (from, to) => from.spot === to.spot,
    () => true,
  ];
  for (const fits of rounds) {
    for (const to of arrived) {
      const from = [...gone].find((from) => from.card?.text === to.card?.text && fits(from, to));
      if (!from) continue;
      pairs.push([from, to]);
      gone.delete(from);
      arrived.delete(to);
    }
  }
  return { pairs, arrived, gone };
}

/**
 * Return how many more face-down cards a piece's pile has in another drawing.
 * @param {Seen} piece
 * @param {Seen[]} other
 */
function hiddenChange({ spot, pile }, other) {
  return (other.find((piece) => piece.spot === spot)?.pile.face_down ?? 0) - pile.face_down;
}

/**
 * @param {HTMLElement} node
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
export function slide(node, from, to) {
  const [x, y] = [from.x - to.x, from.y - to.y];
  if (isStill() || Math.hypot(x, y) < 1) return;
  // A card that only shifts along its pile stays in its place in the pile's order.
  const flight = Math.hypot(x, y) > to.width / 2 ? IN_FLIGHT : {};
  const start = { translate: `${x}px ${y}px`, scale: Math.min(1.5, from.height / to.height) };
  const keyframes = [start, { translate: "0 0", scale: 1 }];
  node.animate(
    keyframes.map((keyframe) => ({ ...keyframe, ...flight, transformOrigin: "0 0" })),
    SLIDE,
  );
}

/**
 * Keep a card that is no longer shown for as long as the others slide, beneath them.
 * @param {Seen} piece
 * @param {HTMLElement} felt
 * @param {DOMRect} [to] The face-down pile that it joins, if any.
 */
function leave({ node, box, pile }, felt, to = box) {
  const ghost = /** @type {HTMLElement} */ (node.cloneNode(true));
  Object.assign(ghost, { className: `card ghost ${pile.kind}`, inert: true, ariaHidden: "true" });
  ghost.style.setProperty("--card", `${box.width}px`);
  felt.prepend(ghost);
  const [x, y] = [
    to.x - box.x + (to.width - box.width) / 2,
    to.y - box.y + (to.height - box.height) / 2,
  ];
  const keyframes = { translate: ["0 0", `${x}px ${y}px`], opacity: [1, 1, 0] };
  const duration = pile.role === "played" ? GATHER_MS : SLIDE.duration;
  ghost.animate(keyframes, { duration, easing: "ease-in" }).onfinish = () => ghost.remove();
}
