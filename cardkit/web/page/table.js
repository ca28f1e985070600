// The screen for one seat. It joins the parts: the line to the server, the board and the bars.

/** @import { Frame, View } from "./types.js" */

import { Advice } from "./advice.js";
import { bannerFor, isWon } from "./banners.js";
import { Board } from "./board.js";
import { celebrate } from "./celebration.js";
import { Chat } from "./chat.js";
import { Chooser } from "./chooser.js";
import { askFirst, button, element, fill, replace } from "./dom.js";
import { guideFocus } from "./focus.js";
import { guardFreshButtons } from "./fresh.js";
import { followKey } from "./keys.js";
import { forget, noteVisit } from "./memory.js";
import { awayNotice, greet } from "./people.js";
import { Playback } from "./playback.js";
import { PlayerRecord } from "./record.js";
import { hasSeats } from "./round.js";
import { PegTrack } from "./scores.js";
import { Seat } from "./seat.js";
import { isOn } from "./settings.js";
import { chime, prepareSound } from "./sound.js";
import { mustChoose, Talk } from "./talk.js";
import { Toolbar } from "./toolbar.js";
import { WaitingRoom } from "./waiting-room.js";
import { sentence } from "./words.js";

const OWN_MOVES = ["play", "finish", "forced_moves"]; // the actions that start a lone player's game

