"""Small games for exact odds, and plain calculations to compare with, which use only real cards."""

import copy
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from itertools import permutations
from math import factorial

import attrs
import pytest

from cardkit import Card, Deck, Joker, Outcome, Pile, Suit, Turn, copy_state, parse_cards

FOUR = tuple(parse_cards("AS 2S 2H RJ"))


def worth(card):
    return card if isinstance(card, int) else card.value if isinstance(card, Card) else 5


@attrs.define
class Scripted:
    """Each turn offers one or two functions of the state and the generator."""

    script: tuple
    stock: Deck
    hand: Pile = attrs.Factory(lambda: Pile(seen_by=[0]))
    hole: Pile = attrs.Factory(Pile)
    table: Pile = attrs.Factory(Pile)
    spare: Deck = attrs.Factory(Deck)
    kept: object = ()
    told: object = None
    score: int = 0
    shows_table: bool = False

    player = 0

    def legal_moves(self):
        return ["a", "b", "c"][: len(self.script[0])] if self.script else []

    def apply(self, move, rng):
        action, self.script = self.script[0]["abc".index(move)], self.script[1:]
        action(self, rng)

    def view(self, seat):
        table = self.table.face_up if self.shows_table else self.table.face_up[-1:]
        return self.hand.face_down, table, self.told, len(self.script)

    def outcome(self):
        if self.script:
            return None
        return Outcome(scores=[self.score], winners=[0] * (self.score > 2), payoffs=[self.score])


@attrs.frozen
class Toy:
    """A game that is given as a list of turns. ``setup`` is done in the deal."""

    turns: tuple = attrs.field(
        converter=lambda turns: tuple(t if isinstance(t, tuple) else (t,) for t in turns)
    )
    cards: tuple = attrs.field(default=FOUR, converter=tuple)
    setup: tuple = ()
    shows_table: bool = False

    name = "toy"
    players = 1

    def deck(self):
        return Deck(self.cards)

    def deal(self, deck, rng):
        state = Scripted(self.turns, deck, shows_table=self.shows_table)
        for action in self.setup:
            action(state, rng)
        return state


def nothing(s, rng):
    pass


def draw(s, rng):
    s.stock.deal_to(s.hand, each=min(1, len(s.stock)))


def hide(s, rng):
    s.stock.deal_to(s.hole, each=min(1, len(s.stock)))


def hide_the_bottom(s, rng):
    if s.stock:
        s.hole.add_card_face_down(s.stock.deal_card(bottom=True))


def burn_unseen(s, rng):
    s.stock.deal_to(Pile(), each=min(1, len(s.stock)))


def copy_stock(s, rng):
    s.spare = copy.copy(s.stock)


def turn(s, rng):
    if s.stock:
        s.table.add_card_face_up(s.stock.deal_card())


def keep(s, rng):
    s.kept = (*s.kept, *s.stock.deal_cards(min(1, len(s.stock))))


def keep_a_peek(s, rng):
    s.kept = (*s.kept, *s.stock[:1])


def burn(s, rng):
    s.stock.deal_cards(min(1, len(s.stock)))


