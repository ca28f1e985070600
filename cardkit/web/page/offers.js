// Works out which buttons to put beside the table.

/** @import { Choice } from "./choices.js" */
/** @import { Touchable } from "./moves.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Raising } from "./raising.js" */
/** @import { Frame, Move, Several } from "./types.js" */

import { capitalised, counted, seatName } from "./words.js";

const FEW = 4; // more buttons than this are gathered or shortened, to fit a phone

/** @typedef {{piece?: Piece, moves: Touchable[]}} Selection The moves that a player is picking from. */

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
  if (selected) {
    const way = selected.piece ? [] : [{ label: "Cancel", value: "", action: cancel }];
    return [...shortened(each(selected.moves)), ...way];
  }

  // A card that is raised alone may also have moves of its own.
  const isShown = (/** @type {Move} */ { sources, cards }) =>
    !cards && (sources.length === 0 || (raised.length === 1 && sources.includes(raised[0].id)));
  const shown = moves.filter(isShown);
  const naming = shown.filter(({ seat }) => seat !== null);
  const gathered = naming.length > FEW ? naming : [];
  const isOpen = frame.chosen === null;
  return [
    ...unseen.map((card) => ({
      label: card.label ?? card.text,
      value: card.id,
      action: () => raise(card.id),
      isChosen: raised.includes(card),
      isDisabled: !open.includes(card.id),
    })),
    ...(isOpen ? offers.map((offer) => confirming(offer, raising, press)) : []),
    ...[...new Set(gathered.flatMap(({ seat }) => seat ?? []))].map((seat) => ({
      label: `${seatName(frame, seat)}…`,
      value: `seat ${seat}`,
      action: () => narrow(gathered.filter((move) => move.seat === seat)),
    })),
    ...each(shown.filter((move) => !gathered.includes(move))),
    ...(raised.length > 0 ? [] : easilyMissed(frame, moves)).map((alike) => {
      const label = capitalised(alike[0].verb);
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
    label: capitalised(label),
    value: text,
    action: press,
    amount: amount && { ...amount, usual: frame.amounts, isKept: frame.seats.length === 1 },
    isChosen: text === frame.chosen,
  };
}

/**
 * If there are many buttons, say only once the words that they all start with.
 * @param {Choice[]} choices
 * @returns {Choice[]}
 */
function shortened(choices) {
  const words = choices.map(({ label }) => label.split(" "));
  const same = words[0].findIndex((word, at) =>
    words.some((other) => other[at] !== word || at === other.length - 1),
  );
  if (choices.length <= FEW || same < 2) return choices;
  return choices.map((choice, at) => ({ ...choice, lead: words[at].slice(0, same).join(" ") }));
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
  const [usual, ...others] = [...new Set(fromHand.map(({ verb }) => verb))]
    .map((verb) => fromHand.filter((move) => move.verb === verb))
    .sort((a, b) => b.length - a.length);
  const isHidden = (/** @type {Move} */ { sources }) =>
    usual.some((move) => move.sources.includes(sources[0]));
  return others.filter((alike) => alike.every(isHidden));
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
