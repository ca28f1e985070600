"""Two games that differ only in what a seat may not know look the same from that seat."""

import random
import re
from itertools import permutations

import pytest

from cardkit import (
    BotError,
    Deck,
    IllegalMoveError,
    Session,
    Table,
    describe,
    game_names,
    load_game,
)
from cardkit._state.hidden_cards import hidden_runs
from cardkit._state.walk import holders
from table_toys import Sealed
from toys import Duel, Leaky, altered
from westcliff import Westcliff
from whist import Whist

GAMES = [*map(load_game, game_names()), Westcliff(), Whist(), Duel(), Sealed()]


def in_sight(session, seat):
    """Return what lies in a seat's sight, going by the piles and not by the game's view."""
    state = session.state
    piles = [
        len(pile)
        if isinstance(pile, Deck)
        else (pile.face_up, pile.face_down if seat in pile.seen_by else pile.number_of_face_down)
        for pile in holders(state)
    ]
    # In Cheat, cards are shown to all and picked up again within one move.
    shown = getattr(getattr(state.view(seat), "challenge", None), "shown", ())
    return piles, shown, session.legal_moves() and state.player, state.outcome()


def played(game, seed, deck, moves, seat):
    """Return a session after those moves, and all that the seat had in sight on the way."""
    session = Session(game, seed=seed, deck=deck)
    sights = [in_sight(session, seat)]
    for move in moves:
        session.play(move)
        sights.append(in_sight(session, seat))
    return session, sights


def twin_of(session, seat, rng):
    """Return the game under another seed, with as many unseen cards swapped as can be found."""
    game, deck, moves = session.game, list(session.deck), list(map(str, session.history))
    try:
        twin, sights = played(game, session.seed + 1, deck, moves, seat)
    except IllegalMoveError:
        return None  # the seed has dealt a later hand
    if sights != played(game, session.seed, deck, moves, seat)[1]:
        return None  # the seed has decided something that was seen
    unseen = {card for run in hidden_runs(session.state, seat) for card in run}
    places = [place for place, card in enumerate(deck) if card in unseen]
    for _ in range(12 * (len(places) > 1)):
        here, there = rng.sample(places, 2)
        other = deck.copy()
        other[here], other[there] = deck[there], deck[here]
        # Another seat's secret move may name a card that has been swapped.
        swap = {str(deck[here]): str(deck[there]), str(deck[there]): str(deck[here])}
        renamed = [" ".join(swap.get(word, word) for word in move.split()) for move in moves]
        try:
            tried, seen = played(game, session.seed + 1, other, renamed, seat)
        except IllegalMoveError:
            continue
        if seen == sights:
            twin, deck, moves = tried, other, renamed
    return twin


def answer(table, call):
    """Return what a call gives or the error that it raises, and take back any move."""
    given = []
    with pytest.raises(LookupError), table.all_or_nothing():  # noqa: PT012
        try:
            given.append(call())
        except IllegalMoveError as error:
            given.append((str(error), error.reason))
        raise LookupError
    return given


def given_out(session, number):
    table = Table(session, ["human"])
    seat, about = table.seat(number), describe(session.game)
    table.rename(0, "Ada")
    for other in map(table.seat, {*range(len(table.seats))} - {number, seat.to_move}):
        if early := other.early_moves():
            other.choose(early[session.seed % len(early)])  # twins have different seeds
    cards = list(dict.fromkeys(map(str, session.game.deck())))
    typed = [*cards[::3], *(f"{a} {b}" for a, b in zip(cards[::7], cards[3::5], strict=False))]
    typed += ["draw", "p", "nonsense"]
    named = [str(seat.legal_moves()[n]) for n in range(min(3, len(seat.legal_moves())))]
    typed += [f"{a} {b.split()[-1]}" for a, b in permutations(named, 2)]
    bots = ["random", about["usual_bot"], *["search:1"] * (not about["is_patience"])]
    return {
        "view": (seat.view(), str(seat)),
        "moves": (seat.legal_moves(), seat.early_moves()),
        "news": (seat.news(), table.news()),
        "picture": (seat.picture(), seat._repr_svg_()),
        "dict": seat.as_dict(),
        "past": seat.look_back(),
        "public": table.public_dict(),
        "hints": [answer(table, lambda: seat.hint(bot)) for bot in bots],  # noqa: B023
        "early hint": answer(table, lambda: seat.hint(bots[1], early=True)),
        "errors": [answer(table, lambda: seat.play(text)) for text in typed],  # noqa: B023
        "choices": [answer(table, lambda: seat.choose(text)) for text in typed[::4]],  # noqa: B023
    }


