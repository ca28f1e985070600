// The table's chat: its messages, a box to write one, and a line that shows the latest.

/** @import { Seat } from "./seat.js" */
/** @import { ChatLine, View } from "./types.js" */

import { button, element, fill, openDialog } from "./dom.js";
import { sentence } from "./words.js";

export class Chat {
  /** The latest message, which opens the chat. It lies above the table, and covers nothing. */
  latest = button("", () => this.open(), { className: "latest-chat quiet", hidden: true });
  #lines = element("ol");
  #box = element("input", { ariaLabel: "Your message", placeholder: "Say something" });
  #form = element("form", { className: "one-line" }, this.#box, element("button", {}, "Send"));
  #problem = element("p", { className: "problem", role: "alert" });
  #log = element("div", { className: "messages", role: "log", ariaLabel: "Chat" }, this.#lines);
  root = element("section", { className: "chat" }, this.#log, this.#form, this.#problem);
  #seat;

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
    this.#box.autocomplete = "off";
    this.latest.ariaLive = "polite";
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
  }

  /** @param {View} view */
  show({ chat, seat, limits }) {
    this.#box.maxLength = limits.chat;
    this.#form.hidden = seat === null;
    // The messages that are already shown stay, so that a screen reader says only the new ones.
    const shown = [...this.#lines.querySelectorAll("li")];
    const idOf = (/** @type {ChatLine} */ { id, name }) => `${name} ${id}`;
    const fresh = chat.filter((line) => !shown.some((item) => item.dataset.id === idOf(line)));
    for (const line of fresh) {
      const item = element("li", {}, ...said(line));
      item.dataset.id = idOf(line);
      this.#lines.append(item);
    }
    const last = fresh.at(-1);
    if (!last) return;
    fill(this.latest, ...said(last));
    this.latest.hidden = false;
    this.latest.classList.toggle("unread", last.seat !== seat && !this.root.isConnected);
  }

  open() {
    this.latest.classList.remove("unread");
    openDialog("Chat", this.root);
    this.#box.focus();
  }

  async #send() {
    const text = this.#box.value.trim();
    if (!text) return;
    this.#box.value = "";
    fill(this.#problem);
    try {
      await this.#seat.ask("chat", { text });
    } catch (error) {
      this.#box.value ||= text;
      fill(this.#problem, sentence(error));
    }
  }
}

/** @param {ChatLine} line */
function said({ name, text }) {
  return [element("bdi", { className: "speaker" }, name), " ", element("bdi", {}, text)];
}
