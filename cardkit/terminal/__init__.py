"""What a script needs to behave like the ``cardkit`` command: arguments, progress, clean exits."""

from cardkit.terminal._arguments import Parser, parse_count
from cardkit.terminal._progress import Progress
from cardkit.terminal._run import run

__all__ = ["Parser", "Progress", "parse_count", "run"]
