"""President, a climbing game: the manual's example of several cards and several people at once."""

from collections.abc import Sequence
from itertools import combinations, groupby

import attrs

from cardkit import Deck, Group, Outcome, Pile, PlayingCard, Rng, Scene, ace_high

Move = Group[PlayingCard] | str


@attrs.frozen
class View:
    """All that one seat may know."""

    seat: int
    hand: tuple[PlayingCard, ...]
    held: tuple[int, ...]
    is_giving: bool
    to_beat: tuple[PlayingCard, ...]
    leader: int
    out: tuple[int, ...]

    def as_scene(self) -> Scene:
        scene = Scene(seat=self.seat)
        for seat, count in enumerate(self.held):
            shown = sorted(self.hand, key=ace_high) if seat == self.seat else []
            scene.hand(seat, shown, face_down=count - len(shown))
        for seat, title in zip(self.out, ("President", "second", "third"), strict=False):
            scene.note(seat, title)
        if self.to_beat:
            scene.played(self.leader, self.to_beat)
        to_play = "Beat those cards, or pass." if self.to_beat else "Lead any cards of one rank."
        scene.prompt("Give two cards to the player on your left." if self.is_giving else to_play)
        return scene


@attrs.define
class PresidentState:
    """A hand of President in play."""

    hands: list[Pile[PlayingCard]]
    gifts: list[Pile[PlayingCard]] = attrs.Factory(list)  # from each seat that has given
    played: Pile[PlayingCard] = attrs.Factory(Pile)
    to_beat: tuple[PlayingCard, ...] = ()
    leader: int = 0  # who played those cards
    out: tuple[int, ...] = ()  # the seats that have gone out, in order
    player: int = 0

    def early_moves_for_seat(self, seat: int, /) -> Sequence[Move]:
        return Group.any_of("give", self.hands[seat], 2, 2) if seat >= len(self.gifts) else []

    def legal_moves(self) -> Sequence[Move]:
        if len(self.gifts) < 4:
            return Group.any_of("give", self.hands[self.player], 2, 2)
        if self.outcome():
            return []
        plays: list[Move] = []
        for value, cards in groupby(sorted(self.hands[self.player], key=ace_high), ace_high):
            if not self.to_beat:
                plays += list(Group.any_of("play", cards, 1, 4))
            elif value > ace_high(self.to_beat[0]):
                plays += [Group("play", some) for some in combinations(cards, len(self.to_beat))]
        return [*plays, "pass"] if self.to_beat else plays

    def apply(self, move: Move, rng: Rng, /) -> None:
        hand = self.hands[self.player]
        if isinstance(move, Group) and move.word == "give":
            self.gifts.append(Pile(map(hand.take, move.cards), seen_by=[self.player]))
            for seat in range(4) if len(self.gifts) == 4 else ():
                for card in self.gifts[seat - 1].take_all():
                    self.hands[seat].add_card_face_down(card)
        elif isinstance(move, Group):
            for card in move.cards:
                self.played.add_card_face_up(hand.take(card))
            self.to_beat, self.leader = move.cards, self.player
            self.out += () if hand else (self.player,)
        self.next_turn()

    def next_turn(self) -> None:
        """Go left, past any seat that is out. Cards that go all the way round are cleared."""
        self.player = (self.player + 1) % 4
        if self.player == self.leader:
            self.to_beat = ()
        if self.player in self.out:
            self.next_turn()

    def view(self, seat: int, /) -> View:
        hand, held = self.hands[seat].face_down, tuple(map(len, self.hands))
        return View(seat, hand, held, len(self.gifts) < 4, self.to_beat, self.leader, self.out)

    def outcome(self) -> Outcome | None:
        if len(self.out) < 3:
            return None
        scores = [3 - self.out.index(seat) if seat in self.out else 0 for seat in range(4)]
        return Outcome(scores=scores, winners=self.out[:1], payoffs=scores)

    def announcement_for_seat(self, move: Move, mover: int, seat: int | None, /) -> str:
        if mover == seat:
            return f"You {move}."
        if not isinstance(move, Group):
            return f"Seat {mover} passes."
        cards = "two cards" if move.word == "give" else " ".join(map(str, move.cards))
        return f"Seat {mover} {move.word}s {cards}."


@attrs.frozen
class President:
    """Be the first to play all your cards.

    Four players get 13 cards each, and aces are high. First everyone gives two cards to the left.
    The first player then leads one to four cards of one rank. In turn, play as many cards of a
    higher rank, or pass. When everyone else has passed, whoever played last leads again.

    The first player out is the President, and scores 3. The second scores 2, and the third 1.
    """

    name = "president"
    players = 4

    def deck(self) -> Deck[PlayingCard]:
        return Deck.standard()

    def deal(self, deck: Deck[PlayingCard], rng: Rng, /) -> PresidentState:
        dealt = deck.deal_hands(4, 13)
        return PresidentState([Pile(cards, seen_by=[seat]) for seat, cards in enumerate(dealt)])

    def all_possible_moves(self) -> Sequence[Move]:
        gifts, plays = (
            Group.any_of("give", self.deck(), 2, 2),
            Group.any_of("play", self.deck(), 1, 4),
        )
        return gifts + plays + ["pass"]
