"""Spider, Yukon and their relatives, against a second statement of the rules on plain lists."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardkit import BoardError, Deck, OptionError, Session, load_game, ms_deal, simulate
from cardkit.patience import Rules
from cardkit.testing import check_game
from family import MORE, described, moves, small_position, wide_descriptions

RANKS = "A23456789TJQK"
RELATIVES = {
    "russian": Rules(
        columns=[1, *range(6, 12)],
        face_down=range(7),
        build="same-suit",
        runs="any-cards",
        spaces="king",
    ),
    "josephine": Rules(
        decks=2, columns=[4] * 10, build="same-suit", runs="whole", stock=64, draw=1, redeals=0
    ),
    "easthaven": Rules(
        columns=[3] * 7, face_down=[2] * 7, runs="whole", stock=31, deal_onto="columns"
    ),
}
GAMES = MORE | {name: described(rules) for name, rules in RELATIVES.items()}


def value(card):
    return RANKS.index(card[0]) + 1


class Plain:
    """A position as lists of text. It finds its moves by trying every run on every place."""

    def __init__(self, state):
        self.rules = state.rules
        self.down = {n: [*map(str, c.face_down)] for n, c in enumerate(state.columns, 1)}
        self.up = {n: [*map(str, c.face_up)] for n, c in enumerate(state.columns, 1)}
        self.cells = sorted(str(card) for cell in state.cells for card in cell)
        self.done = sorted(str(card) for pile in state.foundations for card in pile)
        self.reserve, self.waste = [*map(str, state.reserve)], [*map(str, state.waste)]
        self.stock = [*map(str, state.stock)]

    def fits(self, card, below):
        same_colour = (card[1] in "DH") == (below[1] in "DH")
        suits = {"any-suit": True, "same-suit": card[1] == below[1]}
        return value(card) + 1 == value(below) and suits.get(self.rules.build, not same_colour)

    def lifts(self, run, spaces):
        pairs = [*zip(run[1:], run, strict=False)]
        built = all(self.fits(*pair) for pair in pairs)
        room = 1 + self.rules.cells - len(self.cells)
        return {
            "any-cards": True,
            "whole": built,
            "one-suit": built and len({card[1] for card in run}) == 1,
            "card-by-card": built
            and len(run) <= room * 2 ** (spaces * (self.rules.spaces == "any")),
        }[self.rules.runs]

    def open_ends(self, card):
        """Count the foundations that end in this card."""
        after = RANKS[value(card) :][:1] + card[1]
        return self.done.count(card) - self.done.count(after)

    def goes_up(self, run):
        card = run[0]
        if self.rules.goes_up == "whole-suits":
            return run == [rank + card[1] for rank in RANKS[::-1]]
        return len(run) == 1 and (
            card[0] == "A" or self.open_ends(RANKS[value(card) - 2] + card[1])
        )

    def runs(self):
        for n, cards in self.up.items():
            yield from ((n, cards[i:]) for i, c in enumerate(cards) if c not in cards[i + 1 :])
        yield from (("waste", [card]) for card in self.waste[-1:])
        yield from (("cell", [card]) for card in self.cells)
        yield from (("reserve", [card]) for card in self.reserve)
        if self.rules.worry_back:
            yield from (("foundation", [card]) for card in self.done if self.open_ends(card))

    def card_moves(self):
        """Return each move's text, with its source, its cards and its target."""
        rules, found = self.rules, {}
        numbered = (rules.decks, rules.suits, rules.deal_onto) != (1, 4, "waste")
        spaces = sum(not cards for cards in self.up.values())
        for source, run in self.runs():
            targets = []
            if source != "foundation" and self.goes_up(run):
                targets.append(("foundation", "foundation"))
            if (
                len(run) == 1
                and len(self.cells) < rules.cells
                and source not in ("cell", "foundation")
            ):
                targets.append(("cell", "cell"))
            is_whole = run == self.up.get(source) and not self.down[source]
            takes = rules.spaces == "any" or (rules.spaces == "king" and run[0][0] == "K")
            takes &= not is_whole or (rules.deal_onto != "waste" and bool(self.stock))
            for n, cards in self.up.items():
                if (
                    cards
                    and n != source
                    and self.fits(run[0], cards[-1])
                    and self.lifts(run, spaces)
                ):
                    targets.append((n, cards[-1]))
                if not cards and takes and self.lifts(run, spaces - 1):
                    targets.append((n, "space"))
            for to, word in targets:
                text = f"{run[0]} from {source} to {to}" if numbered else f"{run[0]} to {word}"
                found.setdefault(text, (source, run, to))
        return found

    def can_deal(self):
        cards = sum(map(len, [*self.up.values(), *self.down.values()]))
        is_blocked = not all(self.up.values()) and cards >= len(self.up)
        onto = self.rules.deal_onto
        return bool(self.stock) and (onto == "columns" or (onto != "waste" and not is_blocked))

    def play(self, text):
        if text in ("deal", "draw"):
            for pile in self.up.values() if text == "deal" else [self.waste] * self.rules.draw:
                pile += [self.stock.pop()] if self.stock else []
        elif text == "redeal":
            self.stock, self.waste = self.waste[::-1], []
        else:
            source, run, to = self.card_moves()[text]
            piles = {"cell": self.cells, "foundation": self.done, "reserve": self.reserve}
            if source in piles:
                piles[source].remove(run[0])
            else:
                del self.up.get(source, self.waste)[-len(run) :]
            (piles | self.up)[to].extend(run)
            if self.down.get(source) and not self.up[source]:
                self.up[source].append(self.down[source].pop())
            self.cells.sort()
            self.done.sort()


