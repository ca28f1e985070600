// Builds elements. Strings always become text nodes, so no one's text is ever read as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/**
 * Replace an element's children, leaving out the blank ones.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * Put something in its place. If its words have not changed the old one stays, so that it is not
 * read out again. A button that is still there keeps the focus.
 * @param {HTMLElement} place
 * @param {HTMLElement | undefined} child
 */
export function replace(place, child) {
  if ((child?.textContent ?? "") === place.textContent) return;
  const focused = place.querySelector("button:focus")?.textContent;
  fill(place, child);
  const buttons = [...place.querySelectorAll("button")];
  buttons.find(({ textContent }) => textContent === focused)?.focus();
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {string} text
 * @param {() => unknown} action
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(text, action, properties = {}) {
  return element("button", { type: "button", onclick: () => action(), ...properties }, text);
}

/**
 * Show a dialog over the page, and return it. It is removed once it is closed.
 * @param {string} title
 * @param {Child[]} children
 */
export function openDialog(title, ...children) {
  const close = button("Close", () => dialog.close(), { className: "quiet" });
  const heading = element("header", {}, element("h2", {}, title), close);
  const dialog = element("dialog", { ariaLabel: title }, heading, ...children);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Ask before doing something that cannot be taken back.
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb What the button that agrees says.
 * @param {() => unknown} action
 */
export function askFirst(question, consequence, verb, action) {
  const agree = () => {
    dialog.close();
    action();
  };
  const buttons = [
    button("Cancel", () => dialog.close()),
    button(verb, agree, { className: "primary" }),
  ];
  const dialog = openDialog(
    question,
    element("p", {}, consequence),
    element("div", { className: "buttons" }, ...buttons),
  );
}
