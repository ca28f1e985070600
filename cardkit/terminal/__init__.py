"""What a script needs to behave like the ``cardkit`` command: arguments, drawing, clean exits."""

from cardkit._drawing.card_rules import card_rules
from cardkit.terminal._arguments import Parser, parse_count
from cardkit.terminal._draw_table import draw_table
from cardkit.terminal._progress import Progress
from cardkit.terminal._run import run
from cardkit.terminal._text import console, printable

__all__ = [
    "Parser",
    "Progress",
    "card_rules",
    "console",
    "draw_table",
    "parse_count",
    "printable",
    "run",
]
