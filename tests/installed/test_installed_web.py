"""Run by the ``package`` session, on an install with the extra ``web`` alone."""

from importlib.util import find_spec
from pathlib import Path

from serving import serve_command

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "cardkit/web/page"


def test_the_whole_page_is_served_and_a_strangers_game_plays(tmp_path):
    with serve_command(tmp_path, ROOT / "examples/whist.py") as (site, _):
        for file in PAGE.iterdir():
            if file.suffix != ".ts":
                assert site.request("GET", f"/{file.name}").text == file.read_text("utf-8")
        [player] = site.table("whist", ["human", *["random"] * 3])
        assert player.play()["made"] >= 1


def test_every_game_deals_and_offers_only_what_runs_without_numba(tmp_path):
    assert find_spec("numba") is None
    with serve_command(tmp_path) as (site, _):
        for game in site.post("games").json:
            site.keys(game["name"], ["human", *[game["opponents"][-1][0]] * (game["players"] - 1)])
        assert "expert" not in site.post("describe", game="klondike").json["bots"]
        [player] = site.table("klondike", seed=1)
        hints = [player.set("hint", by=by)["text"] for by in player.view["hints"]]
        assert player.view["hints"] == ["greedy", "solver"]  # the first sees no hidden card
        assert [hint[:5] for hint in hints] == ["Hint:", "Hint:"]
