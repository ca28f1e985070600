#!/usr/bin/env python3
"""Clear a pile of five cards by playing each on a card that is one higher or one lower."""

import sys

try:
    from cardkit import Session
    from cardkit.games.one_pile import DRAW, PLAY, NumberCard, OnePileSolitaire, OnePileView
    from cardkit.terminal import Parser, run
except ModuleNotFoundError:
    sys.exit("cardkit is not installed here: run the set-up command at the top of README.md.")

PLAY_CHOICE = "1"
DRAW_CHOICE = "2"
MOVES = {PLAY_CHOICE: PLAY, DRAW_CHOICE: DRAW}
MENU = f"{PLAY_CHOICE}. Play from pile\n{DRAW_CHOICE}. Draw from deck\nChoose a move: "


def deal() -> Session[NumberCard, str, OnePileView]:
    """Lay out the deck that the command line gives, or else a shuffled one."""
    parser = Parser(description=__doc__)
    parser.add_deal_arguments(ms_deal=False)
    args = parser.parse_args()
    game = OnePileSolitaire()
    if deck := parser.chosen_deck(args, game):
        return Session(game, deck=deck)
    return Session(game, seed=parser.chosen_seed(args))


def print_cards(view: OnePileView) -> None:
    """Show the only two cards that the player may see."""
    print(f"Top of pile: {view.top}")
    print(f"Card to match: {view.to_match}")


def play(session: Session[NumberCard, str, OnePileView]) -> None:
    """Ask for moves until the game ends. A move that the rules forbid changes nothing."""
    print("One pile Solitaire")
    while (outcome := session.outcome()) is None:
        print_cards(session.view())
        print(MENU, end="", flush=True)
        move = MOVES.get(input().strip())
        if move is None:
            print(f"Type {PLAY_CHOICE} to play or {DRAW_CHOICE} to draw.", file=sys.stderr)
        elif move in session.legal_moves():
            session.play(move)
    if outcome.winners:
        print("Congratulations, you win!")
    else:
        print_cards(session.view())
        print("No moves left, you lose.")


if __name__ == "__main__":
    run(lambda: play(deal()))
