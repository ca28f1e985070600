"""Plays a save's moves again, with the chance that it holds and no other."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from cardkit._play.chance import Chance, Drawing, tape_of
from cardkit._play.old_spellings import moves_hash, respelled
from cardkit._play.save_format import Record
from cardkit._primitives.error_text import located, quoted
from cardkit._primitives.errors import IllegalMoveError, RulesError
from cardkit._primitives.rng import system_rng

if TYPE_CHECKING:
    from cardkit._play.session import Session


class SavedChance(Drawing):
    """The generator that a loaded game is given: its saved chance, and then its own."""

    def __init__(self, record: Record) -> None:
        seed, number = record.seed, record.game_number
        own = Chance(system_rng(), None) if seed is None else Chance.seeded(seed, number)
        self.chance = own._replace(ahead=tape_of(record.chance), is_sealed=True)
        super().__init__(self.chance)


def replay(session: Session[Any, Any, Any], record: Record) -> None:
    """Give a session that was dealt with `SavedChance` the save's moves and tags."""
    for made, move in enumerate(record.moves, 1):
        try:
            try:
                session.play(move)
            except IllegalMoveError:
                session.play(respelled(move, record.game))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"at move {made}, {error}") from error.__cause__
        except (Exception, SystemExit) as error:
            at = f"at move {made}, {quoted(move, 80)} raised {located(error)}"
            raise RulesError(at) from error
    session._timeline.unseal()
    session.tags = record.tags
    if not record.expected and (pending := session.tags.get("table.pending")):
        hashes = moves_hash(record.moves), moves_hash(session.history)
        session.tags["table.pending"] = respelled(pending, record.game).replace(*hashes)
