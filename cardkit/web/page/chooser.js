// Turns what a player does into a move: taps and drops on the board, and the buttons beside it.

/** @import { Board } from "./board.js" */
/** @import { Touchable } from "./moves.js" */
/** @import { Selection } from "./offers.js" */
/** @import { Piece } from "./pieces.js" */
/** @import { Frame, Move } from "./types.js" */

import { Choices } from "./choices.js";
import { allowGestures } from "./gestures.js";
import { attemptText, isPlaced, movesFor, movesFrom, movesOnto, touchableMoves } from "./moves.js";
import { offersFor } from "./offers.js";
import { unreadRules } from "./own-cards.js";
import { Raising } from "./raising.js";

export class Chooser {
  choices = new Choices();
  /** @type {Touchable[]} */
  #moves = [];
  /** @type {Selection | undefined} */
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
   * @param {(text: string) => void} table.say
   * @param {(text: string) => void} table.complain
   */
  constructor(board, table) {
    this.#board = board;
    this.#table = table;
    board.onFrame = () => this.#follow();
    allowGestures(board, {
      mayLift: (piece) => Boolean(piece.card) || movesFrom(this.#moves, piece).length > 0,
      onLift: (piece) => this.#markTargets(movesFrom(this.#moves, piece)),
      onDrop: (piece, over, seat) => this.#inTurn([piece, ...over], (now) => this.#drop(now, seat)),
      onTap: (piece, clicks) => this.#inTurn([piece], ([now]) => this.#tap(now, clicks)),
      onSeat: (seat) => this.#tapSeat(seat),
      onCancel: () => this.clear(),
    });
  }

  get #frame() {
    return /** @type {Frame} */ (this.#board.frame);
  }

  /** Put down any selected card, and offer the moves that touch no card. */
  clear() {
    const hadFocus = this.choices.root.contains(document.activeElement);
    const selected = this.#selected;
    this.#selected = undefined;
    if (selected) this.#table.say("");
    this.refresh();
    if (hadFocus && selected?.piece) this.#board.pieceFor(selected.piece.id)?.node.focus();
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
    const [board, raising, selected] = [this.#board, this.#raising, this.#selected];
    const sourcesOf = (/** @type {Move[]} */ moves) => moves.flatMap(({ sources }) => sources);
    const chosen = this.#moves.filter(({ text }) => text === this.#frame.chosen);
    const raised = raising.raised.map(({ id }) => id);
    const hinted = this.#moves.find(({ text, cards }) => text === this.#hinted && !cards);
    const lit = hinted && [...hinted.sources.slice(-1), ...hinted.targets.slice(0, 1)];
    const open = selected && !selected.piece ? selected.moves : this.#moves;
    board.mark("playable", [...(raised.length > 0 ? [] : sourcesOf(open)), ...raising.open]);
    board.mark("selected", selected?.piece ? [selected.piece.id] : []);
    board.mark("raised", [...raised, ...sourcesOf(chosen).slice(-1)]);
    board.mark("hinted", lit ?? raising.idsIn(this.#hinted ?? ""));
    this.#markTargets(selected?.moves ?? this.#moves.filter(({ sources }) => !sources.length));
    this.#offer();
  }

  /**
   * Make the move that a button stands for.
   * @param {string | null} text Null takes an early choice back.
   */
  press(text) {
    if (this.#sending) return;
    const piece = this.#selected?.piece;
    this.clear();
    this.#send(text, piece);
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
    const choices = offersFor(this.#frame, this.#moves, this.#selected, this.#raising, {
      press: (text) => this.press(text),
      raise: (id) => this.#sending ?? this.#raise(id),
      narrow: (moves) => this.#select({ moves }),
      cancel: () => this.clear(),
    });
    this.choices.show(choices, this.#hinted);
  }

  /** @param {Move[]} moves Where some name no place, it is the buttons that choose among them. */
  #markTargets(moves) {
    const targets = moves.every(isPlaced) ? moves.flatMap(({ targets }) => targets) : [];
    this.#board.mark("target", targets);
    this.#board.markSeats(moves.flatMap(({ seat }) => seat ?? []));
  }

  /**
   * Handle a tap or a drop once the moves before it have been made, if its card is still there.
   * Where others play too, the table will have moved on by then, so it is ignored.
   * @param {Piece[]} pieces
   * @param {(pieces: Piece[]) => Promise<unknown>} work Takes the pieces as they are then.
   */
  async #inTurn(pieces, work) {
    if (this.#sending && this.#frame.seats.length > 1) return;
    const hasWaited = this.#sending !== undefined;
    while (this.#sending) await this.#sending;
    // A finger that is already down for the next tap is keeping an earlier frame on the board.
    if (hasWaited) this.#board.hold(false);
    const [first, ...rest] = pieces.map((piece) => this.#board.sameAs(piece));
    if (first) await work([first, ...rest.filter((piece) => piece !== undefined)]);
  }

  /**
   * @param {Piece} piece
   * @param {number} clicks 2 for the second half of a double click, and 0 from the keyboard.
   */
  async #tap(piece, clicks) {
    const selected = this.#selected;
    if (this.#raising.isOffered(piece.id)) return this.#raise(piece.id, unreadRules(piece));
    if (selected?.piece?.id === piece.id) {
      const [only, other] = selected.moves;
      if (!other && !only.isPair) return this.#play(piece, only);
      if (clicks < 2) return this.clear();
      // In a game for one, a double click picks among places. Any other choice may not be undone.
      const mayPick = this.#frame.seats.length === 1 && selected.moves.every(isPlaced);
      return mayPick && this.#play(piece, selected.moves[0]);
    }
    if (selected?.piece && movesOnto(selected.moves, piece).length > 0) {
      return this.#pick(selected.piece, movesFor(selected.moves, [piece]), piece, clicks);
    }
    // The first half of a double click has played a card. The second must not play the next one.
    if (clicks === 2 && piece.card && !selected) return;
    const moves = movesFrom(selected && !selected.piece ? selected.moves : this.#moves, piece);
    const rules = unreadRules(piece);
    if (rules && moves.length === 0) return this.#select(undefined, clicks, rules);
    // A pair waits for its second card, and a card whose rules do not show waits to be read.
    if (moves[0]?.isPair || rules) return this.#select({ piece, moves }, clicks, rules);
    if (moves.length > 0) return this.#pick(piece, moves, undefined, clicks);
    const { role, seat } = piece.pile;
    if (role && seat !== null && seat !== this.#frame.seat) return this.#tapSeat(seat);
    if (selected?.piece?.card) return this.#explain(selected.piece, piece);
    return piece.card && !selected ? this.#explain(piece) : this.clear();
  }

  /** @param {number} seat */
  async #tapSeat(seat) {
    const moves = (this.#selected?.moves ?? this.#moves).filter((move) => move.seat === seat);
    if (this.#sending || moves.length === 0) return this.clear();
    return this.#pick(this.#selected?.piece, moves);
  }

  /**
   * @param {Piece[]} pieces The one that was dragged, and then those that it lies over.
   * @param {number} [seat] Whose plate it was dropped on.
   */
  async #drop([piece, ...over], seat = over[0]?.pile.seat ?? undefined) {
    const moves = movesFrom(this.#moves, piece);
    if (moves.length === 0 && this.#raising.isOffered(piece.id)) return this.#raise(piece.id);
    const naming = moves.filter((move) => seat !== undefined && move.seat === seat);
    const fitting = naming.length > 0 ? naming : movesFor(moves, over, piece.pile);
    const onto = over.find((under) => movesOnto(moves, under).length > 0);
    if (fitting.length > 0) return this.#pick(piece, fitting, onto);
    const isAimed = piece.card && over.length > 0 && !piece.pile.role;
    return isAimed ? this.#explain(piece, over[0]) : this.clear();
  }

  /**
   * @param {string} id
   * @param {string} rules The card's own, if they are to be shown.
   */
  async #raise(id, rules = "") {
    if (!this.#raising.toggle(id)) {
      return this.#table.complain("That card cannot join the ones that you have raised.");
    }
    this.clear();
    this.#table.say(rules);
    if (this.#frame.chosen !== null) await this.#send(null);
  }

  /**
   * Make the one move that is meant, or ask which of several is.
   * @param {Piece | undefined} piece
   * @param {Move[]} moves
   * @param {Piece} [onto]
   */
  async #pick(piece, moves, onto, clicks = 1) {
    if (moves.length === 1) return this.#play(piece, moves[0], onto);
    return this.#select({ piece, moves }, clicks);
  }

  /**
   * @param {Selection | undefined} selected
   * @param {string} rules A card's own, if they are to be shown.
   */
  #select(selected, clicks = 1, rules = "") {
    const isByButton = selected?.piece && !selected.moves.every(isPlaced);
    this.#selected = selected;
    this.#table.say(rules || (isByButton ? "Which move?" : ""));
    this.refresh();
    if (selected && clicks === 0) this.choices.root.querySelector("button")?.focus();
  }

  /**
   * @param {Piece | undefined} piece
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
