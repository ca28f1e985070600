// Draws an author's own card, with its title, corner value and rules, and lets a player read it.

/** @import { Card, Pile } from "./types.js" */

import { element, openDialog } from "./dom.js";
import { clamp } from "./spreads.js";

const LEGIBLE = 96; // pixels; a narrower card leaves its rules out
const SMALLEST_TITLE = 10; // pixels
const LETTER = 0.7; // how wide a bold letter is, as a share of its size

/**
 * @param {Card} card
 * @param {number} width In pixels.
 * @param {number} shown The share of its width that the next card leaves uncovered.
 */
export function drawTitled({ title, corner, rules }, width, shown = 1) {
  const isCovered = shown < 0.7; // then its title runs down its edge
  const longest = isCovered ? title.length : Math.max(...title.split(" ").map((w) => w.length));
  const fitting = (width * (isCovered ? 0.98 : 0.94 * shown)) / (LETTER * longest);
  const size = clamp(SMALLEST_TITLE, fitting, 0.24 * width);
  const name = element("strong", {}, title);
  // Letters that can be no smaller are made narrower.
  name.style.setProperty("--squeeze", String(Math.min(1, fitting / size)));
  name.style.setProperty("--shown", String(shown));
  name.style.fontSize = `${size}px`;
  const isPrinted = rules !== "" && width >= LEGIBLE && shown === 1;
  return element(
    "span",
    { className: `titled ${isCovered ? "covered" : ""}`, ariaHidden: "true", title: rules },
    element("b", {}, corner),
    name,
    isPrinted && element("small", {}, rules),
  );
}

/**
 * Return a card's rules, unless it has none or they can be read on the card itself.
 * @param {{card?: Card, node: HTMLElement}} piece
 */
export function unreadRules({ card, node }) {
  const printed = node.querySelector("small");
  const isWhole = printed && printed.scrollHeight <= printed.clientHeight + 1;
  return card?.rules && !isWhole ? `${card.title}: ${card.rules}` : "";
}

/**
 * Return one of each kind of card on the table that has rules.
 * @param {Pile[]} piles
 */
export function cardsWithRules(piles) {
  const cards = piles.flatMap((pile) => pile.cards).filter(({ rules }) => rules);
  return [...new Map(cards.map((card) => [card.text, card])).values()];
}

/** @param {Pile[]} piles */
export function showCards(piles) {
  const items = cardsWithRules(piles).map((card) => {
    const face = element("span", { className: "card" }, drawTitled(card, 48));
    face.dataset.colour = card.colour;
    const words = element("p", {}, element("dfn", {}, card.title), card.rules);
    return element("li", {}, face, words);
  });
  openDialog("What the cards do", element("ul", { className: "card-list" }, ...items));
}
