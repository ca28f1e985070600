"""Random small questions that mix every call, against a count over every order of the deck."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import pytest

from cardkit.odds import _known, chances


class PlainHand:
    def __init__(self, cards):
        self.cards = cards

    def __getitem__(self, kind):
        return self.cards.count(kind)

    def __contains__(self, kind):
        return kind in self.cards

    def __add__(self, other):
        return PlainHand(self.cards + getattr(other, "cards", other))

    def __sub__(self, other):
        return PlainHand([*(Counter(self.cards) - Counter(other)).elements()])

    def count(self, test):
        return len([*filter(test, self.cards)])

    def sum(self, value):
        return sum(map(value, self.cards))

    def pattern(self, by):
        return tuple(sorted(Counter(map(by, self.cards)).values(), reverse=True))

    def sorted(self):
        return sorted(self.cards)

    def items(self):
        return Counter(self.cards).items()

    def values(self):
        return Counter(self.cards).values()


class PlainShoe:
    """Real cards, in layers from the top down. The cards within one layer are shuffled."""

    def __init__(self, order, pick):
        self.layers, self.pick = [[card] for card in order], pick

    def __len__(self):
        return sum(map(len, self.layers))

    def choice(self, options):
        return options[self.pick(len(options))]

    def deal(self, count):
        tops = (next(filter(None, self.layers)) for _ in range(count))
        return [top.pop(self.pick(len(top))) for top in tops]

    def draw(self, count):
        return PlainHand(self.deal(count))

    def put_back(self, cards):
        self.layers = [[*itertools.chain(*self.layers), *getattr(cards, "cards", cards)]]

    def put_on_bottom(self, cards):
        self.layers += [[*cards.cards]] if isinstance(cards, PlainHand) else [[c] for c in cards]

    def attempt(self, question, *arguments):
        before = [*itertools.chain(*self.layers)]
        answer = question(self, *arguments)
        self.layers = [before]
        return answer


class Picks:
    """Repeats some picks, then takes the first option and notes each other one as still to try."""

    def __init__(self, picks):
        self.picks, self.made, self.others, self.out_of = picks, [], [], 1

    def __call__(self, options):
        self.out_of *= options
        if len(self.made) == len(self.picks):
            self.others += [[*self.picks, other] for other in range(1, options)]
            self.picks = [*self.picks, 0]
        self.made.append(self.picks[len(self.made)])
        return self.made[-1]


def over_every_order(cards, question, most):
    """Return the chances, or None if that takes more than so many deals."""
    found, orders = Counter(), Counter(itertools.permutations(cards))
    todo = [(order, []) for order in orders]
    for _ in range(most):
        order, picks = todo.pop()
        answer = question(PlainShoe(order, pick := Picks(picks)))
        found[answer] += Fraction(orders[order], orders.total() * pick.out_of)
        todo += [(order, other) for other in pick.others]
        if not todo:
            return dict(found)
    return None


CALLS = [
    *["draw"] * 4,
    *["kind", "count", "sum", "pattern", "add", "return hand"] * 2,
    *["in", "sorted", "items", "values", "deal", "choice", "return cards", "change", "attempt"],
]


def play(shoe, kinds, program):
    """Carry out random calls. Each also depends on the answer before it."""
    hands, out, log = [shoe.draw(min(2, len(shoe)))], [0], []
    for call, a, b, values, inner in program:
        if log and log[-1] in (1, (2,)):
            a += b
        at, kind = a % len(hands), kinds[b % len(kinds)]
        hand, value = hands[at], values.__getitem__
        give = shoe.put_back if b % 2 else shoe.put_on_bottom
        match call:
            case "draw":
                out.append(len(hands))
                hands.append(shoe.draw(min(b % 4, len(shoe))))
            case "deal":
                log.append(tuple(shoe.deal(min(1 + b % 2, len(shoe)))))
            case "add":
                hands.append(hand + hands[b % len(hands)])
            case "change":
                hands.append(hand - [kind] * (kind in hand) if a % 2 else hand + [kind])  # noqa: RUF005
            case "return hand" if out:
                give(hands[out.pop(a % len(out))])
            case "return cards" if out:
                hand = hands[out.pop(a % len(out))]
                give([kind] * hand[kind] if a % 3 else hand.sorted()[::-1])
            case "kind":
                log.append(hand[kind])
            case "in":
                log.append(kind in hand)
            case "count":
                log.append(hand.count(lambda card: values[card] > 0))  # noqa: B023
            case "sum":
                log.append(hand.sum(value if b % 2 else abs))
            case "pattern":
                log.append(hand.pattern(value))
            case "sorted":
                log.append(tuple(hand.sorted()))
            case "items":
                log.append(frozenset(hand.items()))
            case "values":
                log.append(max(hand.values(), default=0))
            case "choice":
                log.append(shoe.choice([0, 1, 1]))
            case "attempt":
                log.append(shoe.attempt(play, kinds, inner))
    return *log, len(shoe), hands[-1].sum(abs)


def random_program(rng, length):
    return [
        (
            call,
            rng.randrange(12),
            rng.randrange(12),
            [rng.randrange(-1, 3) for _ in range(5)],
            random_program(rng, length // 2) if call == "attempt" else None,
        )
        for call in rng.choices(CALLS, k=length)
    ]


def check(seed, most=3_000):
    """Compare one random question with brute force, and return whether it was small enough."""
    rng = random.Random(seed)
    cards = rng.choices(range(5), k=rng.randint(4, 5))
    kinds, program = sorted(set(cards)), random_program(rng, rng.randint(3, 9))
    is_attempt = seed % 5 == 0

    def question(shoe):
        return shoe.attempt(play, kinds, program) if is_attempt else play(shoe, kinds, program)

    if expected := over_every_order(cards, question, most):
        assert dict(chances(cards, question)) == expected, seed
        assert set(chances(cards, question, samples=10, seed=seed)) <= set(expected), seed
    return bool(expected)


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_chances_equal_a_count_over_every_order(first, monkeypatch):
    if first % 100:  # so that small decks take the path of large ones too
        monkeypatch.setattr(_known, "_FEW_WAYS", 0)
    assert sum(map(check, range(first, first + 50))) > 40


@pytest.mark.parametrize("seed", range(10))
def test_by_gives_what_the_whole_cards_would(seed):
    cards, program = range(5), random_program(random.Random(seed), 4)

    def question(shoe):
        return play(shoe, [0, 1, 2], program)

    expected = over_every_order([card % 3 for card in cards], question, 10**5)
    assert dict(chances(cards, question, by=lambda card: card % 3)) == expected
