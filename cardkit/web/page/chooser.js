// Turns what a player does into a move: taps and drops on the board, and the buttons beside it.

/** @import { Board } from "./board.js" */
/** @import { Choice } from "./choices.js" */
/** @import { Touchable } from "./moves.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Frame, Move, Several } from "./types.js" */

import { Choices } from "./choices.js";
import { allowDragging } from "./dragging.js";
import { attemptText, movesFrom, movesOnto, touchableMoves } from "./moves.js";
import { Raising } from "./raising.js";
import { capitalised, counted, readable } from "./words.js";

const WITHDRAW = ""; // the value of the button that takes an early choice back

export class Chooser {
  choices = new Choices((value) => this.#press(value));
  /** @type {Touchable[]} */
  #moves = [];
  /** @type {{piece: Piece, moves: Move[]} | undefined} A card with several moves to pick from. */
  #selected;
  #raising = new Raising();
  /** @type {string | null} */
  #hinted = null;
  /** @type {Promise<unknown> | undefined} The move that is on its way to the server. */
  #sending;
  #position = "";
  #board;
  #table;

  /**
   * @param {Board} board
   * @param {object} table
   * @param {(action: string, fields: object) => Promise<unknown>} table.act
   * @param {(text: string) => void} table.complain
   */
  constructor(board, table) {
    this.#board = board;
    this.#table = table;
    board.onFrame = () => this.#follow();
    board.root.addEventListener("click", (event) => this.#click(event));
    allowDragging(board, {
      mayLift: (piece) => Boolean(piece.card) || movesFrom(this.#moves, piece).length > 0,
      onLift: (piece) => this.#markTargets(movesFrom(this.#moves, piece)),
      onDrop: (piece, over) => this.#inTurn([piece, ...over], (now) => this.#drop(now)),
      onCancel: () => this.clear(),
    });
  }

  get #frame() {
    return /** @type {Frame} */ (this.#board.frame);
  }

  /** Put down any selected card, and offer the moves that touch no card. */
  clear() {
    const hadFocus = this.choices.root.contains(document.activeElement);
    const selected = this.#selected?.piece;
    this.#selected = undefined;
    this.refresh();
    // The focus goes back to the card or, if that has moved, to the pile that it left.
    if (hadFocus && selected) this.#board.pieceFor(selected.id)?.node.focus();
  }

  /** Put down the raised cards too, unless they have been chosen. */
  putDown() {
    if (!this.#board.frame?.chosen) this.#raising.lowerAll();
    this.clear();
  }

  /** @param {string | null} text The move that a hint advises. */
  showHint(text) {
    this.#hinted = text;
    this.refresh();
  }

  /** Show what can move, and what is selected, raised or hinted, on the board and in the buttons. */
  refresh() {
    if (!this.#board.frame) return;
    const [board, raising] = [this.#board, this.#raising];
    const sourcesOf = (/** @type {Move[]} */ moves) => moves.flatMap(({ sources }) => sources);
    const chosen = this.#moves.filter(({ text }) => text === this.#frame.chosen);
    const raised = raising.raised.map(({ id }) => id);
    const hinted = this.#moves.find(({ text, cards }) => text === this.#hinted && !cards);
    const lit = hinted && [...hinted.sources.slice(-1), ...hinted.targets.slice(0, 1)];
    board.mark("playable", [...(raised.length > 0 ? [] : sourcesOf(this.#moves)), ...raising.open]);
    board.mark("selected", this.#selected ? [this.#selected.piece.id] : []);
    board.mark("raised", [...raised, ...sourcesOf(chosen).slice(-1)]);
    board.mark("hinted", lit ?? raising.idsIn(this.#hinted ?? ""));
    this.#markTargets(this.#selected?.moves ?? []);
    this.#offer();
  }

  /**
   * @param {Move} move
   * @returns {Choice}
   */
  choiceFor({ text, amount }) {
    const label = capitalised(readable(this.#frame, text));
    return { label, value: text, amount, isChosen: text === this.#frame.chosen };
  }

  #follow() {
    const frame = this.#frame;
    this.#moves = touchableMoves(frame);
    this.#raising.follow(frame, this.#moves);
    const position = JSON.stringify([frame.piles, this.#moves]);
    if (position !== this.#position) [this.#selected, this.#hinted] = [undefined, null];
    this.#position = position;
    this.#offer();
  }

  #offer() {
    const { raised, offers, unseen, open } = this.#raising;
    // A card that is raised alone may also have moves of its own.
    const isShown = (/** @type {Move} */ { sources, cards }) =>
      !cards && (sources.length === 0 || (raised.length === 1 && sources.includes(raised[0].id)));
    const moves = this.#selected?.moves ?? this.#moves.filter(isShown);
    const choices = moves.map((move) => this.choiceFor(move));
    if (this.#frame.chosen !== null) choices.push({ label: "Change my choice", value: WITHDRAW });
    else if (!this.#selected) choices.unshift(...offers.map((offer) => this.#confirming(offer)));
    const cards = unseen.map((card) => ({
      label: readable(this.#frame, card.text),
      value: card.id,
      isChosen: raised.includes(card),
      isDisabled: !open.includes(card.id),
    }));
    this.choices.show([...cards, ...choices], this.#hinted);
  }

  /**
   * @param {Several} offer
   * @returns {Choice}
   */
  #confirming(offer) {
    const { word, least, most } = offer;
    const move = this.#raising.moveFor(offer);
    const range = least === most ? counted(most, "card") : `${least} to ${most} cards`;
    const label = capitalised(
      `${word} ${move ? counted(this.#raising.raised.length, "card") : range}`,
    );
    return { label, value: move ?? word, isPrimary: true, isDisabled: !move };
  }

  /** @param {Move[]} moves */
  #markTargets(moves) {
    this.#board.mark(
      "target",
      moves.flatMap(({ targets }) => targets),
    );
  }

  /** @param {string} value */
  #press(value) {
    if (this.#sending) return;
    if (this.#raising.isOffered(value)) return void this.#raise(value);
    const piece = this.#selected?.piece;
    this.clear();
    this.#send(value === WITHDRAW ? null : value, piece);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const piece = this.#board.pieceAt(event.target);
    if (piece) this.#inTurn([piece], ([now]) => this.#tap(now, event.detail));
    else this.clear();
  }

  /**
   * Handle a tap or a drop once the moves before it have been made, if its card is still there.
   * Where others play too, the table will have moved on by then, so it is ignored.
   * @param {Piece[]} pieces
   * @param {(pieces: Piece[]) => Promise<unknown>} work Takes the pieces as they are then.
   */
  async #inTurn(pieces, work) {
    if (!this.#sending) return void (await work(pieces));
    if (this.#frame.seats.length > 1) return;
    while (this.#sending) await this.#sending;
    const [first, ...rest] = pieces.map(({ spot, card, kind }) =>
      this.#board.pieces.findLast(
        (now) => now.spot === spot && now.kind === kind && now.card?.text === card?.text,
      ),
    );
    if (first) await work([first, ...rest.filter((piece) => piece !== undefined)]);
  }

  /**
   * @param {Piece} piece
   * @param {number} clicks How many in a row. There are none from the keyboard.
   */
  async #tap(piece, clicks) {
    const selected = this.#selected;
    if (this.#raising.isOffered(piece.id)) return this.#raise(piece.id);
    if (selected?.piece.id === piece.id) {
      return clicks === 2 ? this.#play(piece, selected.moves[0]) : this.clear();
    }
    const finishing = selected ? movesOnto(selected.moves, piece) : [];
    if (selected && finishing.length === 1) return this.#play(selected.piece, finishing[0], piece);
    if (selected && finishing.length > 1) return this.#select(selected.piece, finishing, clicks);
    // The first half of a double click has played a card. The second must not play the next one.
    if (clicks === 2 && piece.card && !selected) return;
    const moves = movesFrom(this.#moves, piece);
    // A pair waits for its second card, which a player would tap in any case.
    if (moves.length === 1 && !moves[0].isPair) return this.#play(piece, moves[0]);
    if (moves.length > 0) return this.#select(piece, moves, clicks);
    if (selected?.piece.card) return this.#explain(selected.piece, piece);
    return piece.card ? this.#explain(piece) : this.clear();
  }

  /**
   * Take a drop on any pile that the card touches and can go to, however slightly it touches it.
   * @param {Piece[]} pieces The one that was dragged, and then those that it lies over.
   */
  async #drop([piece, ...over]) {
    const moves = movesFrom(this.#moves, piece);
    if (moves.length === 0 && this.#raising.isOffered(piece.id)) return this.#raise(piece.id);
    const onto = over.find((under) => movesOnto(moves, under).length > 0);
    // A move that names no place is made anywhere, except on a pile like the one that it left.
    const { kind, role } = piece.pile;
    const isOnPeer = kind !== "stack" && over[0]?.pile.kind === kind && over[0].pile.role === role;
    const placeless = isOnPeer ? [] : moves.filter(({ targets }) => targets.length === 0);
    const fitting = onto ? movesOnto(moves, onto) : placeless;
    if (fitting.length === 1) return this.#play(piece, fitting[0], onto);
    if (fitting.length > 1) return this.#select(piece, fitting);
    return piece.card && over.length > 0 && !role ? this.#explain(piece, over[0]) : this.clear();
  }

  /** @param {string} id */
  async #raise(id) {
    if (!this.#raising.toggle(id)) {
      return this.#table.complain("That card cannot join the ones that you have raised.");
    }
    this.#table.complain("");
    this.clear();
    if (this.#frame.chosen !== null) await this.#send(null);
  }

  /**
   * Ask which of a piece's moves is meant.
   * @param {Piece} piece
   * @param {Move[]} moves
   */
  #select(piece, moves, clicks = 1) {
    this.#selected = { piece, moves };
    this.refresh();
    if (clicks === 0) this.choices.root.querySelector("button")?.focus();
  }

  /**
   * @param {Piece} piece
   * @param {Move} move
   * @param {Piece} [onto] Where the player put it.
   */
  #play(piece, move, onto) {
    const landing = this.#board.pieceFor(move.targets[0]);
    if (onto?.kind === "place" && landing?.kind === "place" && !onto.pile.role) {
      this.#board.places.swap(onto.pile, landing.pile);
    }
    this.clear();
    return this.#send(move.text, piece);
  }

  /**
   * Ask the game why a card cannot be played, or cannot go on a pile.
   * @param {Piece} piece
   * @param {Piece} [onto]
   */
  async #explain(piece, onto) {
    this.clear();
    const isOthers =
      piece.pile.role && (piece.pile.role !== "hand" || piece.pile.seat !== this.#frame.seat);
    if (this.#frame.moves.length === 0 || isOthers) return;
    await this.#send(attemptText(this.#frame, piece, onto?.pile), undefined, "explain");
  }

  /**
   * @param {string | null} move
   * @param {Piece} [piece] It is marked until the move has been made.
   */
  async #send(move, piece, action = this.#frame.early.length > 0 ? "choose" : "play") {
    const marked = piece ? this.#board.pieceFor(piece.id)?.node : this.choices.root;
    marked?.classList.add("waiting");
    this.#sending = this.#table.act(action, { move }).finally(() => {
      this.#sending = undefined;
      marked?.classList.remove("waiting");
    });
    await this.#sending;
  }
}
