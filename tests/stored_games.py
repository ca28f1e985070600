"""What a stored game must still do, and the program that stores a release's games.

To add a release, unpack it and run this file with that folder first on PYTHONPATH and as the
working directory: ``python .../tests/stored_games.py COMMIT``. It uses only what each release has.
"""

import json
import os
import random
import sys
import tempfile
import zlib
from pathlib import Path

import cardkit
from cardkit import Session, load_game
from programs import DATA, register

EXAMPLES = {
    "crazy-eights": "crazy_eights:CrazyEights",
    "holdem": "texas_holdem:Holdem",
    "kuhn-poker": "kuhn_poker:KuhnPoker",
    "leduc-poker": "leduc_poker:LeducPoker",
    "president": "president:President",
    "westcliff": "westcliff:Westcliff",
    "whist": "whist:Whist",
}
# The options of a match that is short, but has more than one deal.
MATCHES = {
    "blackjack": {"rounds": 3, "decks": 1},
    "cheat": {"players": 3, "max_claims": 30},
    "crazy-eights": {"players": 3},
    "cribbage": {"target": 61},
    "euchre": {"target": 5},
    "gin-rummy": {"target": 40},
    "hearts": {"target": 30},
    "holdem": {"stacks": "30,60,45", "hands": 4},
    "kuhn-poker": {},
    "leduc-poker": {},
    "president": {},
    "whist": {"hands": 2},
}


def legal_texts(session):
    return sorted(map(str, session.legal_moves()))


def turn(session):
    """Return who is to move, how many moves they have, and a hash of those moves' texts."""
    texts = legal_texts(session)
    return f"{session.player}/{len(texts)}/{zlib.crc32(json.dumps(texts).encode()) % 4096:x}"


def result(session):
    outcome = session.outcome()
    return outcome and [list(outcome.scores), sorted(outcome.winners), list(outcome.payoffs)]


def behaviour(session):
    """Return what a player could find out about a game. It reads no state and no view.

    It undoes and redoes every move, and then plays on, so that later chance is covered too.
    """
    found = {"moves": len(session.history), "result": result(session)}
    while session.can_undo:
        session.undo()
    turns, later = [], []
    for _ in range(found["moves"]):
        turns.append(turn(session))
        session.redo()
    while len(later) < 20 and (texts := legal_texts(session)):
        turns.append(turn(session))
        later.append(str(session.play(texts[len(session.history) * 7 % len(texts)])))
    return found | {"turns": " ".join(turns), "later": later, "later_result": result(session)}


def seat_facts(data):
    """Pick from a seat's JSON what does not depend on how a table is worded or laid out."""
    kept = "seat", "seats", "made", "revision", "to_move", "chosen", "can_redo", "stopped"
    outcome = data["outcome"]
    return {key: data[key] for key in kept if key in data} | {"is_over": outcome is not None}


def table_facts(table):
    facts = {"safe_moves": table.safe_moves, "forced_moves": table.forced_moves}
    facts["seats"] = [seat_facts(table.seat(n).as_dict()) for n in range(len(table.seats))]
    facts["names"] = list(getattr(table, "names", [""] * len(table.seats)))
    return facts


def redone(session):
    return [str(session.redo()) for _ in iter(lambda: session.can_redo, False)]


def _played(name, options, moves, **start):
    session, rng = Session(load_game(name, **options), **start), random.Random(name)
    bot = "careful" if name == "gin-rummy" else None  # random players hardly ever knock
    while len(session.history) < moves and (texts := legal_texts(session)):
        gentle = [text for text in texts if not text.startswith(("raise", "bet ", "fold"))]
        texts = gentle if name == "holdem" and rng.random() < 0.8 else texts
        session.play_bot(bot) if bot else session.play(rng.choice(texts))
    return session


def _games(folder):
    sessions = {}
    for name in cardkit.game_names():
        try:
            load_game(name)
        except cardkit.PluginError:  # it came in a later release
            continue
        if name not in MATCHES:
            sessions[name] = _played(name, {}, 6, seed=3)
            continue
        whole = sessions[f"{name} finished"] = _played(name, MATCHES[name], 10_000, seed=1)
        assert whole.outcome()
        sessions[f"{name} late"] = _played(name, MATCHES[name], len(whole.history) - 1, seed=1)
        early = {"kuhn-poker": 0, "leduc-poker": 2, "blackjack": 1, "holdem": 6}.get(name, 15)
        sessions[f"{name} early"] = _played(name, {}, early, seed=2**40 + 5, game_number=2)
    sessions["golf finished"] = _played("golf", {}, 10_000, seed=1)
    if "freecell" in sessions:
        sessions["freecell board"] = _played(
            "freecell", {}, 4, board=sessions["freecell"].as_board()
        )
    for label, session in sessions.items():
        session.tags["player"] = "Zoë"
        session.save(path := folder / f"{label}.json")
        yield {"name": label, "save": json.loads(path.read_text()), **behaviour(session)}


