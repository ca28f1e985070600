"""Plays a save's moves again, with the chance that it holds and no other."""

from collections.abc import Callable, Iterable

from cardkit._play.chance import Chance, Drawing, tape_of
from cardkit._play.old_spellings import moves_hash, respelled
from cardkit._play.save_format import Record
from cardkit._primitives.error_text import located, quoted
from cardkit._primitives.errors import IllegalMoveError, RulesError
from cardkit._primitives.rng import system_rng


class SavedChance(Drawing):
    """The generator that a loaded game is given: its saved chance, and then its own."""

    def __init__(self, record: Record) -> None:
        seed, number = record.seed, record.game_number
        own = Chance(system_rng(), None) if seed is None else Chance.seeded(seed, number)
        self.chance = own._replace(ahead=tape_of(record.chance), is_sealed=True)
        super().__init__(self.chance)


def replay(record: Record, play: Callable[[str], object]) -> None:
    """Make a save's moves, saying in any error which move it was."""
    for made, move in enumerate(record.moves, 1):
        try:
            try:
                play(move)
            except IllegalMoveError:
                play(respelled(move, record.game))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"at move {made}, {error}") from error.__cause__
        except (Exception, SystemExit) as error:
            at = f"at move {made}, {quoted(move, 80)} raised {located(error)}"
            raise RulesError(at) from error


def tags_now(record: Record, moves: Iterable[object]) -> dict[str, str]:
    """Return a save's tags. An older table's waiting moves get today's spelling of their cards."""
    if record.expected or not (pending := record.tags.get("table.pending")):
        return record.tags
    pending = respelled(pending, record.game).replace(moves_hash(record.moves), moves_hash(moves))
    return record.tags | {"table.pending": pending}
