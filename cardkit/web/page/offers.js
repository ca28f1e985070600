// Works out which buttons to put beside the table.

/** @import { Choice } from "./choices.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Raising } from "./raising.js" */
/** @import { Frame, Move, Several } from "./types.js" */

import { capitalised, counted, readable } from "./words.js";

/** @typedef {{piece?: Piece, moves: Move[]}} Selection The moves that a player is picking from. */

/**
 * @typedef {object} Actions What the buttons do.
 * @property {(text: string | null) => unknown} press Makes a move, or takes an early choice back.
 * @property {(id: string) => unknown} raise
 * @property {(moves: Move[]) => unknown} narrow Leaves only these moves to pick from.
 * @property {() => unknown} cancel
 */

/**
 * @param {Frame} frame
 * @param {Move[]} moves
 * @param {Selection | undefined} selected
 * @param {Raising} raising
 * @param {Actions} actions
 * @returns {Choice[]}
 */
export function offersFor(frame, moves, selected, raising, { press, raise, narrow, cancel }) {
  const { raised, offers, unseen, open } = raising;
  const each = (/** @type {Move[]} */ some) => some.map((move) => choiceFor(frame, move, press));
  if (selected?.piece) return each(selected.moves);
  if (selected) return [...each(selected.moves), { label: "Cancel", value: "", action: cancel }];

  // A card that is raised alone may also have moves of its own.
  const isShown = (/** @type {Move} */ { sources, cards }) =>
    !cards && (sources.length === 0 || (raised.length === 1 && sources.includes(raised[0].id)));
  const isOpen = frame.chosen === null;
  return [
    ...unseen.map((card) => ({
      label: readable(frame, card.text),
      value: card.id,
      action: () => raise(card.id),
      isChosen: raised.includes(card),
      isDisabled: !open.includes(card.id),
    })),
    ...(isOpen ? offers.map((offer) => confirming(offer, raising, press)) : []),
    ...each(moves.filter(isShown)),
    ...(raised.length > 0 ? [] : easilyMissed(frame, moves)).map((alike) => {
      const label = capitalised(verbOf(alike[0]));
      const several = { label, value: label, action: () => narrow(alike) };
      return { ...(alike.length === 1 ? each(alike)[0] : several), isPrimary: true };
    }),
    ...(isOpen ? [] : [{ label: "Change my choice", value: "", action: () => press(null) }]),
  ];
}

/**
 * @param {Frame} frame
 * @param {Move} move
 * @param {(text: string) => unknown} press
 * @returns {Choice}
 */
export function choiceFor(frame, { text, label, amount }, press) {
  return {
    label: capitalised(readable(frame, label ?? text)),
    value: text,
    action: press,
    amount: amount && { ...amount, usual: frame.amounts ?? [], isKept: frame.seats.length === 1 },
    isChosen: text === frame.chosen,
  };
}

/**
 * Return the kinds of move that a player might not think of, since each of their cards has a more
 * common kind too. A knock is one, beside the discard of the same card.
 * @param {Frame} frame
 * @param {Move[]} moves
 * @returns {Move[][]}
 */
function easilyMissed({ piles }, moves) {
  const held = piles.flatMap(({ role, cards }) => (role === "hand" ? cards : []));
  const fromHand = moves.filter(({ sources }) => held.some(({ id }) => sources.includes(id)));
  const [usual, ...others] = [...new Set(fromHand.map(verbOf))]
    .map((verb) => fromHand.filter((move) => verbOf(move) === verb))
    .sort((a, b) => b.length - a.length);
  const isHidden = (/** @type {Move} */ { sources }) =>
    usual.some((move) => move.sources.includes(sources[0]));
  return others.filter((alike) => alike.every(isHidden));
}

/** @param {Move} move */
function verbOf({ verb, text }) {
  return verb ?? text.split(" ")[0];
}

/**
 * @param {Several} offer
 * @param {Raising} raising
 * @param {(text: string) => unknown} press
 * @returns {Choice}
 */
function confirming(offer, raising, press) {
  const { word, least, most } = offer;
  const move = raising.moveFor(offer);
  const range = least === most ? counted(most, "card") : `${least} to ${most} cards`;
  const label = capitalised(`${word} ${move ? counted(raising.raised.length, "card") : range}`);
  return { label, value: move ?? word, action: press, isPrimary: true, isDisabled: !move };
}