def cut(s, rng):
    s.stock.cut(len(s.stock) // 2)


def shuffle(s, rng):
    s.stock.shuffle(rng)


def shuffle_hole(s, rng):
    s.hole.shuffle(rng)


def recycle(s, rng):
    s.stock.put_back(s.table.take_all())
    s.stock.shuffle(rng)


def mulligan(s, rng):
    s.stock.put_back(s.hand.take_all(), bottom=True)
    s.stock.shuffle(rng)


def hide_the_top(s, rng):
    if s.table:
        s.hole.add_card_face_down(s.table.take_top())


def roll(s, rng):
    s.score += rng.randrange(3) - 1


def roll_and_tell(s, rng):
    s.told = rng.randrange(2)


def score_top(s, rng):
    s.score += worth(s.table.top) - 2 if s.table else 0


def score_bottom(s, rng):
    s.score += sum(worth(card) - 2 for card in s.table.face_up[:1])


def score_hole(s, rng):
    s.score += sum(worth(card) - 2 for card in s.hole.face_down[-1:])


def score_next(s, rng):
    s.score += sum(2 - worth(card) for card in s.stock[:1])


def score_kept(s, rng):
    s.score += sum(place * worth(card) for place, card in enumerate(s.kept, 1)) % 4


def score_spare(s, rng):
    s.score += sum(map(worth, s.spare[:1])) + (s.spare == s.stock)


def score_suit(s, rng):
    s.score += any(getattr(card, "suit", None) is Suit.HEARTS for card in s.hole)


def score_a_card(s, rng):
    s.score += FOUR[1] in s.stock


def score_set(s, rng):
    s.score += len({*s.hand, *s.kept, *s.stock[:1]})


def sort_hand(s, rng):
    s.hand.sort()
    s.score += sum(worth(card) for card in s.hand.face_down[:1])


def joker_is(s, rng):
    s.score += 3 * any(card is Joker.RED for card in (*s.hole, *s.kept, *s.table.face_up[:-1]))


def joker_is_next(s, rng):
    if s.stock and s.stock.peek() is Joker.RED:
        s.stock.shuffle(rng)
        s.score += rng.randrange(2) + worth(s.stock.peek())


def swallow(s, rng):
    with suppress(BaseException):
        s.score += s.stock.peek().rank.value


def tell_of_hole(s, rng):
    s.told = any(worth(card) == 2 for card in s.hole)


def show_table(s, rng):
    s.shows_table = not s.shows_table


def same_after_shuffle(s, rng):
    before = s.stock[:1]
    s.stock.shuffle(rng)
    s.score += 2 * (before == s.stock[:1])


def caught(kind, look):
    def rule(s):
        try:
            return look(s)
        except kind:
            return 9

    return rule


RULE = None


def scored(s, rng):
    s.score += RULE(s)


@pytest.fixture
def scoring(monkeypatch):
    """Make a game that hides or keeps cards, and is then scored by a function of its state."""

    def scoring(rule, cards=FOUR, before=(hide, hide, keep)):
        monkeypatch.setitem(globals(), "RULE", rule)
        return Toy([*before, scored], cards)

    return scoring


MOVING = [draw, hide, turn, turn, keep, keep_a_peek, burn, cut, hide_the_top, show_table, nothing]
MOVING += [hide_the_bottom, burn_unseen, copy_stock]
CHANCE = [shuffle, shuffle_hole, recycle, mulligan, roll, roll_and_tell, same_after_shuffle]
LOOKING = [score_top, score_bottom, score_hole, score_next, score_kept, score_set, sort_hand]
LOOKING += [joker_is, joker_is_next, swallow, tell_of_hole, score_spare, score_suit, score_a_card]


class Tape:
    """A generator that gives these values and then zeros, and notes what it was asked."""

    def __init__(self, values):
        self.values, self.stops = list(values), []

    def randrange(self, stop):
        self.values += [0] * (len(self.values) == len(self.stops))
        self.stops.append(stop)
        return self.values[len(self.stops) - 1]


def every_luck(act):
    """Yield what ``act(rng)`` returns for every sequence of random numbers, with its chance."""
    values = []
    while True:
        tape = Tape(values)
        result, chance, values = act(tape), Fraction(1), tape.values
        for stop in tape.stops:
            chance /= stop
        yield chance, result
        while values and values[-1] == tape.stops[len(values) - 1] - 1:
            values.pop()
        if not values:
            return
        values[-1] += 1


def every_deal(game):
    cards = list(game.deck())
    for order in permutations(cards):
        for chance, state in every_luck(lambda rng, order=order: game.deal(Deck(order), rng)):
            yield chance / factorial(len(cards)), state


def after(state, choose):
    def act(rng):
        twin = copy_state(state)
        twin.apply(choose(twin, rng), rng)
        return twin

    return every_luck(act)


def merged(states):
    """Add up the chances of real states that are wholly the same, which saves repeating work."""
    chances, examples = defaultdict(Fraction), {}
    for chance, state in states:
        chances[key := repr(state)] += chance
        examples[key] = state
    return [(chance, examples[key]) for key, chance in chances.items()]


def by_every_order(game, bot):
    """Return the chance of each of seat 0's scores, by playing every order of the deck."""

    def choose(state, rng):
        seat, moves = state.player, state.legal_moves()
        return bot(Turn(seat=seat, view=state.view(seat), moves=moves, rng=rng, sample=None))

    scores, states = defaultdict(Fraction), list(every_deal(game))
    while states:
        going_on = []
        for chance, state in merged(states):
            if state.legal_moves():
                going_on += [(chance * share, twin) for share, twin in after(state, choose)]
            else:
                scores[state.outcome().scores[0]] += chance
        states = going_on
    return dict(scores)


def best_by_every_order(game):
    """Return the best mean payoff, choosing once for each history of views and moves."""

    def value(states):
        total, alike = 0, defaultdict(list)
        for chance, state in merged(states):
            if moves := tuple(state.legal_moves()):
                alike[state.view(0), moves].append((chance, state))
            else:
                total += chance * Fraction(state.outcome().payoffs[0])
        for (_, moves), group in alike.items():
            total += max(
                value([(p * q, t) for p, s in group for q, t in after(s, lambda *_, m=move: m)])
                for move in moves
            )
        return total

    return value(every_deal(game))


def first(turn):
    return turn.moves[0]


def any_move(turn):
    return turn.moves[turn.rng.randrange(len(turn.moves))]


@attrs.define
class RedAndBlackState:
    stock: Deck
    turned: Pile
    shows_all: bool
    total: int = 0
    has_stopped: bool = False

    player = 0

    def legal_moves(self):
        return [] if self.has_stopped or not self.stock else ["stop", "turn"]

    def apply(self, move, rng):
        self.has_stopped = move == "stop"
        if move == "turn":
            self.turned.add_card_face_up(self.stock.deal_card())
            self.total += 1 if self.turned.top == "red" else -1

    def view(self, seat):
        return self.turned.face_up if self.shows_all else (self.total, len(self.stock))

    def outcome(self):
        if not self.legal_moves():
            return Outcome(scores=[self.total], winners=[], payoffs=[self.total])
        return None


@attrs.frozen
class RedAndBlack:
    """Turn cards, at +1 for a red one and -1 for a black one, and stop when you like."""

    each: int = 26
    shows_all: bool = False

    name = "red-and-black"
    players = 1

    def deck(self):
        return Deck(["red", "black"] * self.each)

    def deal(self, deck, rng):
        return RedAndBlackState(deck, Pile(), self.shows_all)
