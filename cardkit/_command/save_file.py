"""The file that a subcommand reads a game from, or keeps it in."""

from typing import Any

from cardkit._play.files import KeptFile, read_at_most
from cardkit._play.save_format import MAX_SAVE_SIZE
from cardkit._play.session import Session, opened


def resume(path: str) -> tuple[Session[Any, Any, Any], KeptFile]:
    """Open a saved game, and return it with its file."""
    data = read_at_most(path, MAX_SAVE_SIZE)
    return opened(path, data), KeptFile(path, data)


def keep(session: Session[Any, Any, Any], file: KeptFile) -> str | None:
    """Save a game, and return what the user must be told if it went to another file."""
    return file.write(session.to_json().encode("ascii"))