export class TableScreen {
  #panel = element("footer", { tabIndex: -1 });
  talk = new Talk();
  board;
  playback = new Playback((frame) => this.#show(frame));
  advice = new Advice(this);
  chooser;
  /** @type {PlayerRecord | undefined} Only a game for one has it. */
  record;
  #root = element("div", { className: "table" });
  #track = new PegTrack();
  #banner = element("div", { className: "banner-place", role: "alert" });
  #line = element("p", { className: "line", role: "alert" });
  #away = element("div", { className: "away-place", role: "status" });
  #playOut = button("", () => this.act("forced_moves", { on: !this.seat.view?.forced_moves }));
  /** @type {View | undefined} */
  #latest;
  /** @type {Frame | undefined} */
  #shown;
  #steps = Promise.resolve();
  #isLeft = false;
  #hasHadChoice = false;
  #isFollowedByCards = false;
  /** @type {WaitingRoom | undefined} */
  #waitingRoom;
  #signal;

  /**
   * @param {string} key
   * @param {AbortSignal} signal Aborts when the player leaves this screen.
   */
  constructor(key, signal) {
    this.name = key.split(".")[0];
    this.seat = new Seat(key, signal);
    this.board = new Board(this.#panel, this.name);
    this.chooser = new Chooser(this.board, {
      act: (action, fields) => this.act(action, fields),
      say: (text) => this.talk.say(text),
      complain: (text) => this.talk.complain(text),
    });
    this.toolbar = new Toolbar(this);
    this.chat = new Chat(this.seat);
    this.#signal = signal;
  }

  /** The log is hidden at first, unless the game cannot be followed without it. */
  get isLogShown() {
    return isOn("log", !this.#isFollowedByCards);
  }

  /** @param {(refusal: Error, isFinal: boolean) => void} onRefusal */
  open(onRefusal) {
    const [{ talk, board, chooser }, signal] = [this, this.#signal];
    fill(
      this.#panel,
      this.#line,
      this.#away,
      talk.captions,
      this.#banner,
      talk.status,
      chooser.choices.root,
      this.#playOut,
    );
    fill(
      this.#root,
      this.toolbar.header,
      this.toolbar.root,
      element("div", { className: "standing" }, this.chat.latest, board.bench, this.#track.root),
      element("main", {}, board.root),
      this.#panel,
      talk.news,
    );
    fill(document.body, this.#root);
    this.#playOut.hidden = true;
    talk.say("Connecting…");

    const [guard, guide] = [guardFreshButtons(this.#panel), guideFocus(board, this.#panel, signal)];
    board.onDraw = () => {
      chooser.refresh();
      guard();
      guide();
    };
    board.root.addEventListener("click", () => this.playback.hurry());
    addEventListener("keydown", (event) => followKey(this, event), { signal });
    addEventListener("resize", () => this.#panel.style.removeProperty("min-height"), { signal });
    prepareSound(signal);
    const ticking = setInterval(() => this.#tick(), 1000);
    signal.addEventListener("abort", () => clearInterval(ticking));
    this.seat.follow({
      onView: (view) => this.#receive(view),
      onLine: (isLost, isChanging) => this.#showLine(isLost, isChanging),
      onRefusal,
    });
  }

  /**
   * Ask for a change to the table, and say why if it is refused.
   * @param {string} action
   * @param {object} fields
   */
  async act(action, fields = {}) {
    const count = () => {
      if (OWN_MOVES.includes(action)) this.record?.start();
      // The view that shows a win may have come before the answer to its move.
      if (this.#latest) this.record?.note(this.#latest);
      if (this.playback.frame?.outcome) this.redraw();
    };
    await this.trying(() => this.seat.change(action, fields, count));
  }

  /**
   * Undo or redo a move. Each press counts, even if it comes before the last one has been answered.
   * @param {"undo" | "redo"} action
   */
  step(action) {
    this.#steps = this.#steps.then(async () => {
      await this.seat.settled();
      if (this.seat.view?.[`can_${action}`]) await this.act(action);
    });
  }

  /**
   * Do some work, and tell the player if it fails.
   * @param {() => Promise<void>} work
   */
  async trying(work) {
    try {
      await work();
    } catch (error) {
      this.talk.complain(sentence(error));
    }
  }

  /** Deal again for the same players, asking first if that gives up a game. */
  newGame() {
    const { view } = this.seat;
    const deal = () => {
      this.talk.say("Dealing…");
      this.again();
    };
    if (!view?.can_undo || view.outcome || view.hopeless) deal();
    else askFirst("Start a new game?", "This one is not finished.", "Deal", deal);
  }

  /** Draw the table again, as after a change of settings. */
  redraw() {
    if (this.playback.frame) this.#show(this.playback.frame);
  }

  /**
   * Ask for another game, and go to it if it has been dealt. Friends must first agree.
   * @param {{on?: boolean, now?: boolean}} fields
   */
  async again(fields = {}) {
    await this.trying(async () => this.#goTo((await this.seat.ask("again", fields)).table));
  }

  /** Go to the latest of the games that have followed this one. */
  async follow() {
    await this.trying(async () => this.#goTo((await this.seat.ask("latest")).table));
  }

  async lookBack() {
    await this.trying(async () => {
      const { moments } = await this.seat.ask("look_back");
      if (moments.length === 0) this.talk.say("There is nothing to look back at yet.");
      this.playback.lookBack(moments);
    });
  }

  /** @param {string | null} table Another table, which the same secret opens. */
  #goTo(table) {
    if (!table || table === this.name || this.#signal.aborted) return;
    forget(this.seat.key);
    this.#isLeft = true;
    location.replace(`#seat/${table}.${this.seat.key.split(".")[1]}`);
  }

  /**
   * Deal with what cannot wait for a view to be shown.
   * @param {View} view
   */
  #receive(view) {
    if (this.#isLeft) return;
    const before = this.#latest;
    this.#latest = view;
    // No one is taken from a result that they may be reading, unless they have asked for a rematch.
    const isDone = view.seat === null ? !before : view.rematch.includes(view.seat);
    if (view.next && isDone) return void this.follow();
    if (view.waiting) this.#waitingRoom ??= new WaitingRoom(this.seat, this.chat, view);
    const screen =
      view.waiting && !view.outcome && this.#waitingRoom ? this.#waitingRoom.root : this.#root;
    if (!screen.isConnected) fill(document.body, screen);
    if (!before) greet(this.seat, view);
    this.chat.show(view);
    noteVisit(this.seat.key, view);
    const isCalled = view.seats.length > 1 && mustChoose(view);
    document.title = `${isCalled ? "Your turn · " : ""}${view.title} · cardkit`;
    if (isCalled && before && !mustChoose(before) && isOn("sound")) chime();
    if (screen !== this.#root) return this.#waitingRoom?.show(view);
    if (view.seats.length === 1) this.record ??= new PlayerRecord(this.name, view);
    this.record?.note(view);
    this.advice.follow(view);
    replace(this.#away, awayNotice(this.seat, view));
    this.#hasHadChoice ||=
      view.moves.length > 1 || view.moves.some(({ amount, cards }) => amount || cards);
    this.#isFollowedByCards ||= view.is_patience || view.prompt !== null || hasSeats(view);
    this.playback.add(view);
  }

  /** @param {Frame} frame */
  #show(frame) {
    if (this.#signal.aborted) return;
    const before = this.#shown;
    this.#shown = frame;
    const { classList } = this.#root;
    classList.toggle("shared", frame.seats.length > 1);
    classList.toggle("with-log", this.isLogShown);
    this.board.isRound ||= hasSeats(frame);
    classList.toggle("round", this.board.isRound);
    this.toolbar.show(frame);
    this.#track.show(frame);
    this.talk.show(frame);
    replace(this.#banner, bannerFor(this, frame));
    this.#offerToPlayOut(frame);
    this.board.show(frame);
    // The panel keeps the most height that its words have taken, so that the cards keep theirs.
    const isPassing = [this.#banner, this.#line, this.#away].some((part) => part.hasChildNodes());
    const isSteady = !this.board.isRound && !isPassing;
    if (isSteady) this.#panel.style.minHeight = `${this.#panel.offsetHeight}px`;
    if (isWon(frame) && before && !before.outcome && !frame.stopped) celebrate(this.#root);
  }

  /**
   * A game for one that has never given a choice can play itself out. Most patiences often have
   * only one move, so there it must also point to the pile that is next.
   * @param {Frame} frame
   */
  #offerToPlayOut({ seats, outcome, is_patience, piles, forced_moves }) {
    const isLed = !is_patience || piles.some(({ marked }) => marked);
    const isForced = seats.length === 1 && !this.#hasHadChoice && isLed;
    this.#playOut.hidden = outcome !== null || !(isForced || forced_moves);
    this.#playOut.textContent = forced_moves ? "Stop" : "Play it out";
  }

  #tick() {
    if (this.#latest && this.#line.textContent === "") this.record?.tick(this.#latest);
    this.toolbar.showTime();
  }

  /**
   * @param {boolean} isLost
   * @param {boolean} isChanging
   */
  #showLine(isLost, isChanging) {
    const next = isChanging ? "Your move will be sent when it is back." : "Trying again…";
    const text = isLost ? `The connection is lost. ${next}` : "";
    for (const line of [this.#line, this.#waitingRoom?.line]) {
      if (line && line.textContent !== text) line.textContent = text;
    }
    this.#root.classList.toggle("cut-off", isLost);
  }
}
