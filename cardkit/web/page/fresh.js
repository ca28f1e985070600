// A button that has just appeared under the pointer takes no click. Otherwise a press that was
// meant for the button before it would land on one that the player has not seen.

const SETTLE_MS = 300; // less than it takes to see a button and press it

/**
 * Guard the buttons within an element.
 * @param {HTMLElement} root
 * @returns {() => void} Call it whenever the buttons may have changed.
 */
export function guardFreshButtons(root) {
  let pointer = { x: -1, y: -1 };
  let known = "";
  let freshUntil = 0;
  let timer = 0;
  /** @type {Element | undefined} */
  let guarded;

  function under() {
    const found = document.elementFromPoint(pointer.x, pointer.y)?.closest("button");
    return found && root.contains(found) ? found : undefined;
  }

  function guard() {
    const button = under();
    const name = button?.textContent ?? "";
    if (name !== known) freshUntil = performance.now() + SETTLE_MS;
    known = name;
    const left = freshUntil - performance.now();
    clearTimeout(timer);
    guarded?.removeAttribute("aria-disabled");
    guarded = left > 0 ? button : undefined;
    guarded?.setAttribute("aria-disabled", "true");
    if (guarded) timer = setTimeout(guard, left);
  }

  /** @param {PointerEvent} event */
  function follow({ clientX: x, clientY: y }) {
    pointer = { x, y };
    if (under() !== guarded) freshUntil = 0;
    known = under()?.textContent ?? "";
  }

  // The pointer is followed all over the table, since a button may appear where a card was.
  const table = root.parentElement ?? root;
  table.addEventListener("pointermove", follow, true);
  table.addEventListener("pointerdown", follow, true);
  root.addEventListener(
    "click",
    (event) => {
      if (event.detail === 0 || !guarded?.contains(/** @type {Node} */ (event.target))) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );

  return guard;
}
