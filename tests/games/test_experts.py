"""The experts at Euchre and Hearts. tests/benchmarks/ measures how strong they are."""

import subprocess
import sys
from collections import Counter
from itertools import islice

import pytest

from cardkit import SeededRng, Session, Suit, Table, Turn, parse_cards
from cardkit._bots.seating import find_bot
from cardkit._bots.turn import Samples
from cardkit._state.hidden_cards import redeal
from cardkit.games._sampling import likely_deals, mask
from cardkit.games.euchre import Euchre
from cardkit.games.euchre import _playouts as euchre
from cardkit.games.euchre._inference import guesses, positions
from cardkit.games.hearts import Hearts
from cardkit.games.hearts import _playouts as hearts

ONE_HAND, NO_PASS = Euchre(target=1), Hearts(target=1, first_pass="none")


def dealt(game, hands, moves="", turned=""):
    """Deal to seats 0 to 3, and make moves that have commas between. A bare card is played."""
    rows = zip(*map(parse_cards, hands), strict=True)
    cards = [card for row in rows for card in row] + parse_cards(turned)
    session = Session(game, seed=1, first_cards=cards)
    for move in filter(None, moves.split(", ")):
        session.play(f"play {move}" if len(move) == 2 else move)
    return session.state


def choices(game, state, bot="expert", seeds=4):
    """Return the moves that a bot makes in a position, with a few different seeds."""
    seated, moves = find_bot(game, bot), state.legal_moves()
    return {str(seated.choose(state, moves, seed, 1, 0)) for seed in range(seeds)}


def turn_at(state):
    seat, rng = state.player, SeededRng(1)
    sample = Samples(state, seat, rng)
    return Turn(seat=seat, view=state.view(seat), moves=state.legal_moves(), rng=rng, sample=sample)


def states(game, seed, bot="random"):
    session = Session(game, seed=seed)
    while session.legal_moves():
        yield session.state
        session.play_bot(bot)


@pytest.mark.parametrize("bot", ["careful", "expert"])
def test_alone_with_the_top_trumps_it_ruffs_high(bot):
    hands = "AC KC QC 9D TD", "JH JD AH 9H AS", "QH 9S TS QD KD", "9C TC JS QS KS"
    state = dealt(ONE_HAND, hands, "pass, call hearts alone, discard 9C, AC", "TH")
    assert choices(ONE_HAND, state, bot) <= {"play AH", "play JD", "play JH"}


@pytest.mark.parametrize("bot", ["careful", "expert"])
def test_it_leads_no_trump_once_both_opponents_have_failed_to_follow_trumps(bot):
    hands = "JH JD AH 9S 9C", "AS KS QS TC JC", "KH QH 9H 9D TD", "AC KC QC AD KD"
    state = dealt(ONE_HAND, hands, "pass, " * 4 + "call hearts, JH, TC, 9H, QC", "TS")
    assert choices(ONE_HAND, state, bot) <= {"play 9S", "play 9C"}


@pytest.mark.parametrize("bot", ["careful", "expert"])
def test_it_leads_no_trump_when_the_last_one_out_is_the_card_that_its_partner_took(bot):
    hands = "QH AS KS QS TS", "JH JD AH 9C TC", "KH AC KC QC JC", "9H KD 9D TD QD"
    state = dealt(ONE_HAND, hands, "pass, call hearts, discard 9D, QH, JD, KH, 9H", "TH")
    assert choices(ONE_HAND, state, bot) <= {"play 9C", "play TC"}


STRONG = "JD AH KH QH AS", "9S TS 9C TC 9D", "JS QS JC QC TD", "KS KC AC QD KD"


@pytest.mark.parametrize("bot", ["careful", "expert"])
def test_it_does_not_go_alone_into_a_turned_up_jack(bot):
    state = dealt(ONE_HAND, (STRONG[0].replace("AS", "TH"), *STRONG[1:]), turned="JH")
    assert choices(ONE_HAND, state, bot) == {"call hearts"}


@pytest.mark.parametrize(
    ("points", "call"),
    [
        ([9, 0], "call hearts"),
        ([8, 0], "call hearts"),
        ([7, 0], "call hearts alone"),
        ([0, 9], "call hearts alone"),
    ],
)
@pytest.mark.parametrize("bot", ["careful", "expert"])
def test_it_goes_alone_only_while_it_needs_more_than_two_points(bot, points, call):
    state = dealt(Euchre(), (STRONG[0].replace("QH", "JH"), *STRONG[1:]), turned="9H")
    state.points = points
    assert choices(Euchre(), state, bot) == {call}


