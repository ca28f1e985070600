// A control that has just appeared under the pointer takes no click. Otherwise the second of two
// quick presses would land on whatever the first one brought there.

const SETTLE_MS = 450;

/**
 * Guard the controls within an element.
 * @param {HTMLElement} root
 * @returns {() => void} Call it whenever the controls may have changed.
 */
export function guardFreshControls(root) {
  let pointer = { x: -1, y: -1 };
  let known = "";
  let freshUntil = 0;
  let timer = 0;
  /** @type {Element | null | undefined} */
  let guarded;

  const under = () => document.elementFromPoint(pointer.x, pointer.y)?.closest("button");
  // A pile's backs are one control, however many are left.
  const nameOf = (/** @type {Element | null | undefined} */ control) =>
    control?.matches(".back") ? "back" : (control?.ariaLabel ?? control?.textContent ?? "");

  function guard() {
    const control = under();
    if (nameOf(control) !== known) freshUntil = performance.now() + SETTLE_MS;
    known = nameOf(control);
    const left = freshUntil - performance.now();
    clearTimeout(timer);
    guarded?.removeAttribute("aria-disabled");
    guarded = left > 0 ? control : null;
    guarded?.setAttribute("aria-disabled", "true");
    if (guarded) timer = setTimeout(guard, left);
  }

  /** @param {PointerEvent} event */
  function follow({ clientX: x, clientY: y }) {
    pointer = { x, y };
    if (under() !== guarded) freshUntil = 0;
    known = nameOf(under());
  }

  root.addEventListener("pointermove", follow, true);
  root.addEventListener("pointerdown", follow, true);
  root.addEventListener(
    "click",
    (event) => {
      if (event.detail === 0 || !guarded?.contains(/** @type {Node} */ (event.target))) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      // Someone who is clicking in a rhythm has still not seen it.
      freshUntil = performance.now() + SETTLE_MS;
    },
    true,
  );

  return guard;
}