def follow(session, bot, length):
    """Play on, and require the same moves and the same positions from both statements."""
    plain = Plain(session.state)
    for _ in range(length):
        legal = [*map(str, session.legal_moves())]
        assert sorted({*plain.card_moves(), *["deal"] * plain.can_deal()}) == sorted(
            move for move in legal if move not in ("draw", "redeal")
        ) or (len(plain.done) == 52 * plain.rules.decks and not legal)
        if not legal:
            assert session.outcome().scores == (52 * plain.rules.decks - len(plain.done),)
            return
        plain.play(str(session.play_bot(bot)))
        assert vars(Plain(session.state)) == vars(plain)


@pytest.mark.parametrize("name", GAMES)
def test_each_game_agrees_with_the_plain_rules(name):
    follow(Session(GAMES[name], seed=2), "greedy", 120)


@settings(max_examples=120)
@given(wide_descriptions(), st.integers(0, 10**6))
def test_any_description_agrees_with_the_plain_rules(rules, seed):
    game = described(rules)
    session = Session(game, board=small_position(rules, seed), seed=seed)
    assert moves(session) <= {*map(str, game.all_possible_moves())}
    follow(session, "random", 20)
    board = session.state.as_board()
    assert Session(game, board=board).view() == session.view()


@pytest.mark.parametrize(
    ("name", "sizes", "hidden", "stock", "first_moves"),
    [
        ("spider-4-suits", "6 6 6 6 5 5 5 5 5 5", "5 5 5 5 4 4 4 4 4 4", 50, " from "),
        ("spiderette", "1 2 3 4 5 6 7", "0 1 2 3 4 5 6", 24, " from "),
        ("simple-simon", "8 8 8 7 6 5 4 3 2 1", "0 0 0 0 0 0 0 0 0 0", 0, " to "),
        ("scorpion", "7 7 7 7 7 7 7", "3 3 3 3 0 0 0", 3, " from "),
        ("yukon", "1 6 7 8 9 10 11", "0 1 2 3 4 5 6", 0, " to "),
        ("forty-thieves", "4 4 4 4 4 4 4 4 4 4", "0 0 0 0 0 0 0 0 0 0", 64, " from "),
    ],
)
def test_each_game_is_dealt_as_its_rules_say(name, sizes, hidden, stock, first_moves):
    session = Session(MORE[name], seed=1)
    assert " ".join(str(len(column)) for column in session.state.columns) == sizes
    assert " ".join(map(str, session.view().face_down)) == hidden
    assert session.view().in_stock == stock
    assert str(session.legal_moves()[0])[2:].startswith(first_moves)


