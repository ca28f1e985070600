// Draws one pile as elements: its place, its backs, its cards and its label.

/** @import { Placed } from "./layout.js" */
/** @import { Point } from "./spreads.js" */
/** @import { Card, Pile } from "./types.js" */

import { drawFace } from "./cards.js";
import { element } from "./dom.js";
import { drawTitled } from "./own-cards.js";
import { SMALL_CARD } from "./spreads.js";
import { capitalised } from "./words.js";

/**
 * @typedef {object} Piece Something on the table: a card, a card's back, or a pile's empty place.
 * @property {HTMLElement} node
 * @property {"card" | "back" | "place"} kind
 * @property {Pile} pile
 * @property {Card} [card]
 * @property {string} id The id by which moves name it. A back or a place has its pile's.
 * @property {string} spot Its pile's position on the table, which is the same from move to move.
 * @property {number} index Its position in the pile, from the bottom.
 */

const RANK_HEIGHT = 0.45; // of the simpler face, in card widths
const AT_A_GLANCE = 5; // a seat that holds more backs than this has their count written on them

/**
 * @param {Placed} placed
 * @param {string} spot
 * @param {string} name What a screen reader calls the pile.
 * @param {boolean} isTight Whether the screen is so small that every card has the simpler face.
 */
export function drawPile(
  { pile, card: width, at, backs, cards, ...label },
  spot,
  name,
  isTight = false,
) {
  const isSmall = isTight || width < SMALL_CARD;
  const root = element("div", { className: `pile ${pile.kind}`, role: "group", ariaLabel: name });
  root.style.setProperty("--card", `${width}px`);
  root.classList.toggle("marked", pile.marked);
  root.classList.toggle("folded", pile.kind === "fan" && cards.some(({ y }) => y > at.y));
  if (pile.role) root.classList.add(pile.role);
  /** @type {Piece[]} */
  const pieces = [];

  /**
   * @param {Piece["kind"]} kind
   * @param {Point} point
   * @param {string} description What a screen reader says. A piece without one is only scenery.
   * @param {Card} [card]
   */
  const add = (kind, point, description, card) => {
    const node = description
      ? element("button", { type: "button", ariaLabel: description })
      : element("div");
    const id = card?.id ?? pile.id;
    node.className = kind;
    node.dataset.id = id;
    root.append(positioned(node, point));
    pieces.push({ node, kind, pile, card, id, spot, index: pieces.length });
    return node;
  };

  const isEmpty = backs.length + cards.length === 0;
  if (pile.kind !== "tile") {
    const place = add("place", at, isEmpty ? `${name}, empty` : "");
    if (isEmpty) place.textContent = capitalised(pile.name);
  }
  const isCounted = pile.face_down > (pile.role && !cards.length ? AT_A_GLANCE : backs.length);
  for (const point of backs) {
    const isTop = point === backs.at(-1);
    const node = add("back", point, isTop ? `${name}, ${pile.face_down} face down` : "");
    if (isTop && isCounted) node.append(element("span", {}, String(pile.face_down)));
  }
  for (const [index, card] of pile.cards.entries()) {
    const node = add("card", cards[index], card.name, card);
    if (card.rules) node.setAttribute("aria-description", card.rules);
    node.dataset.colour = card.colour;
    node.classList.toggle("marked", card.marked);
    const next = cards[index + 1];
    const shown = next?.y === cards[index].y ? Math.min(1, (next.x - cards[index].x) / width) : 1;
    // In a crowded column, a covered card's face is made smaller, so that its rank shows whole.
    const strip = pile.kind === "column" && next ? (next.y - cards[index].y) / width : 1;
    if (isSmall && strip < RANK_HEIGHT)
      node.style.setProperty("--shrink", `${strip / RANK_HEIGHT}`);
    node.append(card.title ? drawTitled(card, width, shown) : drawFace(card.face, isSmall));
  }
  if (pile.label) {
    const node = element("span", { className: "label", ariaHidden: "true" }, pile.label);
    node.style.maxWidth = `${label.labelWidth}px`;
    root.append(positioned(node, { x: label.labelMiddle ?? at.x, y: at.y }));
  }
  return { root, pieces };
}

/**
 * @param {HTMLElement} node
 * @param {Point} point
 */
export function positioned(node, { x, y }) {
  Object.assign(node.style, { left: `${Math.round(x)}px`, top: `${Math.round(y)}px` });
  return node;
}
