"""For each condition of each pruning rule, a position that is solved wrongly without it."""

import pytest

from brute_force import brute_force, verdict_of
from cardkit import Session, solve
from cardkit._solve.limits import Limits
from cardkit._solve.verdicts import search
from cardkit.patience import Rules
from cardkit.patience._solvers.bitmask.depth_first import DepthFirst
from cardkit.patience._solvers.bitmask.encoding import encode
from family import described

KINGS, NO_SPACES, WHOLE = {"spaces": "king"}, {"spaces": "none"}, {"runs": "whole"}
WORRY, OPEN = {"worry_back": True}, {"stock": 9, "draw": 1}

# The rules, the foundations, and the other lines of the board.
WINS = {
    "a safe card needs its twin's suit within three": (
        KINGS | WHOLE | WORRY, "C-Q D-T H-J S-7", "KC KH JS QD KS QS KD / JD QH / 8S TS 9S"),
    "both children up is not enough if they can be worried back": (
        KINGS | WORRY, "C-8 D-K H-Q S-K", ": / KH KC TC / QC 9C JC"),
    "a safe card needs both suits of the other colour within two": (
        KINGS, "C-K D-K H-Q S-9", "KH / JS KS QS / TS"),
    "building in any suit, a safe card needs every suit within two": (
        KINGS | {"build": "any-suit"}, "C-8 D-9 H-8 S-T",
        "JS QH KD TH QS KS / JD QC 9C JC / JH 9H KH KC TD TC QD"),
    "a card that is not safe may be worried back": (
        KINGS | WORRY, "C-K D-K H-T S-K", ": / KH / JH QH"),
    "drawing three, a safe card may have to stay in the talon": (
        KINGS | {"stock": 9}, "C-T D-Q H-T S-J",
        "Talon: QC KD QS / Waste: KH KC / KS JC JH QH / :"),
    "with no redeal, a safe card may have to stay in the talon": (
        KINGS | {"stock": 9, "draw": 1, "redeals": 0}, "C-K D-T H-Q S-T",
        "Talon: QS KS JS KD KH / : / JD QD"),
    "a safe card may have to stay on the waste": (
        NO_SPACES | {"stock": 9, "draw": 2}, "C-Q D-K H-K S-T", "Talon: QS KC KS JS / :"),
    "the size of the waste matters": (
        NO_SPACES | {"stock": 9, "draw": 2}, "C-K D-Q H-J S-K", "Talon: QH KD KH / :"),
    "a run is shifted to let a card go up": (
        KINGS | WHOLE, "C-T D-Q H-Q S-T", "JS KH QS / QC KS / JC KC KD"),
    "a run is split to let a card go up": (
        NO_SPACES | WHOLE, "C-T D-9 H-Q S-K", "KC JC KD / KH JD QC / QD TD"),
    "a run is shifted to let a card into a cell": (
        NO_SPACES | WHOLE | {"cells": 1}, "C-T D-K H-7 S-J",
        "8H TH QC QH JC / QS KH JH KS / KC 9H"),
    "with a cell, a run may be split for no card to go up": (
        KINGS | WHOLE | {"cells": 1}, "C-8 D-9 H-K S-T", "KD TD QD QS 9C JD TC / KS JS KC JC QC"),
    "moving a card at a time, a built card may change parents": (
        NO_SPACES, "C-T D-9 H-Q S-K", "KC JC KD / KH JD QC / QD TD"),
    "moving a card at a time, a run may be split for no card to go up": (
        {}, "C-J D-9 H-Q S-7", "QS QC KD JD JS KS / TD KC 9S 8S QD / KH TS"),
    "moving a card at a time, it matters which rival a card lies on": (
        KINGS | {"build": "any-suit"}, "C-K D-T H-Q S-T", "KH QS / QD JS KD JD KS / :"),
    "a card that is not built on its neighbour splits no run": (
        WHOLE, "C-K D-K H-Q S-T", "KH / JS KS QS / :"),
    "a position is searched again if other cards of the talon can now be reached": (
        NO_SPACES | {"stock": 9}, "C-Q D-K H-Q S-9", "Talon: KH KS JS / Waste: KC QS TS / :"),
    "any move may follow a card from an open talon to a foundation": (
        NO_SPACES | WORRY | OPEN, "C-J D-Q H-8 S-T",
        "Talon: KH TH QC QS JH / Waste: KD KS QH / 9H JS KC"),
    "a card from an open talon may be put down to free its rival": (
        KINGS | WHOLE | WORRY | OPEN, "C-9 D-T H-7 S-T",
        "Talon: 9H TC QS / Waste: QH / JH QC KH 8H KS / KD / JC KC JD TH JS QD"),
    "moving a card at a time, a talon card may be needed although its rival is free": (
        NO_SPACES | OPEN, "C-K D-8 H-T S-9", "Talon: QD JS JD QS KD / QH / JH TD / KS / TS 9D KH"),
    "a card from an open talon may be put down to let its rival into a cell": (
        NO_SPACES | WHOLE | OPEN | {"cells": 1}, "C-K D-8 H-T S-9",
        "Talon: QD JD QS / JH QH JS TD / KS / TS 9D KD KH"),
}  # fmt: skip
LOSSES = {
    "with no redeal, a full waste is not a fresh stock": (
        NO_SPACES | {"stock": 9, "draw": 1, "redeals": 0}, "C-K D-K H-K S-J", "Waste: QS KS / :"),
    "where redeals are limited, the size of the waste says when one is used up": (
        NO_SPACES | OPEN | {"redeals": 1}, "C-K D-K H-K S-9", "Waste: JS KS TS QS / :"),
}  # fmt: skip


@pytest.mark.parametrize("name", WINS | LOSSES)
def test_every_search_agrees_with_brute_force(name):
    options, foundations, lines = (WINS | LOSSES)[name]
    lines = lines.split(" / ")
    spaces = sum(not line.startswith(("Talon", "Waste")) for line in lines) - 1
    rules = Rules(columns=[52 - options.get("stock", 0)] + [0] * spaces, **options)
    session = Session(described(rules), board="\n".join([f"Foundations: {foundations}", *lines]))
    verdicts = [
        brute_force(session.state, 20_000),
        solve(session).verdict,
        search(session.state, Limits(20_000)).verdict,
        verdict_of(DepthFirst(*encode(session.state), 20_000)),
    ]
    assert verdicts == ["solvable" if name in WINS else "unsolvable"] * 4


def test_the_general_search_tells_apart_positions_with_different_redeals_left():
    game = described(Rules(columns=[43], stock=9, draw=1, redeals=1, spaces="none"))
    board = "Foundations: C-K D-K H-K S-J\nWaste: QS KS\n:\nRedeals: "
    lost, won = (game.state_from_board(board + left) for left in "01")
    assert lost.stand_in().key() != won.stand_in().key()
    assert [brute_force(lost), brute_force(won)] == ["unsolvable", "solvable"]
