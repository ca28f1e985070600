"""The checks on a single position."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import partial
from itertools import chain, zip_longest
from os.path import commonprefix
from typing import Any, TypeAlias

from cardkit._bots.seating import find_bot, usual_bot
from cardkit._drawing.scene import Scene
from cardkit._play.views import fields_of
from cardkit._primitives.cards import Card
from cardkit._primitives.error_text import counted, listed, quoted, shortened
from cardkit._primitives.rng import Rng
from cardkit._protocol import AnyState, Outcome, hooks
from cardkit._protocol.offers import early_moves_of, offers
from cardkit._state.constrained_deal import if_inherited
from cardkit._state.copies import copy_state
from cardkit._state.hidden_cards import redeal
from cardkit._state.walk import HOLDERS, holders, walk
from cardkit.testing import _trial as rule
from cardkit.testing._knowledge import check_knowledge, check_refusals
from cardkit.testing._moves import check_all_moves, check_moves, move_texts, texts_of
from cardkit.testing._trial import Trial

Appearance: TypeAlias = tuple[Hashable, bool]  # what was seen of a view, and whether it was drawn

# Drawing a view is slow, and its texts and scene nearly always follow from its value. Values are
# compared at every position, and drawings at the deal, at the end, and once in this many moves.
_DRAWN_EVERY = 4
_CONTEXT = 20  # characters that are shown before the place where two texts differ


def check_position(trial: Trial, state: AnyState, rng: Rng) -> list[Appearance]:
    """Run every check that needs no move to be made, and return how each seat's view appears."""
    _check_cards(trial, state)
    twin = _checked_copy(trial, state, before := trial.snapshot(state))
    moves = check_offers(trial, state, twin)
    seats, phase = range(trial.game.players), len(trial.moves) + trial.number
    is_midgame = trial.moves and moves
    looks = [
        appearance(trial, state.view(seat), not is_midgame or (phase + seat) % _DRAWN_EVERY == 0)
        for seat in seats
    ]
    if trial.snapshot(state) != before:
        trial.fail(rule.LOOKING, "legal_moves, outcome or view changed the state")
    for seat, look in enumerate(looks):
        if seat in (state.player, phase % len(seats)):  # it is slow
            check_knowledge(trial, state, seat, rng)
        other = redeal(state, seat, rng)
        if has_secrets := trial.snapshot(other) != before:
            _check_secrets(trial, state, other, seat, look)
        elif trial.snapshot(other.view(seat)) != trial.snapshot(state.view(seat)):
            trial.fail(rule.FROZEN_VIEWS, f"seat {seat} was given two views of one position")
        with trial.testing(rule.SCENES):
            _check_scene(trial, state, other, seat, look[1])
        if seat == state.player and moves:
            check_refusals(trial, state, other if has_secrets else None, rng)
    return looks


def appearance(trial: Trial, view: object, is_drawn: bool = True) -> Appearance:
    """Return a view's value and, if it is to be drawn, its texts."""
    # An object's default text holds its address, which differs between equal views.
    has_repr = type(view).__repr__ is not object.__repr__
    has_str = has_repr or type(view).__str__ is not object.__str__
    texts = (has_str and str(view), has_repr and repr(view)) if is_drawn else ()
    return (trial.snapshot(view), texts), is_drawn


def _check_cards(trial: Trial, state: AnyState) -> None:
    parts = walk(state)
    if any(hasattr(part, "randrange") for part in parts):
        trial.fail(rule.REPEATABLE, "the state holds a generator; use the one that apply is given")
    piles = [part for part in parts if isinstance(part, HOLDERS)]
    if len(set(map(id, piles))) < len(piles):
        trial.fail(rule.CONSERVED, "the state holds one pile under two names")
    deck, found = Counter(trial.game.deck()), Counter(chain(*piles))
    if found.items() == deck.items():
        return
    if extra := found - deck:
        trial.fail(rule.CONSERVED, f"extra: {listed(extra.elements(), ' ')}")
    # A field may hold a card by itself, or merely mention one that lies in a pile.
    # But an int may be any count, and cards in a list would escape the checks on secrets.
    kinds = set(map(type, deck)) - {int}
    in_lists = [card for part in parts if isinstance(part, list) for card in part]
    loose = Counter(part for part in parts if type(part) in kinds)
    loose -= Counter(card for card in in_lists if type(card) in kinds)
    if missing := deck - found - loose:
        trial.fail(
            rule.CONSERVED,
            f"missing: {listed(missing.elements(), ' ')}. Keep every card in a Pile or Deck of "
            "the state, not in a list, even if it is out of play or was never dealt",
        )


