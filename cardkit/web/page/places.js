// Lets a card stay in the empty place where it was put. The rules may treat several empty piles as
// one, as "7H to cell" does, and use the first. Then the two piles change places on the screen.

/** @import { Pile } from "./types.js" */

import { keepAbout, recallAbout } from "./memory.js";

export class Places {
  /** @type {Map<string, string>} Where a pile is drawn, by where its scene puts it. */
  #drawnAt;
  #table;

  /** @param {string} table The table's name, under which this browser remembers the places. */
  constructor(table) {
    this.#table = table;
    this.#drawnAt = new Map(recallAbout(table).places);
  }

  /**
   * @param {Pile} one As it is drawn.
   * @param {Pile} other
   */
  swap(one, other) {
    const places = [placeOf(one), placeOf(other)];
    const owners = places.map(
      (place) => [...this.#drawnAt].find(([, at]) => at === place)?.[0] ?? place,
    );
    this.#drawnAt.set(owners[0], places[1]).set(owners[1], places[0]);
    keepAbout(this.#table, { places: [...this.#drawnAt] });
  }

  /**
   * Return the piles as they are drawn. A label stays with its place.
   * @param {Pile[]} piles
   */
  arrange(piles) {
    const byPlace = new Map(piles.map((pile) => [placeOf(pile), pile]));
    if ([...this.#drawnAt.keys()].some((place) => !byPlace.has(place))) this.#drawnAt.clear();
    return piles.map((pile) => {
      const { row, column, label } = byPlace.get(this.#drawnAt.get(placeOf(pile)) ?? "") ?? pile;
      return { ...pile, row, column, label };
    });
  }
}

/** @param {Pile} pile */
function placeOf({ row, column }) {
  return `${row} ${column}`;
}
