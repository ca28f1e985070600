"""A browser tab, used as a person would use it."""

import json
import time

from playwright.sync_api import expect

from cardkit import parse_card
from serving import PATIENCE

DESKTOP = {"width": 1280, "height": 760}
PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 740, "height": 360}

# Finds a point of an element that nothing covers, as a person's eye would.
_UNCOVERED_POINT = """node => {
  const box = node.getBoundingClientRect();
  for (let y = box.top + 4; y < box.bottom; y += 4)
    for (let x = box.left + 6; x < box.right; x += 4)
      if (node.contains(document.elementFromPoint(x, y))) return [x, y];
  throw new Error(`${node.ariaLabel} cannot be seen`);
}"""

_FOUR_FRAMES = """async () => {
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
}"""

_DRAWN = """async () => {
  await new Promise(requestAnimationFrame);
  return document.querySelector(".board:not(.moment)")?.dataset.revision;
}"""


def overlap(one, other):
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


class Tab:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.view = None  # the last that the server sent
        self.status = page.locator(".status")
        self.news = page.get_by_role("log").locator("li")
        self.line = page.locator(".line")
        self.banner = page.locator(".banner")
        self._socket = None  # the newest; one to an earlier table may still bring its bots' moves
        page.on("websocket", self._listen)

    def _listen(self, socket):
        def receive(text):
            if socket is self._socket and "beat" not in (message := json.loads(text)):
                self.view = message

        self._socket = socket
        socket.on("framereceived", receive)

    def sit(self, key):
        self.view = self._socket = None
        self.page.goto(f"{self.site.url}#seat/{key}")
        if "error" not in self.until(lambda view: True):
            expect(self.page.locator("[data-revision]")).to_be_attached()
        return self

    def start(self, *args, **fields):
        """Set a table up, and sit in the first person's seat."""
        return self.sit(next(filter(None, self.site.keys(*args, **fields))))

    def until(self, is_wanted):
        """Wait for such a view, and for the page to draw it."""
        deadline = time.monotonic() + 2 * PATIENCE
        while time.monotonic() < deadline:
            if self.view and is_wanted(self.view):
                self.page.evaluate("new Promise(requestAnimationFrame)")
                return self.view
            self.page.wait_for_timeout(10)
        raise AssertionError(f"the view is still {self.view}")

    def settle(self):
        """Go on from any moments, until the page shows the latest view, and return that view."""
        for _ in range(3000):
            if self.button("Continue").count():
                self.button("Continue").click()
            if self.page.evaluate(_DRAWN) == str(self.view["revision"]):
                return self.view
        raise AssertionError(f"the page never shows {self.view}")

    def resize(self, size):
        self.page.set_viewport_size(size)
        self.calm()

    def calm(self):
        """Wait while the board follows the size of the window, and then that of the panel."""
        self.page.evaluate(_FOUR_FRAMES)

    def point_of(self, piece):
        self.calm()
        return piece.evaluate(_UNCOVERED_POINT)

    def plate(self, name):
        return self.page.locator(".plate").filter(has=self.page.get_by_text(name, exact=True))

    def until_made(self, made):
        return self.until(lambda view: view["made"] == made)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def card(self, text):
        return self.button(f"{parse_card(text):name}")

    def piece(self, wanted):
        """Return the card, or the top of the pile, that has an id in the view."""
        return self.page.locator(f"button[data-id={wanted}], button[data-id^={wanted}c]").last

    def click(self, piece):
        expect(piece).to_be_enabled()  # which one that has just come under the pointer is not
        self.page.mouse.click(*self.point_of(piece))

    def lift(self, piece, onto):
        self.page.mouse.move(*self.point_of(piece))
        self.page.mouse.down()
        self.page.mouse.move(*onto.evaluate(_UNCOVERED_POINT), steps=2)

    def drag(self, piece, onto):
        self.lift(piece, onto)
        self.page.mouse.up()

    def touch_drag(self, piece, onto):
        """Drag with a finger, in a tab that has touch."""
        touch = self.page.context.new_cdp_session(self.page)
        (x, y), (to_x, to_y) = self.point_of(piece), self.point_of(onto)
        path = [{"x": x + (to_x - x) * at / 4, "y": y + (to_y - y) * at / 4} for at in range(5)]
        for kind, points in ("Start", path[:1]), *(("Move", [at]) for at in path[1:]), ("End", []):
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def make(self, move):
        """Make one of the view's moves with the mouse, and wait for the server to take it."""
        before = self.settle()
        choice = self.page.locator(f"footer button[value={json.dumps(move['text'])}]")
        if "amount" in move:
            self.page.locator(f"footer form button[value={move['amount']['word']}]").click()
        elif "cards" in move:
            for text in move["text"].split()[1:]:
                held = [card for pile in before["piles"] for card in pile["cards"]]
                ids = [
                    c["id"] for c in held if c["text"] == text and c["id"] in move["cards"]["ids"]
                ]
                lowered = ", ".join(f"[data-id={each}]:not(.raised)" for each in ids)
                self.click(self.page.locator(lowered).first)
            self.page.locator(".choices .primary:enabled").first.click()
        elif move["source"] is None:
            if not choice.count():  # there are so many that they are gathered by player
                self.page.locator(f".plate[data-seat='{move['seat']}']").click()
            choice.click()
        else:
            self.click(self.piece(move["source"]))
            if self.page.locator(".selected").count():
                choice.click()
        self.until(lambda view: view["revision"] > before["revision"] or view["chosen"])

    def click_in_rhythm(self, piece, times, seconds):
        """Click one spot again and again, counting the clicks as a real mouse does."""
        self.page.mouse.move(*self.point_of(piece))
        for count in range(1, times + 1):
            self.page.mouse.down(click_count=count), self.page.mouse.up(click_count=count)
            self.page.wait_for_timeout(1000 * seconds)

    def menu(self, item):
        self.button("Menu").click()
        self.page.get_by_role("dialog").get_by_text(item).click()

    def check_fits(self):
        """Check that nothing scrolls sideways, and that the whole table is in sight."""
        self.calm()
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        outside = self.page.evaluate("""() => {
          const board = document.querySelector(".board")?.getBoundingClientRect();
          return [...document.querySelectorAll(".pile > *, .felt .plate > *")].filter((node) => {
            const { left, right, top, bottom } = node.getBoundingClientRect();
            return left < 0 || right > board.right || top < board.top || bottom > board.bottom + 1;
          }).map((node) => node.ariaLabel ?? node.textContent);
        }""")
        assert outside == []
        cut = self.page.locator(".felt .label").evaluate_all("""all => all
          .filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.textContent)""")
        assert cut == []

    def expect_last_news(self, text):
        expect(self.news.last).to_contain_text(text)
