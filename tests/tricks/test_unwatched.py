"""With only simple bots, a script makes its own moves. It must play as it would in a session."""

from collections import Counter

import attrs
import pytest
import trick_toys as toys

from cardkit import Deck, Outcome, SeededRng, Session, load_game, outcomes, simulate
from cardkit._state.audience import Nobody, play_for
from crazy_eights import CrazyEights
from draft import Picnic
from president import President
from whist import Whist

GAMES = [
    *(toys.Jacks(), toys.MustBeat(), toys.TwoPacks(), toys.OneOddHeart()),
    *(toys.HeadStart(), toys.ScoresAfterwards(), Whist(2), CrazyEights(), President(), Picnic()),
    toys.OpensWithACard(),
    load_game("hearts", target=20, players=5, jack_of_diamonds=True, queen_breaks_hearts=True),
    load_game("euchre", target=3, stick_the_dealer=False),
    load_game("cribbage", target=31),
    load_game("spades", hands=1),
    load_game("oh-hell", sizes=(1, 3)),
]
every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: type(game).__name__)


def in_a_session(game, number, bots):
    session = Session(game, seed=1, game_number=number)
    while session.legal_moves():
        session.play_bot(bots[session.player])
    return session.outcome(), len(session.history)


@every_game
@pytest.mark.parametrize("first_bot", ["random", "first"])
def test_it_ends_alike_and_a_limit_of_one_move_fewer_stops_it(game, first_bot):
    bots = [first_bot] + ["random"] * (game.players - 1)
    for number in 1, 2:
        outcome, length = in_a_session(game, number, bots)
        how = {"seed": 1, "first_game": number, "bots": bots}
        assert simulate(game, 1, **how).mean_length.value == length
        for limit, expected in (length, outcome), (length - 1, None), (length // 2, None):
            assert [*outcomes(game, 1, move_limit=limit, **how)] == [(number, expected)]


def test_it_stops_at_the_end_of_each_hand_so_that_a_bot_can():
    state, turns = Session(Whist(3), seed=1).state, iter(range(1_000))
    play_for(state, Nobody(turns, lambda seat, made, count: 0))
    stops = []
    for made in turns:
        if state.payoffs_between_hands() is not None:
            stops.append(made)
        if not state.legal_moves():
            break
        state.apply(state.legal_moves()[0], SeededRng(made))
    assert (stops, made) == ([52, 104], 156)
    assert isinstance(state.outcome(), Outcome)


@attrs.frozen
class CutsFirst:
    """It is no script, but hands the game over to one."""

    name, players = "cuts-first", 3

    def deck(self):
        return Deck.standard()

    def deal(self, deck, rng):
        deck.shuffle(rng)
        return toys.Plain().deal(deck, rng)


@attrs.define
class Counting:
    """A state that forwards to a script's, and adds the number of moves to the scores."""

    inner: object
    made: int = 0

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self.inner, name)

    def apply(self, move, rng):
        self.made += 1
        self.inner.apply(move, rng)

    def outcome(self):
        end = self.inner.outcome()
        return end and Outcome(scores=[s + self.made for s in end.scores], winners=end.winners)


@attrs.frozen
class CountsMoves(toys.Plain):
    def deal(self, deck, rng):
        return Counting(super().deal(deck, rng))


@pytest.mark.parametrize("game", [toys.Jacks(), CutsFirst(), CountsMoves()], ids=repr)
def test_a_run_of_games_is_dealt_and_played_as_each_would_be_alone(game):
    alone = [in_a_session(game, number, ["random"] * 3)[0].scores for number in range(1, 13)]
    run = simulate(game, 12, seed=1, bots="random", chunk_size=12)
    assert [*map(dict, run.scores)] == [Counter(scores) for scores in zip(*alone, strict=True)]
