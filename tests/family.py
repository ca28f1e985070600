"""The shipped patiences, and ways to make others and to set up their positions."""

from hypothesis import strategies as st

from cardkit import Deck, SeededRng, Session, load_game, parse_cards
from cardkit.patience import Patience, Rules

NAMES = [
    "bakers-game", "beleaguered-castle", "eight-off", "freecell", "king-albert", "klondike",
    "seahaven-towers", "somerset", "streets-and-alleys",
]  # fmt: skip
RULE_SETS = {name: load_game(name) for name in NAMES}
RULE_SETS["klondike-draw-1"] = load_game("klondike", draw=1)
RULE_SETS["freecell-2-cells"] = load_game("freecell", cells=2)


def described(rules, **options):
    return type("Described", (Patience,), {"name": "described", "rules": rules})(**options)


def position(game, columns, *lines, junk_on="KC"):
    """Start from these columns and lines, with every card that they lack buried in one column."""
    text = "\n".join([*(column or ":" for column in columns), *lines])
    named = {card for card in Deck.standard() if str(card) in text} | {*parse_cards(junk_on)}
    rest = " ".join(str(card) for card in Deck.standard() if card not in named)
    return Session(game, board=f"{rest} {junk_on}\n{text}")


def moves(session):
    return {str(move) for move in session.legal_moves()}


@st.composite
def descriptions(draw):
    count = draw(st.integers(1, 5))
    cells, reserve, stock = (draw(st.sampled_from(n)) for n in ([0, 0, 1, 2], [0, 0, 3], [0, 9, 9]))
    filled, aces_up = draw(st.integers(0, cells)), draw(st.booleans())
    left = 52 - 4 * aces_up - filled - reserve - stock
    columns = [len(range(column, left, count)) for column in range(count)]
    return Rules(
        columns=columns,
        face_down=[draw(st.integers(0, 4))] * count,
        build=draw(st.sampled_from(["alternate-colours", "same-suit", "any-suit"])),
        runs=draw(st.sampled_from(["whole", "card-by-card"])),
        spaces=draw(st.sampled_from(["any", "king", "none"])),
        cells=cells,
        filled_cells=filled,
        reserve=reserve,
        stock=stock,
        draw=draw(st.integers(1, 4)),
        redeals=draw(st.sampled_from([None, 0, 1, 2])) if stock else None,
        worry_back=draw(st.booleans()),
        aces_up=aces_up,
    )


def endgame(rules, seed, left):
    """Return a board with that many cards left, strewn over the places that the rules have."""
    rng, heights = SeededRng(seed), dict.fromkeys("CDHS", 13)
    for _ in range(left):
        heights["CDHS"[rng.randrange(4)]] -= 1
    heights = {suit: max(height, 0) for suit, height in heights.items()}
    cards = Deck(card for card in Deck.standard() if card.value > heights[card.suit.value])
    cards.shuffle(rng)

    def some(most):
        return " ".join(map(str, cards.deal_cards(rng.randrange(min(most, len(cards)) + 1))))

    lines = ["Foundations: " + " ".join(f"{s}-{'0A23456789TJQK'[n]}" for s, n in heights.items())]
    lines += [f"Freecells: {some(rules.cells)}"]
    lines += [f"Reserve: {some(2)}"] if rules.reserve else []
    if rules.stock:
        lines += [f"Talon: {some(5)}", f"Waste: {some(3)}"]
    columns = [[] for _ in rules.columns]
    for card in cards:
        columns[rng.randrange(len(columns))].append(card)
    for column in columns:
        hidden = rng.randrange(len(column)) if column and any(rules.face_down) else 0
        lines.append(
            ": " + " ".join(f"<{c}>" if at < hidden else str(c) for at, c in enumerate(column))
        )
    return "\n".join(lines)