def _checked_copy(trial: Trial, state: AnyState, snapshot: Hashable) -> AnyState:
    with trial.testing(rule.COPIES):
        twin = copy_state(state)
        if trial.snapshot(twin) != snapshot:
            trial.fail(rule.COPIES, "a copy differs from its original")
        if set(map(id, holders(twin))) & set(map(id, holders(state))):
            trial.fail(rule.COPIES, "a copy shares a pile or deck with its original")
    return twin


def check_offers(trial: Trial, state: AnyState, twin: AnyState) -> Sequence[object]:
    """Check a position's moves beside those of a copy, or else its outcome. Return the moves."""
    moves = check_moves(trial, "legal_moves", lambda position: position.legal_moves(), state, twin)
    for seat in range(trial.game.players) if offers(state, hooks.HasEarlyMoves[Any]) else ():
        check_moves(trial, "early_moves_for_seat", partial(early_moves_of, seat=seat), state, twin)
    outcome, seats = state.outcome(), trial.game.players
    if outcome is None:
        if not moves:
            trial.fail(rule.ENDING, "there is neither")
        if not isinstance(state.player, int) or not 0 <= state.player < seats:
            trial.fail(rule.SEATS, f"player is {state.player!r}, of {counted(seats, 'seat')}")
    elif not isinstance(outcome, Outcome):
        trial.fail(rule.ENDING, f"outcome gave {quoted(outcome)}, not an Outcome or None")
    elif moves:
        trial.fail(rule.ENDING, f"the game is over, yet the moves are {listed(texts_of(moves))}")
    elif len(outcome.scores) != seats or any(type(score) is not int for score in outcome.scores):
        trial.fail(rule.SEATS, f"the scores {outcome.scores} are not an int for each of {seats}")
    return moves


def _check_secrets(
    trial: Trial, state: AnyState, other: AnyState, seat: int, look: Appearance
) -> None:
    """Require that a seat notices nothing in ``other``, a re-deal of what it cannot see."""
    if seat == state.player and move_texts(other) != (texts := move_texts(state)):
        trial.fail(
            rule.SECRET_MOVES,
            f"seat {seat}'s moves, {listed(texts)}, change with cards that it cannot see",
        )
    if texts_of(early_moves_of(other, seat)) != (texts := texts_of(early_moves_of(state, seat))):
        trial.fail(
            rule.SECRET_EARLY_MOVES,
            f"seat {seat}'s early moves, {listed(texts) or 'none'}, change with what it cannot see",
        )
    if appearance(trial, other.view(seat), look[1]) != look:
        if appearance(trial, state.view(seat), look[1]) != look:
            trial.fail(rule.FROZEN_VIEWS, f"seat {seat} was given two views of one position")
        change = _difference(trial, "view", state.view(seat), other.view(seat))
        trial.fail(
            rule.SECRET_VIEWS, f"seat {seat}'s view changes with cards that it cannot see: {change}"
        )


