import copy
import pickle

import pytest

from cardkit import ArgumentError, Deck, NotEnoughCardsError, Pile, SeededRng, Session, load_game
from cardkit._play.deals import deal
from cardkit._primitives.shoe import ShuffledAsDealt


def both(size, seed=1):
    (plain := Deck(range(size))).shuffle(SeededRng(seed))
    return ShuffledAsDealt(Deck(range(size)), SeededRng(seed)), plain


@pytest.mark.parametrize("size", [0, 1, 2, 3, 312])
def test_it_deals_what_a_whole_shuffle_would_down_to_the_last_card(size):
    lazy, plain = both(size)
    assert [(len(lazy), lazy.deal_card()) for _ in plain] == [
        (size - dealt, card) for dealt, card in enumerate(plain)
    ]
    with pytest.raises(NotEnoughCardsError):
        lazy.deal_card()


@pytest.mark.parametrize("dealt", [0, 3, 4])
@pytest.mark.parametrize(
    "use",
    [
        list,
        repr,
        copy.copy,
        copy.deepcopy,
        lambda deck: pickle.loads(pickle.dumps(deck)),
        lambda deck: deck.deal_card(bottom=True),
        lambda deck: deck.deal_cards(20),
        lambda deck: deck.deal_to(Pile(), each=2),
        lambda deck: deck.put_back([-1]),
        lambda deck: deck.shuffle(SeededRng(2)),
        lambda deck: deck.sort(),
        lambda deck: deck.cut(5),
    ],
)
def test_any_other_use_finds_it_shuffled(use, dealt):
    lazy, plain = both(200)
    assert lazy.deal_cards(dealt) == plain.deal_cards(dealt)
    assert use(lazy) == use(plain)
    assert (len(lazy), lazy.deal_card(), lazy) == (len(plain), plain.deal_card(), plain)


@pytest.mark.parametrize("count", [-1, True, 2.0])
def test_a_bad_count_is_refused(count):
    with pytest.raises(ArgumentError, match="whole number"):
        both(200)[0].deal_cards(count)


def test_a_run_deals_a_shoe_as_a_session_does():
    game = load_game("blackjack")
    for number in range(1, 20):
        assert deal(game, 7, number)[0] == Session(game, seed=7, game_number=number).state
