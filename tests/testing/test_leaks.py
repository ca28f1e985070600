"""Each leak is named in a small game that has it, and not in a correct twin of that game."""

import attrs
import pytest

from cardkit import Deck, Outcome, Pile, Suit
from cardkit.testing import ConformanceError, check_game
from toys import altered

pytestmark = pytest.mark.filterwarnings("ignore:another process could not")

IF_PUBLIC = ".*If it is public, show it in the view"
ANNOUNCED = f"no secret is announced.*announcement_for_seat{IF_PUBLIC}"
TURN = "whose turn it is reveals.*ask a seat whatever it holds.*the view, or.*ruled_out_for_seat"


def in_the_open(field):
    return f"no secret lies in the open: '{field}'.*keep it face down{IF_PUBLIC}"


def in_a_field(field):
    return f"no field keeps a secret: '{field}'.*redealt_for_seat{IF_PUBLIC}"


@attrs.define
class GoofspielState:
    hands: list
    sealed: Pile
    prizes: Deck
    spent: Pile
    points: list
    player: int = 0
    note: object = None

    def legal_moves(self):
        return [f"bid {card.value}" for card in self.hands[self.player]]

    def apply(self, move, rng):
        hand = self.hands[self.player]
        bid = hand.take(next(card for card in hand if move == f"bid {card.value}"))
        if self.player == 0:
            self.seal(bid)
        else:
            first = self.sealed.take_all()[0]
            self.points[bid.value > first.value] += self.spent.top.value
            for card in first, bid, *self.prizes.deal_cards(min(1, len(self.prizes))):
                self.spent.add_card_face_up(card)
        self.player = 1 - self.player

    def seal(self, bid):
        self.sealed.add_card_face_down(bid)

    def view(self, seat):
        return tuple(self.hands[seat]), self.spent.face_up, tuple(self.points)

    def outcome(self):
        return None if self.legal_moves() else Outcome(scores=self.points, winners=[])


@attrs.frozen
class Goofspiel:
    name = "goofspiel"
    players = 2
    state = GoofspielState

    def deck(self):
        return Deck(c for c in Deck.standard() if c.value <= 5 and c.suit is not Suit.CLUBS)

    def deal(self, deck, rng):
        suits = Suit.SPADES, Suit.HEARTS
        held = [[deck.take(card) for card in self.deck() if card.suit is suit] for suit in suits]
        hands = [Pile(cards, seen_by=[seat]) for seat, cards in enumerate(held)]
        spent = Pile(face_up=[deck.deal_card()])
        return self.state(hands, Pile(seen_by=[0]), deck, spent, [0, 0])


def noting_the_bid(self, bid):
    GoofspielState.seal(self, bid)
    self.note = bid.value


def inventing_the_bid(self, seat, rng):
    self.note = self.sealed.face_down[0].value if self.sealed else None


@attrs.define
class SwapState:
    """In turn, each seat gives up a card and draws another. Then the hands are shown."""

    hands: list
    stock: Deck
    discards: Pile
    turns: int = 0
    note: object = None

    @property
    def player(self):
        return self.turns % len(self.hands)

    def legal_moves(self):
        return list(self.hands[self.player]) if self.turns < 6 else []

    def apply(self, move, rng):
        self.discard(self.hands[self.player].take(move))
        self.draw(self.stock.deal_card())
        self.turns += 1
        for hand in self.hands if self.turns == 6 else ():
            while hand.number_of_face_down:
                hand.turn_up()

    def discard(self, card):
        self.discards.add_card_face_down(card)

    def draw(self, card):
        self.hands[self.player].add_card_face_down(card)

    def view(self, seat):
        shown = tuple(hand.face_up for hand in self.hands) if self.turns == 6 else ()
        return tuple(self.hands[seat]), self.discards.face_up[-1:], shown

    def outcome(self):
        return None if self.legal_moves() else Outcome(scores=[0] * len(self.hands), winners=[])


@attrs.frozen
class Swap:
    players: int = 2

    name = "swap"
    state = SwapState

    def deck(self):
        return Deck.standard()

    def deal(self, deck, rng):
        hands = [self.hand(cards, n) for n, cards in enumerate(deck.deal_hands(self.players, 4))]
        state = self.state(hands, deck, Pile())
        state.note = self.note(state)
        return state

    def hand(self, cards, seat):
        return Pile(cards, seen_by=[seat])

    def note(self, state):
        return None


def telling(words, **members):
    def announcement(self, move, mover, seat):
        return "You discard." if seat == mover else words(self, move, mover)

    return altered(Swap, {"announcement_for_seat": announcement, **members})


def discard_face_up(self, card):
    self.discards.add_card_face_up(card)


def show_and_bury(self, card):
    self.note = card
    self.stock.put_back([card])


def with_note(self, seat):
    return SwapState.view(self, seat), self.note


def note_the_draw(self, card):
    SwapState.draw(self, card)
    self.note = card


