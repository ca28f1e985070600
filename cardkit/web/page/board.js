// The felt: draws a seat's piles as elements, and marks the cards that matter now.

/** @import { Card, Pile, View } from "./types.js" */
/** @import { Placed } from "./layout.js" */
/** @import { Point } from "./spreads.js" */

import { drawFace } from "./cards.js";
import { element, fill } from "./dom.js";
import { Layout } from "./layout.js";
import { animate, positionsOf } from "./motion.js";
import { capitalised, readable } from "./words.js";

/**
 * @typedef {object} Piece Something on the table: a card, a card's back, or a pile's empty place.
 * @property {HTMLElement} node
 * @property {"card" | "back" | "place"} kind
 * @property {Pile} pile
 * @property {Card} [card]
 * @property {string} id The id by which moves name it. A back or a place has its pile's.
 * @property {string} spot Its pile's position on the grid, which is the same from move to move.
 * @property {number} index Its position in the pile, from the bottom.
 */

export class Board {
  #felt = element("div", { className: "felt" });
  root = element("div", { className: "board", role: "group", ariaLabel: "The table" }, this.#felt);
  /** @type {Piece[]} From the bottom of each pile to its top. */
  pieces = [];
  /** @type {View | undefined} The view that is drawn. */
  view;
  /** @type {(isMove: boolean) => void} Called after each drawing, which a resize also causes. */
  onDraw = () => {};
  /** @type {View | undefined} */
  #latest;
  #layout = new Layout(0, 0);
  #size = "";
  #drawing = "";
  #isHeld = false;
  #seatNode;

  /** @param {(seat: number) => Element | undefined} seatNode Where another seat's cards come from. */
  constructor(seatNode) {
    this.#seatNode = seatNode;
    new ResizeObserver(() => this.#draw()).observe(this.root);
  }

  /** @param {View} view */
  show(view) {
    this.#latest = view;
    this.#draw();
  }

  /**
   * Keep the table still while a finger or the mouse is down on it.
   * @param {boolean} isHeld
   */
  hold(isHeld) {
    this.#isHeld = isHeld;
    this.#draw();
  }

  /** @param {EventTarget | null} target */
  pieceAt(target) {
    return this.pieces.find(({ node }) => target instanceof Node && node.contains(target));
  }

  /**
   * Return the piece that stands for an id: a card, or whatever is on top of a pile.
   * @param {string} id
   */
  pieceFor(id) {
    return this.pieces.findLast((piece) => piece.id === id || piece.pile.id === id);
  }

  /**
   * Give a class to the pieces for these ids, and take it from all others.
   * @param {"playable" | "selected" | "target" | "hinted"} mark
   * @param {(string | null)[]} ids
   */
  mark(mark, ids) {
    const marked = ids.map((id) => id && this.pieceFor(id));
    for (const piece of this.pieces) {
      piece.node.classList.toggle(mark, marked.includes(piece));
      // Tab stops only at the cards that can move. The arrow keys reach the rest.
      if (mark === "playable") piece.node.tabIndex = marked.includes(piece) ? 0 : -1;
    }
  }

  #draw() {
    const view = this.#latest;
    const { clientWidth: width, clientHeight: height } = this.root;
    if (!view || this.#isHeld || width === 0) return;
    const size = `${width} ${height}`;
    const drawing = JSON.stringify([view.piles, view.moves]);
    const before = this.view;
    this.view = view;
    if (size === this.#size && drawing === this.#drawing) return;
    if (size !== this.#size) this.#layout = new Layout(width, height);
    const isMove = drawing !== this.#drawing;
    [this.#size, this.#drawing] = [size, drawing];

    const old = positionsOf(this.pieces);
    const focused = this.pieceAt(document.activeElement);
    this.#build(view);
    if (isMove && before) {
      const mover = before.to_move === view.seat ? null : before.to_move;
      animate(old, this.pieces, this.#felt, mover === null ? undefined : this.#seatNode(mover));
    }
    this.onDraw(isMove);
    if (focused) this.#successorOf(focused)?.node.focus({ preventScroll: true });
  }

  /** @param {View} view */
  #build(view) {
    const piles = view.piles.map((pile) => ({ ...pile, label: readable(view, pile.label.trim()) }));
    const { card, label, isSmall, height, placed } = this.#layout.place(piles);
    this.pieces = [];
    this.#felt.style.setProperty("--card", `${card}px`);
    this.#felt.style.setProperty("--label", `${label}px`);
    this.#felt.style.height = `${height}px`;
    this.#felt.classList.toggle("small", isSmall);
    fill(this.#felt, ...placed.map((place) => this.#pileNode(place, isSmall)));
  }

  /**
   * @param {Placed} placed
   * @param {boolean} isSmall
   */
  #pileNode({ pile, at, backs, cards, labelWidth }, isSmall) {
    const name = pileName(pile);
    const group = element("div", {
      className: `pile ${pile.kind}`,
      role: "group",
      ariaLabel: name,
    });
    const spot = `${pile.kind} ${pile.row} ${pile.column}`;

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
      node.className = kind;
      node.dataset.id = card?.id ?? pile.id;
      const index = group.childElementCount;
      group.append(positioned(node, point));
      this.pieces.push({ node, kind, pile, card, id: card?.id ?? pile.id, spot, index });
      return node;
    };

    const isEmpty = backs.length + cards.length === 0;
    if (pile.kind !== "tile") {
      const place = add("place", at, isEmpty ? `${name}, empty` : "");
      if (isEmpty && !isSmall) place.textContent = capitalised(pile.name);
    }
    for (const point of backs) {
      const isTop = point === backs.at(-1);
      const node = add("back", point, isTop ? `${name}, ${pile.face_down} face down` : "");
      if (pile.face_down > backs.length) node.append(element("span", {}, String(pile.face_down)));
    }
    for (const [index, card] of pile.cards.entries()) {
      const node = add("card", cards[index], card.name, card);
      node.dataset.colour = card.colour;
      node.append(drawFace(card.face, isSmall));
    }
    if (pile.label) {
      const label = element("span", { className: "label", ariaHidden: "true" }, pile.label);
      label.style.maxWidth = `${labelWidth}px`;
      group.append(positioned(label, at));
    }
    return group;
  }

  /**
   * Return the piece that takes the keyboard's focus from one that has been redrawn.
   * @param {Piece} old
   */
  #successorOf(old) {
    const buttons = this.pieces.filter(({ node }) => node instanceof HTMLButtonElement);
    const inPile = buttons.filter(({ spot }) => spot === old.spot);
    return (
      inPile.find(({ index }) => index >= old.index) ??
      inPile.at(-1) ??
      buttons.find(({ node }) => node.tabIndex === 0)
    );
  }
}

/** @param {Pile} pile */
function pileName({ label, name, kind, row, column }) {
  if (label) return label;
  if (kind === "column") return `Column ${column + 1}`;
  return kind === "tile" ? `Row ${row + 1}` : capitalised(name || "pile");
}

/**
 * @param {HTMLElement} node
 * @param {Point} point
 */
function positioned(node, { x, y }) {
  Object.assign(node.style, { left: `${Math.round(x)}px`, top: `${Math.round(y)}px` });
  return node;
}
