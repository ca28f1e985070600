"""What an app needs to know of a game before it deals one."""

import inspect
import re
from collections import Counter
from typing import Any

from cardkit._bots.seating import offered_bots, usual_bot
from cardkit._drawing.scene_parts import TitledCard
from cardkit._play.session import Session
from cardkit._primitives.deck import Deck
from cardkit._protocol import Game, teams_of
from cardkit._protocol.offers import title_of
from cardkit._protocol.options import described_options, title
from cardkit._table.hints import is_patience
from cardkit._table.players import usual_partner


def describe(game: Game[Any, Any, Any]) -> dict[str, Any]:
    """Return a game's rules, options and bots as plain JSON data, for a menu or a help page.

    - ``name``, ``players`` and ``teams`` are the game's own. ``title`` is what players call it, and
      ``heading`` is its name with its options, as reports give it.
    - ``rules`` is the docstring of its class, with each paragraph or list item on one line, ready
      to be wrapped, and then the rules of each `TitledCard`. ``summary`` is the first line.
    - ``options`` has each option's ``name``, its ``value`` as text, what is ``allowed`` in words,
      and its ``choices`` as texts if there are only a few, or else ``None``. For a form, it also
      has a short ``label``, a ``meaning``, ``labels`` (pairs of a usual value and the words for it)
      and whether it is ``advanced``.
    - ``bots`` has the names of the bots that can play it, among them the ``usual_bot`` and a
      person's ``usual_partner``.
    - ``is_patience`` says whether the solver gives its hints, and can finish or review it.
    - ``has_numbered_deals`` says whether it can be dealt from `ms_deal`.

    >>> from cardkit import load_game
    >>> wrap = describe(load_game("golf"))["options"][0]
    >>> wrap["name"], wrap["value"], wrap["allowed"], wrap["choices"]
    ('wrap', 'false', 'true or false', ['false', 'true'])
    """
    Session(game, seed=0)  # so that a game that cannot be dealt is refused here
    teams = teams_of(game)
    text = inspect.cleandoc(type(game).__doc__ or "")
    titled = [card for card in dict.fromkeys(game.deck()) if isinstance(card, TitledCard)]
    if cards := [
        f"- {card}{f' ({card.corner})' * bool(card.corner)}: {card.rules}"
        for card in titled
        if card.rules
    ]:
        text = "\n".join([text, "", *cards])
    return {
        "name": game.name,
        "title": title_of(game),
        "heading": title(game),
        "players": game.players,
        "teams": teams and list(map(list, teams)),
        "summary": text.partition("\n")[0],
        "rules": re.sub(r"(?<=\S)\n(?![\s*-])", " ", text),
        "options": described_options(game),
        "bots": sorted(offered_bots(game)),
        "usual_bot": usual_bot(game),
        "usual_partner": usual_partner(game),
        "is_patience": is_patience(game),
        "has_numbered_deals": Counter(game.deck()) == Counter(Deck.standard()),
    }