def forget_the_draw(self, seat, rng):
    self.note = self.hands[self.player - 1].face_down[-1] if 0 < self.turns < 6 else None


def ranks_only(self, seat):
    return tuple(c.rank for c in self.hands[seat]), tuple(c.rank for c in self.discards.face_up)


def take_blind(self, move, rng):
    victim = self.hands[(self.player + 1) % 3]
    self.draw(victim.take(victim.face_down[move]))
    self.turns += 1


def ask_in_vain(self, move, rng):
    self.turns += 1


def turn_one_up(self, card):
    SwapState.draw(self, card)
    self.discards.add_card_face_up(self.stock.deal_card())


def own_hand(self, seat):
    return tuple(self.hands[seat])


def dealers_hand(self, state):
    return Pile(face_up=state.stock.deal_cards(2))


@attrs.define
class RaidState:
    """Seat 0 raids seat 1, which is asked whether to block only if it holds a heart."""

    hands: list
    stock: Deck
    player: int = 0
    raids: int = 0
    was_asked: bool | None = None

    def legal_moves(self):
        if self.player == 0:
            return ["raid"] * (self.raids < 3)
        return ["allow", "block"] if self.can_block() else ["allow"]

    def apply(self, move, rng):
        self.raids += move == "raid"
        self.player = int(move == "raid" and self.is_asked())

    def can_block(self):
        return self.hands[1].face_down[0].suit is Suit.HEARTS

    def is_asked(self):
        return self.can_block()

    def view(self, seat):
        return tuple(self.hands[seat]), self.raids

    def outcome(self):
        return None if self.legal_moves() else Outcome(scores=[0, 0], winners=[])


@attrs.frozen
class Raid:
    name = "raid"
    players = 2
    state = RaidState

    def deck(self):
        return Deck(card for card in Deck.standard() if card.suit in (Suit.HEARTS, Suit.CLUBS))

    def deal(self, deck, rng):
        return self.state([Pile([deck.deal_card()], seen_by=[seat]) for seat in (0, 1)], deck)


def noting_who_is_asked(self):
    self.was_asked = self.can_block()
    return self.was_asked


def what_a_raid_shows(self, seat):
    if self.was_asked is not None:
        yield self.hands[1], [c for c in Raid().deck() if (c.suit is Suit.HEARTS) != self.was_asked]


def a_heart_starts(self, deck, rng):
    state = Raid.deal(self, deck, rng)
    state.player = int(state.can_block())
    return state


ROLES = "Guard", "Priest", "King", "Queen"


@attrs.define
class GuardState(SwapState):
    """A seat plays a card openly, and guesses at the other's hand."""

    def legal_moves(self):
        held = dict.fromkeys(self.hands[self.player])
        return [f"{c} {guess}".lower() for c in held for guess in ROLES[1:]] * (self.turns < 6)

    def apply(self, move, rng):
        SwapState.apply(self, move.split()[0].title(), rng)

    discard = discard_face_up

    def announcement_for_seat(self, move, mover, seat):
        return "Seat {} plays {}, naming {}".format(mover, *move.title().split())


@attrs.frozen
class Guard(Swap):
    state = GuardState

    def deck(self):
        return Deck(["Guard"] * 14 + list(ROLES))


def peek_at_a_hand(self, card):
    SwapState.draw(self, card)
    self.note = self.hands[2].face_down[0] if self.player == 0 else self.note


def with_a_peek(self, seat):
    return SwapState.view(self, seat), self.note if seat == 0 else None