def pairs(game, count):
    """Yield twin games, each with the seat that cannot tell them apart."""
    rng = random.Random(1)
    for seed, length in zip(range(count), [3, 17, 0, 30, 4, 14, 22, 8], strict=False):
        session = Session(game, seed=seed)
        while len(session.history) < length and session.legal_moves():
            session.play_bot()
        seat = session.player if seed % 2 and session.legal_moves() else rng.randrange(game.players)
        if twin := twin_of(session, seat, rng):
            yield session, twin, seat


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_seat_cannot_tell_two_games_apart(game):
    found = list(pairs(game, 2 if game.players == 1 else 8))
    for session, twin, seat in found:
        assert given_out(session, seat) == given_out(twin, seat)
    hidden = sum(map(len, hidden_runs(Session(game, seed=0).state, 0)))
    assert {session.deck != twin.deck for session, twin, _ in found} >= {hidden > 1}


def test_the_property_notices_a_leak():
    found = pairs(Leaky(), 8)
    assert any(given_out(one, seat) != given_out(twin, seat) for one, twin, seat in found)


def test_the_property_notices_news_of_a_secret_move():
    found = pairs(altered(Sealed, public_moves=True)(), 8)
    assert any(given_out(one, seat) != given_out(twin, seat) for one, twin, seat in found)


def test_an_onlooker_hears_secret_moves_only_by_asking():
    table = Table(Session(Sealed(), first_cards="AS"), ["first"])
    table.advance(1)
    assert table.news() == ["Seat 0 (first): moved"]
    assert table.news(secrets=True) == ["Seat 0 (first): bid AS"]


def test_a_list_of_moves_does_not_depend_on_a_card_that_it_would_turn_up():
    covered = "AC 2C 3C 4C 5C 6C 7C 8C 9C TC JC QC AD 2D 3D 4D 5D 6D 7D 8D 9D"
    top = f"{covered} KH 2H 2S 3H 3S 4H 4S KS"
    answers = []
    for hidden in "AH", "JH":  # only the jack would add a move to the menu
        table = Table(Session(load_game("pyramid"), first_cards=f"{top} {hidden}", seed=1))
        assert {"remove KS", "remove KH"} <= set(map(str, table.seat(0).legal_moves()))
        answers += answer(table, lambda: table.seat(0).play("remove KS KH"))  # noqa: B023
        assert str(table.seat(0).play("remove KH KS")) == "remove KS"
    assert answers[0] == answers[1]
    assert "one at a time" in answers[0][1]


def test_a_bad_move_out_of_turn_names_no_card_of_the_seat_to_move():
    table = Table(Session(load_game("hearts"), seed=1), ["human"])
    for text in "play 2H", "pass QS", "nonsense":
        with pytest.raises(IllegalMoveError, match="it is seat 0's turn") as error:
            table.seat(2).play(text)
        assert not re.search(r"\b[2-9TJQKA][CDHS]\b", str(error.value).replace(text, ""))


def test_a_hint_that_fails_does_not_name_the_seed():
    game = altered(Duel, bots={"broken": lambda turn: 1 / 0})()
    with pytest.raises(BotError, match="ZeroDivisionError") as error:
        Table(Session(game, seed=987654321)).seat(0).hint("broken")
    assert "987654321" not in str(error.value)
