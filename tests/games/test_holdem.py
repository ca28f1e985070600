import warnings
from collections import Counter

import pytest

from cardkit import (
    Amount,
    Deck,
    IllegalMoveError,
    OptionError,
    SeededRng,
    Session,
    Table,
    compare,
    load_game,
    parse_cards,
)
from cardkit._protocol.amounts import grouped
from cardkit.script import HAND, OUT
from cardkit.testing import check_game
from texas_holdem import Holdem
from texas_holdem.hands import best_five, in_words, place

BOARD = "2C 7D 9H JS 4D"


def table(stacks, moves="", held=(), **options):
    """Deal those hands from seat 0 and then the board, and make moves that have commas between."""
    rows = zip(*map(parse_cards, held), strict=True)
    cards = [card for row in rows for card in row] + parse_cards(BOARD) if held else None
    session = Session(Holdem(stacks=stacks, **options), seed=1, first_cards=cards)
    for move in filter(None, moves.split(", ")):
        session.play(move)
    return session


def choices(session):
    return session.player, ", ".join(map(str, grouped(session.legal_moves())))


@pytest.mark.parametrize(
    ("stacks", "moves", "seat", "legal"),
    [
        ((200,) * 4, "", 2, "call, fold, raise 4 to 200"),
        ((200,) * 4, "call, call, call", 1, "check, raise 4 to 200"),
        ((200,) * 4, "call, call, call, check", 0, "check, raise 2 to 198"),
        ((200,) * 4, "raise 10", 3, "call, fold, raise 18 to 200"),
        ((200, 200), "", 1, "call, fold, raise 4 to 200"),  # the button is first before the flop
        ((200, 200), "call, check", 0, "check, raise 2 to 198"),
        ((200, 200, 200, 13), "raise 10", 3, "call, fold, raise 13"),
        ((200, 200, 200, 13), "raise 10, raise 13", 0, "call, fold, raise 21 to 200"),
        ((200, 200, 200, 13), "raise 10, raise 13, call, fold", 2, "call, fold"),
        (
            (18, 200, 200, 13),
            "raise 10, raise 13, raise 18, call",
            2,
            "call, fold, raise 26 to 200",
        ),
        ((200, 200, 3), "raise 3", 0, "call, fold, raise 5 to 200"),
        ((200, 200, 200, 3), "call, raise 3, call, call", 2, "call, fold"),
        ((200, 50), "raise 50", 0, "call, fold"),
    ],
)
def test_who_moves_and_what_is_legal(stacks, moves, seat, legal):
    assert choices(table(stacks, moves)) == (seat, legal)


@pytest.mark.parametrize(
    ("stacks", "hands", "moves", "gains"),
    [
        ((9, 9, 9), ("AS AH", "KS KH", "QS QH"), "fold, fold", (-1, 1, 0)),
        # The main pot goes to the aces, the side pot to the kings, and the rest goes back.
        ((10, 50, 99), ("AS AH", "KS KH", "QS QH"), "raise 99, call, call", (20, 30, -50)),
        # The odd chip goes to the first winner to the left of the button.
        ((9, 9, 9), ("3S 5H", "AS KH", "AH KS"), "raise 9, fold, call", (-1, 1, 0)),
        # The big blind is not asked to check when no one is left to bet against.
        ((9, 9, 2), ("3S 5H", "KS KH", "AS AH"), "call, fold", (-1, -2, 3)),
        ((1, 1), ("KS KH", "AS AH"), "", (-1, 1)),
    ],
)
def test_pots_worked_out_on_paper(stacks, hands, moves, gains):
    outcome = table(stacks, moves, hands).outcome()
    assert outcome.scores == outcome.payoffs == gains


def test_hands_are_shown_at_a_showdown_and_folded_ones_never():
    hands = "3S 5H", "AS KH", "JH 9S"
    session = table((9, 9, 9), "raise 9, fold", hands)
    session.play("call")
    assert session.state.announcement_for_seat("call", 1, 1).splitlines() == [
        "You call.",
        f"{BOARD} are turned up.",
        "You show KH AS.",
        "Seat 2 shows JH 9S.",
        "Seat 2 wins the pot of 19 with jacks and nines, seven kicker.",
    ]
    assert session.view(1)[HAND, 0] == (None, None)
    assert table((9, 9, 9), "fold, fold", hands).view(0)[HAND, 1] == (None, None)


