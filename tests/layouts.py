"""Small positions of Pyramid and TriPeaks."""

from cardkit import Deck, SeededRng


def small_board(game, seed, redeals):
    """Return a board with the top rows of the layout and a short stock, of ranks that often fit."""
    rng, is_pyramid = SeededRng(seed), game.name == "pyramid"
    deck = Deck(c for c in Deck.standard() if str(c)[0] in ("5678K" if is_pyramid else "QKA234"))
    deck.shuffle(rng)

    def some(count, form="{}"):
        return " ".join(form.format(card) for card in deck.deal_cards(count))

    if is_pyramid:
        lines = [f"Row {n}: {some(n) if n <= 3 else '- ' * n}" for n in range(1, 8)]
        lines += [f"Redeals: {redeals}"]
    else:
        lines = [f"Row 1: {some(3, '<{}>')}", f"Row 2: {some(6)}", f"Row 3:{' -' * 9}"]
        lines += [f"Row 4:{' -' * 10}"]
    talon, waste = some(rng.randrange(7)), some(1 + rng.randrange(3))
    return "\n".join([f"Talon: {talon}", f"Waste: {waste}", *lines])
