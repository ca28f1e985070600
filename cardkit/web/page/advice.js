// Help from a bot or the solver: a hint, a review, and finishing the game.

/** @import { TableScreen } from "./table.js" */
/** @import { Hint, Review, View } from "./types.js" */

import { button, element, fill, openDialog } from "./dom.js";
import { readable, sentence } from "./words.js";

const PREPARING = "Getting the hints ready. This happens only once, and may take a minute…";

export class Advice {
  #progress = element("progress", { ariaLabel: "The review's progress" });
  #isHinting = false;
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

  /** @param {string | undefined} by A bot's name, or "solver". */
  async hint(by) {
    const { seat, talk, chooser } = this.#table;
    const revision = seat.view?.revision;
    if (this.#isHinting) return;
    this.#isHinting = true;
    await this.#table.trying(async () => {
      await this.#ready((text) => talk.say(text));
      if (seat.view?.revision !== revision) return;
      talk.say("Thinking…");
      /** @type {Hint} */
      const { move, text } = await seat.ask("hint", {
        by,
        early: Boolean(seat.view?.early.length),
      });
      if (!seat.view || seat.view.revision !== revision) return;
      talk.say(readable(seat.view, text));
      chooser.showHint(move);
    });
    this.#isHinting = false;
  }

  async finish() {
    const { talk } = this.#table;
    await this.#ready((text) => talk.say(text));
    talk.say("Looking for a win…");
    await this.#table.act("finish");
  }

  async review() {
    const { seat, talk, chooser } = this.#table;
    const waiting = element("p");
    const report = element("div", { role: "status" }, waiting, this.#progress);
    const dialog = openDialog("Review", report);
    try {
      await this.#ready((text) => fill(waiting, text));
      fill(waiting, "The solver is going through your moves…");
      /** @type {Review} */
      const { text, rewind_to: made, move } = await seat.ask("review");
      const rewind = async () => {
        dialog.close();
        await this.#table.act("rewind", { made });
        if (!move || seat.view?.made !== made) return;
        talk.say(readable(seat.view, `Try ${move}.`));
        chooser.showHint(move);
      };
      fill(
        report,
        seat.view && element("p", { className: "rule" }, readable(seat.view, text)),
        made !== null && button(`Go back to before move ${made + 1}`, rewind),
      );
    } catch (error) {
      fill(report, element("p", { className: "problem" }, sentence(error)));
    }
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