def _difference(trial: Trial, path: str, one: Any, other: Any) -> str:
    """Name the first small part in which two values differ, with what each has there."""
    pairs: dict[str, tuple[object, object]] = {}
    if type(one) is type(other) and not isinstance(one, Card) and (fields := fields_of(one)):
        pairs = {f".{name}": (value, getattr(other, name)) for name, value in fields.items()}
    elif isinstance(one, dict) and isinstance(other, dict):
        pairs = {f"[{key!r}]": (one.get(key), other.get(key)) for key in one | other}
    elif isinstance(one, tuple | list) and isinstance(other, tuple | list):
        pairs = {f"[{place}]": pair for place, pair in enumerate(zip_longest(one, other))}
    for step, pair in pairs.items():
        if appearance(trial, pair[0]) != appearance(trial, pair[1]):
            return _difference(trial, path + step, *pair)
    texts = (str(one), str(other)) if str(one) != str(other) else (repr(one), repr(other))
    start = max(0, len(commonprefix(texts)) - _CONTEXT)  # noqa: RUF071 - these are not paths
    ours, theirs = (shortened("..." * bool(start) + text[start:]) for text in texts)
    return f"{path} can be {ours!r} or {theirs!r}"


def check_optional_members(trial: Trial, state: AnyState) -> None:
    """Check each optional member that the game has, at one position."""
    with trial.testing(rule.BOARDS):
        _check_board(trial, state)
    with trial.testing(rule.HANDS):
        so_far = state.payoffs_between_hands() if offers(state, hooks.HasHands) else None
        if so_far is not None and len(so_far) != trial.game.players:
            trial.fail(rule.HANDS, f"they are {quoted(so_far)}")
    with trial.testing(rule.ALL_MOVES):
        check_all_moves(trial, state)
    with trial.testing(rule.USUAL_BOT):
        if offers(trial.game, hooks.HasUsualBot) and (moves := state.legal_moves()):
            bot = find_bot(trial.game, usual_bot(trial.game))
            bot.choose(state, moves, trial.seed, trial.number, len(trial.moves), trial.past)


def _check_board(trial: Trial, state: AnyState) -> None:
    game = trial.game
    if not offers(game, hooks.HasBoards[Any, Any]):
        return
    if not offers(state, hooks.HasBoardText):
        trial.fail(rule.BOARDS, "the game has state_from_board, but its state has no as_board")
    twin = game.state_from_board(text := state.as_board())

    def seen(position: AnyState) -> object:
        views = [trial.snapshot(position.view(seat)) for seat in range(game.players)]
        return views, move_texts(position), position.outcome()

    if not offers(twin, hooks.HasBoardText) or twin.as_board() != text or seen(twin) != seen(state):
        fault = f"this one reads back with other views, moves or text:\n{text}"
        trial.fail(rule.BOARDS, f"{fault}\n{if_inherited('state_from_board')}")


def _check_scene(trial: Trial, state: AnyState, other: AnyState, seat: int, is_drawn: bool) -> None:
    """Require that a seat's scene, moments and all, is the same after a re-deal, and fits."""
    if not offers(view := state.view(seat), hooks.HasScene):
        return
    if not isinstance(scene := view.as_scene(), Scene):
        trial.fail(rule.SCENES, f"as_scene gave {quoted(scene)}, not a Scene")
    if is_drawn and scene != (redrawn := other.view(seat).as_scene()):
        change = _difference(trial, "scene", scene.as_dict(), redrawn.as_dict())
        fault = f"seat {seat}'s scene changes with cards that it cannot see: {change}"
        trial.fail(rule.SECRET_VIEWS, fault)
    if seat == (len(trial.moves) + trial.number) % trial.game.players:  # it is slow
        _check_seats_in(trial, scene, seat)


def _check_seats_in(trial: Trial, scene: Scene, seat: int) -> None:
    data, seats = scene.as_dict(), trial.game.players
    if data["seat"] not in (None, seat):
        trial.fail(rule.SCENES, f"seat {seat}'s scene is made with seat={data['seat']}")
    for part in data, *data["moments"]:
        named = [pile["seat"] or 0 for pile in part["piles"]] + [n["seat"] for n in part["notes"]]
        if max(named, default=0) >= seats:
            trial.fail(rule.SCENES, f"it has a seat {max(named)}, of {counted(seats, 'seat')}")
        if (scores := part["scores"]) and len(scores["totals"]) != seats:
            fault = (
                f"its scores {scores['totals']} are not one for each of {counted(seats, 'seat')}"
            )
            trial.fail(rule.SCENES, fault)
