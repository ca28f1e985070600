"""What must hold of every script: the examples, the shipped games and the toys."""

import pickle

import pytest

from cardkit import SeededRng, Session, Table, copy_state, game_names, load_game
from cardkit._play.save_format import Save
from cardkit._play.session import replayed
from cardkit._state.hidden_cards import sampler
from cardkit.script import Script
from cardkit.script._fitting import fitted
from crazy_eights import CrazyEights
from deck_builder import Harbour
from draft import Picnic
from durak import Durak
from go_fish import GoFish
from kuhn_poker import KuhnPoker
from leduc_poker import LeducPoker
from president import President
from script_toys import Auction, Blind, Bluff, Spies
from whist import Whist

EXAMPLES = [CrazyEights(3), Whist(2), President(), KuhnPoker(), LeducPoker(), GoFish(), Durak()]
EXAMPLES += [Picnic(), Harbour()]
SHIPPED = [game for game in map(load_game, game_names()) if isinstance(game, Script)]
SCRIPTS = [*EXAMPLES, Spies(), Blind(), Auction(), Bluff()]
SCRIPTS += [game for game in SHIPPED if game.name != "crazy-eights"]
every_script = pytest.mark.parametrize("game", SCRIPTS, ids=lambda game: game.name)


def positions(game, count=40):
    """Yield positions from all through some random games, each with a seat and a generator."""
    for seed in range(1, 100):
        rng = SeededRng(seed)
        (deck := game.deck()).shuffle(rng)
        state = game.deal(deck, rng)
        for made in range(200):
            if made % 5 == seed % 5 or state.outcome():
                yield state, rng.randrange(game.players), SeededRng(seed, made + 1)
                if not (count := count - 1):
                    return
            if not (moves := state.legal_moves()):
                break
            state.apply(moves[rng.randrange(len(moves))], rng)


def all_it_sees(state, seat):
    view, is_to_move = state.view(seat), state.player == seat
    cards = [[str(card)] for card in state.game.deck()[::7]]
    return (
        view,
        view.as_scene().as_dict(),
        state.announcement_for_seat(None, 0, seat),
        state.player,
        state.early_moves_for_seat(seat),
        is_to_move and (state.legal_moves(), [*map(state.reason_for_refusal, cards)]),
    )


def play_on(state, seed, count=12):
    rng = SeededRng(seed)
    while (count := count - 1) and (moves := state.legal_moves()):
        state.apply(moves[rng.randrange(len(moves))], rng)
    return state, [all_it_sees(state, seat) for seat in range(state.game.players)]


@every_script
def test_a_copy_plays_on_as_the_original_does(game):
    for state, _, _ in positions(game, 15):
        before, twins = copy_state(state), [copy_state(state), pickle.loads(pickle.dumps(state))]
        assert play_on(twins[0], 1) == play_on(twins[1], 1)
        assert state == before
    assert play_on(state, 1) == play_on(before, 1)


@every_script
def test_a_sample_looks_the_same_and_gives_the_same_samples(game):
    differ = 0
    for state, seat, rng in positions(game):
        sample = sampler(state, seat)(rng)
        assert all_it_sees(sample, seat) == all_it_sees(state, seat)
        assert copy_state(sample).view(seat) == state.view(seat)
        assert sampler(sample, seat)(SeededRng(1)) == sampler(state, seat)(SeededRng(1))
        differ += sample != state
        play_on(sampler(sample, (seat + 1) % game.players)(rng), 1, 4)
    assert differ > 10


@every_script
def test_the_true_cards_always_fit_what_a_seat_knows(game):
    for state, seat, rng in positions(game):
        if state.outcome():
            continue
        live = state._replayed(clues=True)
        known, kit = state.start.memory.of(live.kit, seat), live.kit
        for at, event in enumerate(live.log):
            if event.source:
                known.learn(event.told_to(seat), live.clues.get(at))
        known.settle()
        for where, slots in known.slots.items():
            cards = [kit.copies[card] for card in live.places[where]]
            assert len(cards) == len(slots)
            if where[0].look == "hand":
                fits = [sum(1 << at for at, card in enumerate(cards) if card & s) for s in slots]
                assert fitted(fits, rng) is not None
            else:
                assert all(map(int.__and__, cards, slots))


@pytest.mark.parametrize("game", SCRIPTS[:13], ids=lambda game: game.name)
def test_a_game_is_undone_saved_and_told_whole(game):
    session = Session(game, seed=2)
    table = Table(session, ["human"])
    views = [session.view(0)]
    while not session.outcome() and len(views) < 70:
        session.play_bot("random")
        views.append(session.view(0))
    assert replayed(Save(session.to_json()), type(game)).state == session.state
    assert all(line[0].isupper() or line[0].isdigit() for line in table.seat(0).news())
    for view in views[::-1][1:9]:
        session.undo()
        assert session.view(0) == view


def test_a_position_does_not_grow_with_the_match():
    def size_after(turns):
        session = Session(Bluff(turns=10_000), seed=1)
        for made in range(3 * turns):
            moves = session.legal_moves()
            session.play(moves[0] if made % 3 < 2 else "accept")
        return len(pickle.dumps(session.state))

    assert max(map(size_after, [300, 310, 320])) < 2 * max(map(size_after, [30, 40, 50]))