def test_it_infers_from_the_bidding_who_holds_the_trumps():
    hands = "AS KS 9C TC 9D", "JH JD AH TS TD", "JS QS JC QC QD", "9S KC AC KD AD"

    def trumps_held(moves):
        deals = list(islice(guesses(turn_at(dealt(ONE_HAND, hands, moves, "9H"))), 200))
        return [
            sum((deal[seat] & euchre.TRUMPS).bit_count() for deal in deals) / 200 for seat in (1, 2)
        ]

    # Knowing nothing, each would hold 1.7 of the six trumps that seat 0 has not seen.
    caller, partner = trumps_held("pass, call hearts, discard 9S")
    assert caller > 2.1 > 1.6 > partner
    passer, caller = trumps_held("pass, pass, call hearts, discard 9S")
    assert caller > 2.6 > 1.3 > passer


def test_it_infers_from_the_play_that_a_seat_which_did_not_ruff_may_have_no_trump():
    hands = "AS KS 9C TC 9D", "TD QD KD AD JC", "JH JD AH QS QC", "9S TS KC AC KH"
    moves = "pass, pass, call hearts, discard KC, AS, TD, QS, 9S"
    turn, bits = turn_at(dealt(ONE_HAND, hands, moves, "9H")), euchre.BITS[Suit.HEARTS]
    by_the_rules = [mask(turn.sample().hands[1], bits) for _ in range(200)]
    inferred = [deal[1] for deal in islice(guesses(turn), 200)]
    before, after = (
        sum(hand > euchre.PLAIN for hand in hands) for hands in (by_the_rules, inferred)
    )
    assert after < before / 2


@pytest.mark.parametrize("seed", range(30))
def test_a_playout_of_euchre_scores_as_the_rules_do(seed):
    *_, state = islice((s for s in states(ONE_HAND, seed) if s.caller is not None), 2 + seed % 7)
    bits, caller = euchre.BITS[state.trick.trumps], state.caller
    *_, (_, position, _) = positions(state.view(0), caller)
    points = euchre.play_out(position, [mask(hand, bits) for hand in state.hands])
    while moves := state.legal_moves():
        *_, (seat, position, _) = positions(state.view(0), caller)
        card = euchre.usual_card(position, mask(state.hands[seat], bits))
        state.apply(next(move for move in moves if bits[move.card] == card), SeededRng(1))
    assert points == state.outcome().payoffs[caller]


@pytest.mark.parametrize("seed", range(20))
def test_a_playout_of_hearts_scores_as_the_rules_do(seed):
    *_, state = islice(states(NO_PASS, seed), 1 + seed)
    shooter, bits, guessed = seed % 5 - 1, hearts.BITS, None
    while moves := state.legal_moves():
        trick, seat = [bits[card] for card in state.trick.cards], state.player
        unplayed, hands = (
            hearts.DECK ^ mask(state.played, bits),
            [mask(h, bits) for h in state.hands],
        )
        position = hearts.Position(state.trick.leader, trick, unplayed, state.points)
        legal = {bits[move.card]: move for move in moves}
        if shooter != hearts.NOBODY and sum(state.points) != state.points[shooter]:
            shooter = hearts.NOBODY
        card = hearts.usual_card(position, hands[seat], sum(legal), for_moon=seat == shooter)
        card = card if len(legal) > 1 else sum(legal)
        guessed = guessed or hearts.play_out(position, hands, card, hearts.Moon(shooter, [26] * 4))
        state.apply(legal[card], SeededRng(1))
    assert list(state.totals) == ([26 - n for n in guessed] if 26 in guessed else guessed)


def test_guesses_fit_what_the_seat_knows_and_follow_their_likelihood():
    *_, state = islice(states(Hearts(), 3), 45)
    turn, bits = turn_at(state), hearts.BITS
    banned = Counter()
    for pile, cards in state.ruled_out_for_seat(turn.seat):
        banned[[*map(id, state.hands)].index(id(pile))] |= mask(cards, bits)
    for deal in islice(likely_deals(turn, lambda s: s.hands, bits), 200):
        assert deal[turn.seat] == mask(turn.view.hand, bits)
        assert [hand.bit_count() for hand in deal] == [*map(len, state.hands)]
        assert sum(deal) == hearts.DECK ^ mask(state.played, bits)
        assert not any(hand & banned[seat] for seat, hand in enumerate(deal))

    turn = turn_at(next(states(Hearts(), 1)))
    card = next(bit for card, bit in bits.items() if card not in turn.view.hand)
    deals = likely_deals(
        turn, lambda s: s.hands, bits, lambda at, held: 4 if at == 1 and held & card else 1
    )
    assert sum(bool(deal[1] & card) for deal in islice(deals, 1500)) / 1500 == pytest.approx(
        4 / 6, abs=0.06
    )


