"""``cardkit list``."""

from argparse import Namespace

from cardkit._play.registry import Plugins
from cardkit._primitives.error_text import counted
from cardkit._primitives.errors import CardkitError
from cardkit._protocol.options import settings_text
from cardkit.terminal import Parser
from cardkit.terminal._text import note, say


def add_flags(parser: Parser) -> None:
    """Add nothing: this subcommand has no flags."""


def main(parser: Parser, args: Namespace) -> None:
    """Show each game as it is with its default options, or why it cannot be loaded."""
    plugins = Plugins()
    width = max(map(len, plugins.entries), default=0)
    for name in sorted(plugins.entries):
        try:
            game = plugins.load(name, {})
        except CardkitError as error:
            say(f"{name:{width}}  {' '.join(str(error).split())}")
            continue
        summary = (type(game).__doc__ or "").strip().partition("\n")[0]
        say(f"{name:{width}}  {counted(game.players, 'player'):9}  {summary}".rstrip())
        if settings := settings_text(game):
            say(f"{'':{width}}  {'':9}  options: {settings}")
        if name in plugins.replaced:
            say(f"{'':{width}}  {'':9}  from {plugins.origin(name)}; replaces cardkit's own {name}")
    for fault in plugins.faults:
        note(f"note: {fault}")
    if not plugins.entries:
        say("No games are installed.")