LEAKS = {
    "a card that one seat peeked at is in every seat's samples": (
        in_a_field("note"),
        altered(Swap, {"draw": peek_at_a_hand, "view": with_a_peek})(3),
    ),
    "a seat is asked only if it can react": (TURN, Raid()),
    "a hidden card decides who starts": (
        TURN,
        altered(Raid, {"is_asked": lambda self: True}, deal=a_heart_starts)(),
    ),
    "a guess is told with a card that is played face down": (
        ANNOUNCED,
        altered(Guard, {"discard": SwapState.discard})(),
    ),
    "a sealed bid is public": (ANNOUNCED, altered(Goofspiel, public_moves=True)()),
    "a discard is public": (ANNOUNCED, altered(Swap, public_moves=True)()),
    "a discard's suit is told": (ANNOUNCED, telling(lambda self, move, _: move.suit.name)()),
    "a drawn card's suit is told": (
        ANNOUNCED,
        altered(
            Swap,
            {
                "legal_moves": lambda self: ["draw"] * (self.turns < 6),
                "apply": lambda self, *_: SwapState.apply(
                    self, min(self.hands[self.player], key=str), None
                ),
                "announcement_for_seat": lambda self, _, by, __: [*self.hands[by]][-1].suit.name,
            },
        )(),
    ),
    "hands are face up": (
        in_the_open("hands"),
        altered(Swap, hand=lambda self, cards, seat: Pile(face_up=cards, seen_by=[seat]))(),
    ),
    "hands are seen by all": (
        in_the_open("hands"),
        altered(Swap, hand=lambda self, cards, seat: Pile(cards, seen_by=[0, 1]))(),
    ),
    "hands of which only ranks are shown are seen by all": (
        in_the_open("hands"),
        altered(
            Swap, {"view": ranks_only}, hand=lambda _, cards, __: Pile(cards, seen_by=[0, 1])
        )(),
    ),
    "drawn cards are face up": (
        in_the_open("hands"),
        altered(Swap, {"draw": lambda self, c: self.hands[self.player].add_card_face_up(c)})(),
    ),
    "a dealer's hand is face up": (in_the_open("note"), altered(Swap, note=dealers_hand)(1)),
    "a sealed bid is face up": (
        in_the_open("sealed"),
        altered(Goofspiel, {"seal": lambda self, bid: self.sealed.add_card_face_up(bid)})(),
    ),
    "a field copies the next card": (
        in_a_field("note"),
        altered(Swap, note=lambda self, state: state.stock.peek())(1),
    ),
    "a field has a hidden card's suit": (
        in_a_field("note"),
        altered(Swap, note=lambda self, state: state.hands[1].face_down[0].suit)(),
    ),
    "a field holds a hidden card by itself": (
        in_a_field("note"),
        altered(Swap, note=lambda self, state: state.stock.deal_card())(),
    ),
    "a field copies a drawn card": (in_a_field("note"), altered(Swap, {"draw": note_the_draw})()),
    "a field has a sealed bid": (
        in_a_field("note"),
        altered(Goofspiel, {"seal": noting_the_bid})(),
    ),
}
CORRECT = {
    "a seat is always asked": altered(Raid, {"is_asked": lambda self: True})(),
    "the view shows who is asked": altered(
        Raid, {"view": lambda self, seat: (RaidState.view(self, seat), self.player)}
    )(),
    "seats learn from who is asked": altered(
        Raid, {"is_asked": noting_who_is_asked, "ruled_out_for_seat": what_a_raid_shows}
    )(),
    "a guess is told": Guard(),
    "a bid is public, and in the view": altered(
        Goofspiel,
        {
            "seal": lambda self, bid: self.sealed.add_card_face_up(bid),
            "view": lambda self, seat: (GoofspielState.view(self, seat), self.sealed.face_up),
        },
        public_moves=True,
    )(),
    "a sealed bid is not told": Goofspiel(),
    "hands are shown at the end": Swap(),
    "a discard is told without its card": telling(lambda self, move, by: f"{by} discards")(),
    "only the top discard is in view": altered(Swap, {"discard": discard_face_up})(),
    "open discards are public": altered(Swap, {"discard": discard_face_up}, public_moves=True)(),
    "open discards are only told": altered(
        Swap, {"discard": discard_face_up, "view": own_hand}, public_moves=True
    )(),
    "a buried card is on record": altered(
        Swap, {"discard": show_and_bury, "view": with_note}, public_moves=True
    )(),
    "a copy is invented afresh": altered(
        Swap, {"draw": note_the_draw, "redealt_for_seat": forget_the_draw}
    )(),
    "a bid is invented afresh": altered(
        Goofspiel, {"seal": noting_the_bid, "redealt_for_seat": inventing_the_bid}
    )(),
    "a field lists the whole deck": altered(Swap, note=lambda self, _: tuple(self.deck()))(),
    "suits do not matter": altered(Swap, {"discard": discard_face_up, "view": ranks_only})(),
    "a patience shows only ranks": altered(Swap, {"draw": turn_one_up, "view": ranks_only})(1),
    "a card is taken blind": altered(
        Swap,
        {"legal_moves": lambda self: [0, 1, 2] * (self.turns < 5), "apply": take_blind},
        public_moves=True,
    )(3),
    "a card is asked for in vain": altered(Swap, {"apply": ask_in_vain}, public_moves=True)(),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_leak_fails_with_its_remedy(leak):
    words, game = LEAKS[leak]
    with pytest.raises(ConformanceError, match=words):
        check_game(game, 3)


@pytest.mark.parametrize("twin", CORRECT)
def test_a_correct_game_passes(twin):
    assert check_game(CORRECT[twin], 8) is None


@attrs.frozen
class Wordy:
    rules: str
    piles: dict


@pytest.mark.parametrize(
    ("view", "words"),
    [
        (
            lambda top: Wordy("long " * 600, {"stock": (40, top)}),
            r"view.piles\['stock'\]\[1\] can be '..' or '..'\n",
        ),
        (lambda top: f"{'long ' * 600}{top}", r"view can be '\.\.\.[long ]+..' or '.*'\n"),
    ],
)
def test_a_view_that_leaks_is_shown_only_where_it_differs(view, words):
    with pytest.raises(ConformanceError, match=words) as failure:
        check_game(altered(Swap, {"view": lambda self, seat: view(self.stock.peek())})())
    assert len(str(failure.value)) < 300
