"""Reads and writes a saved game's file, so that nothing is ever half written or written over."""

import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardkit._primitives.errors import SaveFileError

_PRIVATE = 0o600  # a save shows every hand
_LOCK_SECONDS = 5  # a program that is stuck holding the lock must not hang this one


def read_at_most(path: str | os.PathLike[str], limit: int) -> bytes:
    """Return a file's bytes, stopping one past the limit so that the caller can refuse it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise SaveFileError(f"cannot open {os.fspath(path)}: {_reason(error)}") from error


def holds(path: str | os.PathLike[str], known: Iterable[bytes]) -> bool:
    """Say whether a file holds exactly one of these contents."""
    return Path(path).is_file() and any(read_at_most(path, len(data)) == data for data in known)


def write_if_unchanged(
    path: str | os.PathLike[str], data: bytes, known: Iterable[bytes], *, replace: bool
) -> bool:
    """Write a file and return ``True``, unless it exists and holds something that is not known."""
    try:
        target = Path(os.path.realpath(path))  # write through a link, rather than replace it
        if target.exists() and not target.is_file():
            raise OSError("it is not an ordinary file")
        with _locked(target):
            if target.exists() and not (replace or holds(target, [*known, data])):
                return False
            _replace(target, data)
    except (OSError, ValueError) as error:
        raise SaveFileError(f"cannot save to {os.fspath(path)}: {_reason(error)}") from error
    return True


@contextmanager
def _locked(target: Path) -> Iterator[None]:
    """Keep other cardkit programs from writing a file between a look at it and a write."""
    import filelock  # it is slow to import

    target.parent.stat()  # a folder that is missing is an error, though filelock would make it
    lock = target.with_name(f".cardkit-{zlib.crc32(os.fsencode(target.name.lower())):x}.lock")
    try:
        with filelock.FileLock(lock, timeout=_LOCK_SECONDS, mode=_PRIVATE):
            try:
                yield
            finally:
                # Whoever is waiting sees that it has gone, and makes another. On Windows this
                # fails, and filelock removes it.
                with suppress(OSError):
                    lock.unlink()
    except filelock.Timeout:
        raise OSError("another program is saving to it, and has not finished") from None


def _replace(target: Path, data: bytes) -> None:
    """Write a private file beside the old, and only then give it the old one's name."""
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError("it is read-only")
    draft = target.with_name(f".cardkit-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, _PRIVATE)) as file:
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