def test_it_shoots_the_moon_when_it_can():
    hands = (
        "AC KC 3C AD KD AS KS QS AH KH QH JH 9H",
        "2C 4C 5C 6C 2D 3D 4D 2S 3S 4S 2H 3H 4H",
        "7C 8C 9C 5D 6D 7D 8D 5S 6S 7S 5H 6H 7H",
        "TC JC QC 9D TD JD QD 8S 9S TS JS 8H TH",
    )
    cards = [card for row in zip(*map(parse_cards, hands), strict=True) for card in row]
    table = Table(Session(NO_PASS, seed=1, deck=cards), ["human", "careful", "careful", "careful"])
    hints = []
    while table.advance() or not table.session.outcome():
        if table.session.player == 0 and not table.session.outcome():
            hints.append(table.seat(0).hint())
            table.seat(0).play(hints[-1].move)
    assert table.session.outcome().scores == (0, 26, 26, 26)
    assert any(hint.text.endswith(" (to try to shoot the moon).") for hint in hints)


SHOOTER = (
    "2C AC KC QC JC AD KD AS KS AH QH JH 9H",
    "3C 4C 5C 6C 2D 3D 4D 2S 3S 4S 2H 3H KH",
    "7C 8C 5D 6D 7D 8D 5S 6S 7S QS 5H 6H 7H",
    "9C TC 9D TD JD QD 8S 9S TS JS 8H TH 4H",
)


def test_it_takes_points_to_stop_a_moon():
    moves = "2C, 3C, 7C, 9C, 9D, AD, 2D, 5D, AC, 4C, 8C, TC, KC, 5C, QS, TH, QC, 6C, 7H, 8H, QH"
    state = dealt(NO_PASS, SHOOTER, moves)
    assert choices(NO_PASS, state, "careful") == {"play 3H"}
    assert choices(NO_PASS, state) == {"play KH"}


def test_it_keeps_the_card_that_will_stop_a_moon():
    moves = "2C, 3C, 7C, 9C, 9D, AD, 2D, 5D, AC, 4C, 8C, TC, KC, 5C, QS, TH, QC, 6C, 7H, 8H, JC"
    state = dealt(NO_PASS, SHOOTER, moves)
    assert choices(NO_PASS, state, "careful") == {"play KH"}
    assert "play KH" not in choices(NO_PASS, state)


@pytest.mark.parametrize(
    ("game", "bot"), [(ONE_HAND, "expert:60"), (Hearts(target=1), "expert:900")]
)
def test_it_does_not_peek(game, bot):
    """Its move is the same wherever the hidden cards are, even when few playouts decide it."""
    changed = 0
    for seed in range(4 if game is ONE_HAND else 1):
        for made, state in enumerate(states(game, seed, "careful")):
            other = redeal(state, state.player, SeededRng(made))
            changed += [*map(list, other.hands)] != [*map(list, state.hands)]
            assert choices(game, other, bot, 1) == choices(game, state, bot, 1)
    assert changed > 40


@pytest.mark.parametrize("game", [Euchre(target=5), Hearts(target=30)])
def test_with_the_least_effort_it_plays_a_match_among_careless_players(game):
    session = Session(game, seed=2)
    while session.legal_moves():
        session.play_bot("random" if session.player % 2 else "expert:1")
    assert session.outcome().winners


@pytest.mark.parametrize("game", [Euchre(), Hearts()])
def test_it_gives_the_first_hint(game):
    seat = Table(Session(game, seed=1), ["human"] * 4).seat(0)
    assert seat.as_dict()["hints"] == ["expert", "careful"]
    assert seat.hint() == seat.hint("expert")


@pytest.mark.parametrize(
    ("game", "count", "moves"),
    [
        (Euchre(), 16, "pass pass pass diamonds TC TS JS AS QS 9S KS QD 9C AC JC TH"),
        (Hearts(), 20, "3C 5D 8D 2H 9D 6S 2C AS JC JH TD AD 2C 9C AC 6S KD QD JD TD"),
    ],
)
def test_what_it_plays_from_a_seed_is_the_same_on_every_machine(game, count, moves):
    session = Session(game, seed=1)
    made = [str(session.play_bot("expert")).split(" ", 1)[-1] for _ in range(count)]
    assert " ".join(made) == moves


def test_neither_needs_numpy_or_numba():
    program = """
import sys
sys.modules.update(numpy=None, numba=None)
from cardkit import Session, load_game
for name in "euchre", "hearts":
    print(Session(load_game(name), seed=1).play_bot("expert"))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stderr, len(done.stdout.splitlines())) == ("", 2)