def _tables():
    def seated(name, seats, moves=0):
        table = cardkit.Table(Session(load_game(name, **MATCHES.get(name, {})), seed=4), seats)
        while table.advance() + 1 and moves and table.session.legal_moves():
            table.session.play(legal_texts(table.session)[-1])
            moves -= 1
        return table

    tables = {
        "klondike": seated("klondike", ["human"], 5),
        "euchre": seated("euchre", ["first", "human", "random"], 4),
        "hearts finished": seated("hearts", ["human", "first"], 10_000),
    }
    tables["klondike"].safe_moves = tables["euchre"].forced_moves = True
    if hasattr(cardkit.Table, "rename"):
        tables["euchre"].rename(1, "Zoë")
        for name, moves in ("hearts", 0), ("cribbage", 0), ("president", 0), ("cheat", 1):
            table = tables[f"{name} early choice"] = seated(name, ["human"], moves)
            seats = [table.seat(n) for n in range(len(table.seats)) if n != table.session.player]
            seat = next(seat for seat in seats if seat.early_moves())
            seat.choose(seat.early_moves()[-1])
        for name, moves in ("klondike", 6), ("hearts", 16), ("blackjack", 5):  # across a shuffle
            table = tables[f"{name} undone"] = seated(
                name, ["human", "first"][: 1 + moves // 9], moves
            )
            table.undo(4)
        tables["gin-rummy resigned"] = seated("gin-rummy", ["human"], 5)
        tables["gin-rummy resigned"].resign(1)
    for label, table in tables.items():
        row = {"name": label, "save": json.loads(table.to_json()), "table": table_facts(table)}
        yield row | {"redone": redone(table.session), **behaviour(table.session)}


def _links(folder):
    from serving import Player, serve_command

    with serve_command(folder) as (site, _):
        pair, names = ["human", "human"], ["Ann", "Bob"]
        keys = {
            "klondike": site.keys("klondike", seed=1, names=names[:1]),
            "crazy-eights": site.keys("crazy-eights", pair, names=names),
            "hearts": site.keys("hearts", pair * 2, names=[*names, "Cy", "Di"]),
            "holdem finished": site.keys("holdem", pair, options={"stacks": "20,20"}),
        }
        solitaire = Player(site, keys["klondike"][0])
        for _ in range(3):
            solitaire.play("draw")
        solitaire.do("undo")
        Player(site, keys["crazy-eights"][0]).play()
        Player(site, keys["hearts"][0]).play()
        mover = Player(site, keys["holdem finished"][0]).view["to_move"]
        Player(site, keys["holdem finished"][mover]).play("fold")
        if early := (last := Player(site, keys["hearts"][3])).view.get("early"):
            last.set("choose", move=early[0]["text"])
    with serve_command(folder) as (site, _):  # a new server knows only what was stored
        for label, links in keys.items():
            views = {key: Player(site, key).view for key in links}
            save = json.loads((folder / f"{links[0].partition('.')[0]}.json").read_text())
            seats = {key: seat_facts(view) for key, view in views.items()}
            yield {"name": label, "save": save, "links": seats, "names": views[links[0]]["names"]}


def _store(commit, folder):
    register(folder, "examples", EXAMPLES)
    places = ".", "examples", "examples/crazy_eights", "examples/holdem"
    sys.path[:0] = [str(folder), *(str(Path(place).resolve()) for place in places)]
    os.environ["PYTHONPATH"] = os.pathsep.join(sys.path[:5])
    kinds = {"games": _games(folder)}
    if hasattr(cardkit, "Table"):
        kinds |= {"tables": _tables(), "links": _links(folder / "served")}
    for kind, rows in kinds.items():
        lines = [json.dumps(row, separators=(",", ":")) + "\n" for row in rows]
        (DATA / f"saves/{commit}-{kind}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        _store(sys.argv[1], Path(temporary))