def test_spiders_decks():
    def suits(count):
        return "".join(str(card.suit) for card in load_game("spider", suits=count).deck()[::13])

    assert [suits(1), suits(2), suits(4)] == ["SSSSSSSS", "HSHSHSHS", "CDHSCDHS"]
    assert load_game("forty-thieves").deck() == Deck.standard(copies=2)


def spider_ending(columns, talon):
    lines = [*columns, *[":"] * (10 - len(columns)), f"Talon: {talon}", "Foundations:" + " KS" * 7]
    return Session(load_game("spider"), board="\n".join(lines))


def test_a_row_waits_for_the_spaces_to_be_filled_unless_too_few_cards_are_left():
    assert "deal" not in moves(spider_ending(["KS QS JS TS 9S 8S 7S 6S 5S 4S"], "3S 2S AS"))
    session = spider_ending(["KS QS JS TS 9S 8S 7S 6S 5S"], "4S 3S 2S AS")
    assert {"deal", "KS from 1 to 2", "KS from 1 to 10"} <= moves(session)
    for move in "5S from 1 to 2", "5S from 2 to 1", "deal":
        session.play(move)
    assert session.view().moves_to_stall == 300
    assert "KS from 1 to 10" not in moves(session)
    for move in "3S from 2 to 1", "2S from 3 to 1", "AS from 4 to 1", "KS from 1 to foundation":
        session.play(move)
    assert session.outcome().winners == {0}


def test_a_board_cannot_have_part_of_a_suit_up_where_whole_suits_go_up():
    board = Session(MORE["simple-simon"], deck=ms_deal(1)).state.as_board().replace("AS", "")
    with pytest.raises(BoardError, match=r"line 1: only whole suits go up"):
        Session(MORE["simple-simon"], board=f"Foundations: S-A\n{board}")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"decks": 2}, "104 cards must be dealt"),
        ({"decks": 3}, "decks must be a whole number from 1 to 2"),
        ({"suits": 3}, "suits must be 1, 2 or 4"),
        ({"suits": 1}, "cannot be built in alternate colours"),
        ({"runs": "one-suit"}, "cannot be built in alternate colours"),
        ({"goes_up": "whole-suits"}, "cannot be built in alternate colours"),
        ({"goes_up": "whole-suits", "build": "any-suit", "worry_back": True}, "only whole suits"),
        ({"goes_up": "whole-suits", "build": "any-suit", "aces_up": True}, "only whole suits"),
        ({"deal_onto": "columns"}, "there is no stock"),
        ({"deal_onto": "columns", "columns": [50], "stock": 2, "redeals": 1}, "no waste"),
        ({"deal_onto": "rows"}, "'filled-columns'"),
    ],
)
def test_a_combination_that_cannot_be_played_is_refused_with_the_reason(fields, reason):
    with pytest.raises(OptionError, match=reason):
        Rules(**{"columns": [13] * 4} | fields)


@pytest.mark.long
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [name for name in MORE if "suits" not in name])
def test_every_game_passes_every_check(name):
    assert check_game(MORE[name], 1) is None


@pytest.mark.long
@pytest.mark.parametrize(("name", "least"), [("spider", 0.55), ("yukon", 0.1)])
def test_greedy_wins_its_share(name, least):
    assert simulate(MORE[name], 100, seed=1, bots="greedy", workers=1).win_rates[0].value >= least