def test_a_showdown_marks_the_five_cards_and_pays_each_pot_by_name():
    session = table((10, 50, 99), "raise 99, call, call", ("AS AH", "KS KH", "QS QH"))
    scene = session.view(2).as_scene().as_dict()
    assert scene["ending"].endswith(
        "Seat 0 wins the main pot of 30 with a pair of aces, jack kicker. "
        "Seat 1 wins the side pot of 80 with a pair of kings, jack kicker."
    )
    marked = {card["text"] for pile in scene["piles"] for card in pile["cards"] if card["marked"]}
    assert (marked, scene["scores"]["totals"]) == ({"AS", "AH", "JS", "9H", "7D"}, [30, 80, 49])


def test_a_loser_never_has_the_winners_label():
    for number in range(300):
        (deck := Deck.standard()).shuffle(SeededRng(number))
        fives = [best_five([*deck[at : at + 2], *deck[4:9]]) for at in (0, 2)]
        names = {in_words(five, fives) for five in fives}
        assert len(names) == len(set(map(place, fives)))


def test_by_house_rule_all_the_odd_chips_go_to_one_seat():
    hands = "3S 5H", "3C 5D", "AS KH", "AH KS", "AD KC"
    session = table((3, 2, 9, 9, 9), "raise 9, call, call, call", hands)
    assert session.outcome().scores == (-3, -2, 3, 1, 1)


def test_by_house_rule_a_seat_may_post_the_big_blind_twice_running():
    held = "3S 5H", "AS AH", "KS KH"
    assert table((9, 9, 5), "", held, hands=2).view(0).bets == (1, 2, 0)
    assert table((9, 9, 5), "raise 5, fold, call", held, hands=2).view(0).bets == (1, 2, 0)


def test_the_button_moves_on_and_a_seat_with_no_chips_sits_out():
    hands = "KS KH", "AS AH", "3S 5H", "3C 5D"
    session = table((5, 99, 99, 99), "fold, fold, raise 5, call", hands, hands=3)
    view = session.view(0)
    assert (view.dealer, view.bets, view.hand, view[OUT, 0]) == (1, (0, 0, 1, 2), (), "out")
    assert session.state.payoffs_between_hands() == (-5, 5, 0, 0)
    assert table((5, 99), "raise 5, call", hands[:2], hands=3).outcome().scores == (-5, 5)


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("AS 2S 3S 4S 5S", "a straight flush, five high"),
        ("AS AH AD AC KS", "four aces, king kicker"),
        ("2S 2H 2D 3C 3S", "a full house, twos over threes"),
        ("2S 3S 4S 5S 7S", "a flush, seven high"),
        ("AH 2S 3S 4S 5S", "a straight, five high"),
        ("2S 2H 2D 3C 4S", "three twos, four kicker"),
        ("2S 2H 3D 3C 4S", "threes and twos, four kicker"),
        ("2S 2H 3D 4C 5S", "a pair of twos, five kicker"),
        ("AS KH QD JC 9S", "ace high"),
    ],
)
def test_hands_are_named(cards, name):
    assert in_words(best_five(parse_cards(cards))) == name


