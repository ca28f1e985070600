"""Westcliff: the manual's example of a patience that is only described."""

from cardkit.patience import Patience, Rules


class Westcliff(Patience):
    """Klondike with ten short columns, and one pass through the stock."""

    name = "westcliff"
    rules = Rules(
        columns=[3] * 10,
        face_down=[2] * 10,
        runs="whole",
        stock=22,
        draw=1,
        redeals=0,
    )
