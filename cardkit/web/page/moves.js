// Finds the legal moves that a touch or a drop can mean. It knows no game: a view says what each
// move's sources and targets are.

/** @import { Piece } from "./pieces.js" */
/** @import { Frame, Move, Pile } from "./types.js" */

/** @typedef {Move & {isPair?: boolean}} Touchable */

/**
 * Return the moves that a player may choose now. On a table of tiles, two cards that go together
 * are a pair, which may be picked up by either card.
 * @param {Frame} frame
 * @returns {Touchable[]}
 */
export function touchableMoves({ piles, moves, early }) {
  const offered = (early.length > 0 ? early : moves).map((move) => ({
    ...move,
    targets: withPlacesAlike(move.targets, piles),
  }));
  if (!piles.some(({ kind }) => kind === "tile")) return offered;
  const cards = piles.flatMap((pile) => pile.cards.map(({ id }) => id));
  return offered.flatMap((move) => {
    const { sources, targets } = move;
    if (sources.length === 0 || !cards.includes(targets[0])) return [move];
    const pair = { ...move, isPair: true };
    return [pair, { ...pair, sources: targets, targets: sources }];
  });
}

/**
 * To a player, empty places that have one name are all the same, as the foundations are to an ace.
 * @param {string[]} targets
 * @param {Pile[]} piles
 */
function withPlacesAlike(targets, piles) {
  const empty = piles.filter(({ name, cards, face_down }) => name && !cards.length && !face_down);
  const first = empty.find(({ id }) => id === targets[0]);
  const alike = empty.filter(({ name }) => name === first?.name);
  const isToldApart = alike.filter(({ label }) => label).length > 1;
  return isToldApart ? targets : [...new Set([...targets, ...alike.map(({ id }) => id)])];
}

/**
 * Return the moves that start at a piece or, if it has none of its own, at its pile.
 * @param {Touchable[]} moves
 * @param {Piece} piece
 */
export function movesFrom(moves, { id, pile }) {
  const own = moves.filter(({ sources }) => sources.includes(id));
  return own.length > 0 ? own : moves.filter(({ sources }) => sources.includes(pile.id));
}

/**
 * Return the moves that end at a piece or, if none does, anywhere in its pile.
 * @param {Touchable[]} moves
 * @param {Piece} piece
 */
export function movesOnto(moves, { id, pile }) {
  const own = moves.filter(({ targets }) => targets.includes(id));
  const ids = [pile.id, ...pile.cards.map((card) => card.id)];
  return own.length > 0 ? own : moves.filter(({ targets }) => targets.some((t) => ids.includes(t)));
}

/**
 * Return whether a move says where its card goes.
 * @param {Move} move
 */
export function isPlaced({ targets }) {
  return targets.length > 0;
}

/**
 * Return the moves that may be meant by putting a card over some pieces. It goes on any pile that
 * it touches and can go to, however slightly it touches it.
 * @param {Touchable[]} moves The card's own.
 * @param {Piece[]} over
 * @param {Pile} [from]
 */
export function movesFor(moves, over, from) {
  const onto = over.map((under) => movesOnto(moves, under)).find(({ length }) => length > 0) ?? [];
  // A move that names no place is made anywhere, except on a pile like the one that it left.
  const first = over[0]?.pile;
  const isOnPeer =
    from?.kind !== "stack" && first?.kind === from?.kind && first?.role === from?.role;
  return [...onto, ...(isOnPeer ? [] : moves.filter((move) => !isPlaced(move)))];
}

/**
 * Return the text of the move that a tap or a drop would be, so that the game can say what is
 * wrong with it.
 * @param {Frame} frame
 * @param {Piece} piece
 * @param {Pile} [onto]
 */
export function attemptText({ piles }, { card, pile }, onto) {
  const equals = piles.flatMap(({ cards }) => cards).filter(({ text }) => text === card?.text);
  const source = equals.length > 1 && pile.name ? `${card?.text} from ${pile.name}` : card?.text;
  const top = onto?.cards.at(-1)?.text;
  const target = onto?.kind === "fan" ? top || onto.name : onto?.name || top;
  return target ? `${source} to ${target}` : `${source}`;
}
