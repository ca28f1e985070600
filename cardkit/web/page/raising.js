// The cards that a player has raised, for a move of several cards.

/** @import { Frame, Move, Several } from "./types.js" */

/** @typedef {{id: string, text: string, label?: string}} Card */

export class Raising {
  /** @type {Several[]} */
  offers = [];
  /** @type {Card[]} Those on offer that the table does not show, which need buttons. */
  unseen = [];
  /** @type {Card[]} All that may be raised. */
  #cards = [];
  /** @type {Set<number>} Places in that list, since ids may change when someone else moves. */
  #places = new Set();
  #subject = "";

  /**
   * Take a frame's moves. Raised cards stay up for as long as the same choice is on offer.
   * @param {Frame} frame
   * @param {Move[]} moves
   */
  follow({ piles, chosen }, moves) {
    this.unseen = [];
    this.offers = moves.flatMap(({ cards: offer }) => {
      if (!offer || offer.ids.length > 0) return offer ?? [];
      const cards = offer.choices.map((text, at) => ({
        id: `${offer.word} #${at}`,
        text,
        label: offer.labels[at],
      }));
      this.unseen.push(...cards);
      return { ...offer, ids: cards.map(({ id }) => id) };
    });
    const ids = new Set(this.offers.flatMap((offer) => offer.ids));
    const shown = piles.flatMap(({ cards }) => cards).filter(({ id }) => ids.has(id));
    this.#cards = [...shown, ...this.unseen];
    const subject = JSON.stringify([this.offers.map(({ word }) => word), texts(this.#cards)]);
    if (subject !== this.#subject) this.lowerAll();
    this.#subject = subject;
    // A choice that was made before this page was opened.
    if (chosen && this.#places.size === 0) for (const id of this.idsIn(chosen)) this.toggle(id);
  }

  get raised() {
    return this.#cards.filter((_, place) => this.#places.has(place));
  }

  /** The ids of the cards that are raised, or could join those that are. */
  get open() {
    const { raised } = this;
    const mayJoin = (/** @type {Card} */ card) =>
      raised.includes(card) || this.offers.some((offer) => couldBecome([...raised, card], offer));
    return this.#cards.filter(mayJoin).map(({ id }) => id);
  }

  /** @param {string} id */
  isOffered(id) {
    return this.#cards.some((card) => card.id === id);
  }

  /**
   * Raise or lower a card, and return whether that was allowed.
   * @param {string} id
   */
  toggle(id) {
    if (!this.open.includes(id)) return false;
    const place = this.#cards.findIndex((card) => card.id === id);
    if (!this.#places.delete(place)) this.#places.add(place);
    return true;
  }

  lowerAll() {
    this.#places.clear();
  }

  /**
   * Return the move that the raised cards make with an offer's word, if they make one.
   * @param {Several} offer
   */
  moveFor(offer) {
    const { raised } = this;
    const sizes = offer.groups
      ?.filter((group) => isWithin(raised, group))
      .map(({ length }) => length);
    const isWhole = sizes ? sizes.includes(raised.length) : raised.length >= offer.least;
    return isWhole && couldBecome(raised, offer) ? [offer.word, ...texts(raised)].join(" ") : null;
  }

  /**
   * Return the ids of the cards on offer that a move names.
   * @param {string} move
   */
  idsIn(move) {
    let rest = `${move} `;
    // The longest go first, since one card's text may be part of another's.
    return this.#cards
      .toSorted((a, b) => b.text.length - a.text.length)
      .flatMap(({ id, text }) => {
        if (!rest.includes(` ${text} `)) return [];
        rest = rest.replace(` ${text} `, " ");
        return [id];
      });
  }
}

/**
 * Return whether some cards are a move, or the start of one.
 * @param {Card[]} cards
 * @param {Several} offer
 */
function couldBecome(cards, { ids, most, groups }) {
  if (cards.length > most || cards.some(({ id }) => !ids.includes(id))) return false;
  return groups?.some((group) => isWithin(cards, group)) ?? true;
}

/**
 * @param {Card[]} cards
 * @param {string[]} group
 */
function isWithin(cards, group) {
  const left = [...group];
  return cards.every(({ text }) => left.includes(text) && left.splice(left.indexOf(text), 1));
}

/** @param {Card[]} cards */
function texts(cards) {
  return cards.map(({ text }) => text);
}
