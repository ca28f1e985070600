// The felt: draws a frame's piles and seats, and marks the cards that matter now.

/** @import { Plate } from "./boxes.js" */
/** @import { Placed } from "./layout.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Frame, Pile } from "./types.js" */

import { element, fill } from "./dom.js";
import { Layout } from "./layout.js";
import { animate, positionsOf } from "./motion.js";
import { drawPile, positioned } from "./pieces.js";
import { Places } from "./places.js";
import { plateFor } from "./plates.js";
import { footOf, othersOf, seatRound } from "./round.js";
import { capitalised } from "./words.js";

const HARD_TO_READ = 36; // a card's width, in pixels

export class Board {
  #cards = element("div");
  #plates = element("div");
  #felt = element("div", { className: "felt" }, this.#plates, this.#cards);
  root = element("div", { className: "board", role: "group", ariaLabel: "The table" }, this.#felt);
  /** The seats' plates in a row, for a game that does not say where their cards lie. */
  bench = element("div", { className: "bench" });
  places;
  /** @type {Piece[]} From the bottom of each pile to its top. */
  pieces = [];
  /** @type {Frame | undefined} The frame that is drawn. */
  frame;
  /** Whether people sit round the table. Once they do they stay, even while they have no cards. */
  isRound = false;
  /** Called when `frame` has changed, before it is drawn. */
  onFrame = () => {};
  /** Called after each drawing, which a resize also causes. */
  onDraw = () => {};
  /** @type {Frame | undefined} */
  #latest;
  #layout = new Layout(0, 0);
  /** @type {Plate[]} */
  #seating = [];
  #size = "";
  #drawing = "";
  #isHeld = false;
  #panel;

  /**
   * @param {HTMLElement} panel The words and buttons, which lie above the hand at a round table.
   * @param {string} table The table's name.
   */
  constructor(panel, table) {
    this.places = new Places(table);
    this.#panel = panel;
    // Drawing in the next frame keeps the observer from seeing its own changes.
    const sizes = new ResizeObserver(() => requestAnimationFrame(() => this.#draw()));
    sizes.observe(this.root);
    sizes.observe(panel);
  }

  /** @param {Frame} frame */
  show(frame) {
    this.#latest = frame;
    this.#draw();
  }

  /**
   * Keep the table still while a finger or the mouse is down on it.
   * @param {boolean} isHeld
   */
  hold(isHeld) {
    const wasHeld = this.#isHeld;
    this.#isHeld = isHeld;
    if (wasHeld) this.#draw();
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
   * Return whose plate an element is part of, if anyone's.
   * @param {EventTarget | null} target
   */
  seatAt(target) {
    const seat = target instanceof Element && target.closest(".plate")?.getAttribute("data-seat");
    return seat ? Number(seat) : undefined;
  }

  /**
   * Return what has become of a piece of an earlier drawing. A card must still be in its pile, and
   * a pile with no card showing is the same whether or not any lie face down.
   * @param {Piece} old
   */
  sameAs(old) {
    if (this.pieces.includes(old)) return old;
    return this.pieces.findLast(
      (now) => now.spot === old.spot && now.card?.text === old.card?.text,
    );
  }

  /** @param {number[]} seats Those whose plates can be tapped to make a move. */
  markSeats(seats) {
    for (const plate of [...this.#plates.children, ...this.bench.children]) {
      plate.classList.toggle("target", seats.includes(this.seatAt(plate) ?? -1));
    }
  }

  /**
   * Give a class to the pieces for these ids, and take it from all others.
   * @param {"playable" | "selected" | "raised" | "target" | "hinted"} mark
   * @param {string[]} ids
   */
  mark(mark, ids) {
    const marked = new Set([...new Set(ids)].map((id) => this.pieceFor(id)));
    for (const piece of this.pieces) {
      piece.node.classList.toggle(mark, marked.has(piece));
      // Tab stops only at the cards that can move. The arrow keys reach the rest.
      if (mark === "playable") piece.node.tabIndex = marked.has(piece) ? 0 : -1;
      if (mark === "raised") piece.node.ariaPressed = marked.has(piece) ? "true" : null;
    }
  }

  #draw() {
    const [before, frame] = [this.frame, this.#latest];
    if (!frame || this.#isHeld || this.root.clientWidth === 0) return;
    this.frame = frame;
    this.root.dataset.revision = String(frame.revision);
    this.root.classList.toggle("moment", frame.moment !== undefined);
    if (frame !== before) this.onFrame();
    const isNew = frame.made !== before?.made || frame.moment !== before.moment;
    if (isNew) this.#panel.classList.remove("cramped");
    if (!this.isRound) this.#drawPlates(frame); // which takes room from the board

    const { clientWidth: width, clientHeight: height } = this.root;
    const isPanelOver = this.isRound && this.#panel.offsetLeft < width;
    const gap = isPanelOver ? this.#panel.offsetHeight : 0;
    const [size, drawing] = [
      `${width} ${height}`,
      JSON.stringify([frame.piles, frame.notes, gap, !frame.outcome]),
    ];
    const isResized = size !== this.#size;
    const focused = this.pieceAt(document.activeElement);
    const old = positionsOf(this.pieces);
    const isChanged = isResized || drawing !== this.#drawing;
    [this.#size, this.#drawing] = [size, drawing];
    if (isResized) this.#layout = new Layout(width, height);
    if (isChanged) this.#build(frame, width, height, gap);
    if (this.isRound) this.#drawPlates(frame);
    if (isChanged && before && !(isResized && frame === before)) {
      const mover = before.to_move === frame.seat ? null : before.to_move;
      const taker = before.moment ? frame.to_move : null;
      animate(old, this.pieces, this.#cards, this.#plateOf(mover), this.#plateOf(taker));
    }
    if (focused && isChanged) this.#successorOf(focused)?.node.focus({ preventScroll: true });
    this.onDraw();
  }

  /**
   * @param {Frame} frame
   * @param {number} width
   * @param {number} height
   * @param {number} gap
   */
  #build(frame, width, height, gap) {
    const piles = this.places.arrange(
      frame.piles.map((pile) => ({ ...pile, label: pile.short_label.trim() })),
    );
    const round = this.isRound ? seatRound({ ...frame, piles }, width, height, gap) : undefined;
    const laid = round ?? { ...this.#layout.place(piles), plates: [], foot: 0 };
    this.#seating = laid.plates;
    // This lasts for the whole frame, since the room that it frees would otherwise undo it.
    const hasFaces = piles.some(({ cards, seat }) => cards.length > 0 && seat !== frame.seat);
    const isCramped =
      round?.isCrowded || laid.height > height + 1 || (hasFaces && laid.card < HARD_TO_READ);
    if (round && isCramped) this.#panel.classList.add("cramped");
    const isTight = round?.isTight ?? false;
    this.#felt.classList.toggle("tight", isTight);
    this.#felt.style.setProperty("--label", `${laid.label}px`);
    this.#felt.style.height = `${laid.height}px`;
    this.#panel.style.setProperty("--foot", `${laid.foot}px`);
    const drawn = laid.placed.map((placed) => this.#drawPile(frame, placed, isTight));
    this.pieces = drawn.flatMap(({ pieces }) => pieces);
    fill(this.#cards, ...drawn.map(({ root }) => root));
  }

  /**
   * @param {Frame} frame
   * @param {Placed} placed
   * @param {boolean} isTight
   */
  #drawPile(frame, placed, isTight) {
    const { id, kind, row, column, seat, role } = placed.pile;
    if (!role) return drawPile(placed, `${kind} ${row} ${column}`, pileName(placed.pile), isTight);
    const alike = frame.piles.filter((pile) => pile.seat === seat && pile.role === role);
    const place = alike.findIndex((pile) => pile.id === id);
    const drawn = drawPile(placed, `${role} ${seat} ${place}`, alike[place].label, isTight);
    drawn.root.classList.toggle("own", seat === frame.seat);
    return drawn;
  }

  /** @param {Frame} frame */
  #drawPlates(frame) {
    const isBenched = !this.isRound && frame.seats.length > 1;
    const benched = isBenched ? [...othersOf(frame), footOf(frame)] : [];
    fill(this.bench, ...benched.map((seat) => plateFor(frame, seat)));
    const plates = this.#seating.map(({ seat, at, width, isWide }) => {
      const plate = positioned(plateFor(frame, seat), at);
      plate.style.width = `${width}px`;
      plate.classList.toggle("wide", isWide);
      return plate;
    });
    fill(this.#plates, ...plates);
  }

  /** @param {number | null} seat */
  #plateOf(seat) {
    const holder = this.isRound ? this.#plates : this.bench;
    return holder.querySelector(`[data-seat="${seat}"]`)?.getBoundingClientRect();
  }

  /**
   * Return the piece that takes the keyboard's focus from one that has been redrawn.
   * @param {Piece} old
   */
  #successorOf(old) {
    const buttons = this.pieces.filter(({ node }) => node instanceof HTMLButtonElement);
    const inPile = buttons.filter(({ spot }) => spot === old.spot);
    return inPile.find(({ index }) => index >= old.index) ?? inPile.at(-1);
  }
}

/** @param {Pile} pile */
function pileName({ label, name, kind, row, column }) {
  if (label) return label;
  if (kind === "column") return `Column ${column + 1}`;
  return kind === "tile" ? `Row ${row + 1}` : capitalised(name || "pile");
}
