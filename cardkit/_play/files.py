"""Reads and writes a saved game's file, so that nothing is ever half written."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from cardkit._primitives.errors import SaveFileError


def read_at_most(path: str | os.PathLike[str], limit: int) -> bytes:
    """Return a file's bytes, stopping one past the limit so that the caller can refuse it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise SaveFileError(f"cannot open {os.fspath(path)}: {_reason(error)}") from error


def write_atomically(path: str | os.PathLike[str], data: bytes) -> None:
    """Write a new file beside the old, and only then give it the old one's name."""
    try:
        target = Path(os.path.realpath(path))  # write through a link, rather than replace it
        if target.exists() and not target.is_file():
            raise OSError("it is not an ordinary file")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError("it is read-only")
        _replace(target, data)
    except (OSError, ValueError) as error:
        raise SaveFileError(f"cannot save to {os.fspath(path)}: {_reason(error)}") from error


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".cardkit-{os.urandom(6).hex()}.tmp")
    try:
        # A private file's draft is private from the start.
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else 0o666
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if target.exists():
                draft.chmod(mode)  # with any permissions that the umask took away
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
        _sync_folder(target.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows and some file systems cannot sync a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