@pytest.mark.parametrize(
    ("moves", "typed", "reason"),
    [
        ("", "check", "there is a bet of 2 to call"),
        ("", "raise 3", "4 to 200"),
        ("call, call, call", "fold", "check for free"),
        ("raise 10, raise 13, call, fold", "raise 50", "does not reopen the betting"),
    ],
)
def test_refusals(moves, typed, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        table((200, 200, 200, 13), moves).play(typed)


@pytest.mark.parametrize("stacks", ["200", "1,1,1,1,1,1,1", "200,0", "200,10001"])
def test_bad_stacks_are_refused(stacks):
    with pytest.raises(OptionError, match="stacks must"):
        load_game("holdem", stacks=stacks)


def test_it_passes_the_conformance_check_with_no_warning():
    with warnings.catch_warnings(action="error"):
        check_game(Holdem(stacks=(40, 9, 25), hands=3), games=3)


def test_honest_beats_random():
    result = compare(Holdem(stacks=(200, 200)), "honest", "random", 1000, seed=1)
    assert result.payoff_difference.low > 0


@pytest.mark.long
def test_1000_random_hands_agree_with_pokerkit():
    from pokerkit_hands import Hand

    seen = Counter()
    for number in range(1, 1001):
        rng = SeededRng(2, number)
        stacks = [1 + rng.randrange((8, 30, 200)[number % 3]) for _ in range(2 + number % 5)]
        session = Session(Holdem(stacks=stacks), seed=1, game_number=number)
        theirs = Hand(stacks, session.deck)
        while moves := session.legal_moves():
            view, state = session.view(), theirs.state
            assert (session.player, view.to_call) == (
                state.actor_index,
                state.checking_or_calling_amount,
            )
            assert (view.chips, view.bets) == (tuple(state.stacks), tuple(state.bets))
            assert ("fold" in moves, "check" in moves) == (state.can_fold(), not view.to_call)
            raises = [move for move in moves if isinstance(move, Amount)]
            least = state.min_completion_betting_or_raising_to_amount
            most = state.max_completion_betting_or_raising_to_amount
            if least and not raises:
                # PokerKit lets an all-in of one chip reopen the betting if it is a round's first
                # raise, though a full raise is two.
                assert (view.to_call, state.completion_betting_or_raising_amount) == (1, 1)
                seen["reopened by one chip"] += 1
            else:
                assert [move.value for move in raises] == (
                    list(range(least, most + 1)) if least else []
                )
            seen["not reopened"] += "reopen" in (session.state.reason_for_refusal(["raise"]) or "")
            options = [*moves[: len(moves) - len(raises)], moves[0], *raises[:1]]
            options += [raises[rng.randrange(len(raises))], raises[-1]] if raises else []
            theirs.play(session.play(options[rng.randrange(len(options))]))
        theirs.check_down()
        assert not theirs.state.status
        assert list(session.outcome().scores) == theirs.state.payoffs
        seen["side pots"] += theirs.pots_pushed() > 1
    assert seen["side pots"] > 100
    assert seen["not reopened"] > 20
    assert seen["reopened by one chip"] < 20


def seen_by(seat, session):
    return Table(session, ["human"]).seat(seat).as_dict()


def test_the_table_notes_what_each_seat_has_done_in_this_round():
    seen = seen_by(2, table((200,) * 4, "call, fold, call, check, check, raise 5"))
    notes = sorted((note["seat"], note["text"]) for note in seen["notes"])
    assert notes == [(0, "checks"), (1, "bet 5"), (3, "dealer"), (3, "folded")]
    assert seen["prompt"] == "It costs 5 to call."
    assert [amount["amount"] for amount in seen["amounts"]] == [21, 198]


def test_a_showdown_is_held_before_the_next_hand():
    session = table((9, 20, 9), "raise 9, fold, call", ("3S 5H", "AS KH", "JH 9S"), hands=2)
    [moment] = seen_by(0, session)["moments"]
    assert moment["wait"]
    assert moment["text"].endswith("Seat 2 wins the pot of 19 with jacks and nines, seven kicker.")
    notes = [(note["seat"], note["text"]) for note in moment["notes"]]
    assert notes == [(0, "folded"), (1, "ace high"), (2, "jacks and nines, seven kicker")]
    piles = [" ".join(card["text"] for card in pile["cards"]) for pile in moment["piles"]]
    assert piles == [BOARD, "5H 3S", "KH AS", "JH 9S"]
    assert (moment["scores"]["totals"], moment["scores"]["hands"]) == ([8, 11, 19], [[-1, -9, 10]])


@pytest.mark.parametrize("stacks", [(3, 3), (1, 2, 5), (4, 1, 2, 9, 3)])
def test_there_is_a_moment_only_just_after_a_hand(stacks):
    for seed in range(25):
        session = Session(Holdem(stacks=stacks, hands=9), seed=seed)
        while session.legal_moves():
            is_between = session.state.payoffs_between_hands() is not None
            assert bool(session.view().as_scene().as_dict()["moments"]) == is_between
            session.play_bot()


def test_a_showdown_for_three_leaves_the_cards_to_the_table_and_the_news():
    session = table((9, 9, 9), "raise 9, call, call", ("AS AH", "KS KH", "QS QH"))
    assert "show" not in session.view(2).as_scene().as_dict()["ending"]
    assert session.state.announcement_for_seat("call", 2, 2).count(" show") == 3
