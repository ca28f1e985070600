// Help from a bot or the solver: a hint, a review, and finishing the game.

/** @import { TableScreen } from "./table.js" */
/** @import { Hint, Review, View } from "./types.js" */

import { button, element, fill, openDialog } from "./dom.js";
import { sentence } from "./words.js";

const PREPARING = "Getting the hints ready. This happens only once, and may take a minute…";
const SLOW_HINT = "Still thinking. A game’s first hint can take a minute…";
const SLOW_HINT_MS = 4000;

export class Advice {
  #progress = element("progress", { ariaLabel: "The review's progress" });
  #requests = 0;
  /** @type {Promise<unknown> | undefined} The server works on one hint for a table at a time. */
  #asking;
  /** @type {{position: string, move: string} | undefined} The better move that a review found. */
  #reviewed;
  #table;

  /** @param {TableScreen} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {View} view */
  follow({ progress }) {
    if (progress === null) this.#progress.removeAttribute("value");
    else this.#progress.value = progress;
  }

  /**
   * Show a hint, unless the player has moved or asked again by the time that it comes.
   * @param {string} [by] A bot's name, or "solver". The usual source sees no hidden card.
   */
  async hint(by) {
    const { seat, talk, chooser } = this.#table;
    const [request, view] = [++this.#requests, seat.view];
    if (!view || (!by && this.#repeatReview(view))) return;
    const isWanted = () => request === this.#requests && seat.view?.revision === view.revision;
    await this.#table.trying(async () => {
      await this.#ready((text) => talk.say(text));
      if (isWanted()) talk.say("Thinking…");
      await this.#asking;
      if (!isWanted()) return;
      const answer = seat.ask("hint", { by: by ?? view.hints[0], early: view.early.length > 0 });
      const slow = setTimeout(() => isWanted() && talk.say(SLOW_HINT), SLOW_HINT_MS);
      this.#asking = answer.catch(() => {}).then(() => clearTimeout(slow));
      /** @type {Hint} */
      const { move, text } = await answer;
      if (!isWanted()) return;
      talk.say(text);
      chooser.showHint(move);
    });
  }

  async finish() {
    const { talk } = this.#table;
    await this.#ready((text) => talk.say(text));
    talk.say("Looking for a win…");
    await this.#table.act("finish");
  }

  async review() {
    const { seat } = this.#table;
    const waiting = element("p");
    const report = element("div", { role: "status" }, waiting, this.#progress);
    const dialog = openDialog("Review", report);
    try {
      await this.#ready((text) => fill(waiting, text));
      fill(waiting, "The solver is going through your moves…");
      await this.#asking;
      /** @type {Review} */
      const { text, rewind_to: made, move } = await seat.ask("review");
      const rewind = async () => {
        dialog.close();
        await this.#table.act("rewind", { made });
        if (!move || seat.view?.made !== made) return;
        this.#reviewed = { position: positionIn(seat.view), move };
        this.#repeatReview(seat.view);
      };
      fill(
        report,
        element("p", { className: "rule" }, text),
        made !== null && button(`Go back to before move ${made + 1}`, rewind),
      );
    } catch (error) {
      fill(report, element("p", { className: "problem" }, sentence(error)));
    }
  }

  /**
   * Advise the move that a review found, if this is the position for it, and return whether it is.
   * @param {View} view
   */
  #repeatReview(view) {
    const { talk, chooser } = this.#table;
    if (this.#reviewed?.position !== positionIn(view)) return false;
    const { move } = this.#reviewed;
    talk.say(`Try ${view.moves.find(({ text }) => text === move)?.label ?? move}.`);
    chooser.showHint(move);
    return true;
  }

  /**
   * Wait for the server to compile its solver, if it is doing so, and say why.
   * @param {(text: string) => void} say
   */
  async #ready(say) {
    const { seat } = this.#table;
    if (seat.view?.compiling) say(PREPARING);
    await seat.until(({ compiling }) => !compiling);
  }
}

/** @param {View} view */
function positionIn({ made, piles }) {
  return JSON.stringify([made, piles]);
}
