"""What the first page is told of each game: its description, its opponents and a sample deal."""

from collections.abc import Sequence
from typing import Any

from cardkit import CardkitError, Game, Session, Table, describe, game_names, load_game
from cardkit.web._messages import games_own_code, log

_STANDARD_BOTS = "first", "monte-carlo", "random", "search"
_MOST_MOVES_SHOWN = 8
_PILE_KEYS = "kind", "row", "column", "face_down", "seat", "role"


def catalogue() -> list[dict[str, Any]]:
    """Describe every installed game. One that is broken is listed by its name alone."""
    games = []
    for name in game_names():
        try:
            with games_own_code():
                game = load_game(name)
                games.append(described(game) | {"sample": _sample(game)})
        except CardkitError as error:
            log.error("the game %s is left off the first page: %s", name, error, exc_info=error)
            games.append({"name": name})
    return games


def described(game: Game[Any, Any, Any]) -> dict[str, Any]:
    """Return `describe`, and the ``opponents`` to offer: each a bot, and a player's word for it."""
    with games_own_code():
        about = describe(game)
    bots, usual = about["bots"], about["usual_bot"]
    words = {"random": "Easy"}
    words.setdefault(usual, "Medium")
    words["expert" if "expert" in bots else "search"] = "Strong"
    # Nothing says how well a game's other bots play, so they keep their names.
    words |= {bot: bot.capitalize() for bot in bots if bot not in (*words, *_STANDARD_BOTS)}
    return about | {"opponents": list(map(list, words.items()))}


def usual_bot_for(seat: int, about: dict[str, Any], players: Sequence[str]) -> str:
    """Return the bot to put in a seat that no one has chosen one for, given who has the others."""
    partners = [p for team in about["teams"] or () if seat in team for p in team if p != seat]
    return str(about["usual_partner" if "human" in (players[p] for p in partners) else "usual_bot"])


def _sample(game: Game[Any, Any, Any]) -> list[dict[str, Any]]:
    """Return the piles of one deal as seat 0 sees them, as soon as any card is face up."""
    table = Table(Session(game, seed=sum(game.name.encode())), ["first"])
    for _ in range(_MOST_MOVES_SHOWN):
        piles = table.seat(0).as_dict()["piles"]
        if any(pile["cards"] for pile in piles) or not table.advance(1):
            break
    return [
        {key: value for key, value in pile.items() if key in _PILE_KEYS}
        | {"cards": [[card["face"], card["colour"]] for card in pile["cards"]]}
        for pile in piles
    ]
