#!/usr/bin/env python3
"""Play Clock solitaire, and count how often each score comes up."""

import sys
from collections import Counter

try:
    import cardkit
    from cardkit.games.clock import ClockSolitaire, ClockState
    from cardkit.terminal import Parser, Progress, parse_count, run
except ModuleNotFoundError:
    sys.exit("cardkit is not installed here: run the set-up command at the top of README.md.")

LEVELS = ("verbose", "normal", "silent")
SCORES = range(14)


def print_board(state: ClockState) -> None:
    """Show the thirteen piles, hidden cards and all."""
    print("\n".join(f"Pile {number:2}: {pile}" for number, pile in enumerate(state.piles, 1)))


def print_game(state: ClockState, rng: cardkit.Rng, number: int, verbose: bool) -> None:
    """Play a dealt game to its end, showing its first and last boards or all of them."""
    print(f"Game {number}")
    print_board(state)
    print(f"Score: {state.score}\n")
    steps = 0
    while moves := state.legal_moves():
        source = state.current
        state.apply(moves[0], rng)
        steps += 1
        if verbose:
            card = state.piles[state.current].top
            print(f"Step {steps}: {card} from pile {source + 1} to pile {state.current + 1}")
            print_board(state)
            print()
    print(f"Game {number} {'lost' if state.score else 'won'} after {steps} steps")
    print_board(state)
    print(f"Score: {state.score}\n")


def print_summary(scores: Counter[int]) -> None:
    """Show how many games ended with each score."""
    games = scores.total()
    width = len(str(max(scores.values(), default=0)))
    print(f"Games played: {games}")
    for score in SCORES:
        print(f"Score {score:2}: {scores[score]:{width}} ({scores[score] / (games or 1):7.2%})")


def read_words(parser: Parser, words: list[str]) -> tuple[str, int]:
    """Return the level and the number of games, which may come in either order or not at all."""
    levels = [word.lower() for word in words if word.lower() in LEVELS]
    counts = []
    for word in words:
        if word.lower() not in LEVELS:
            try:
                counts.append(parse_count(word))
            except cardkit.ArgumentError as error:
                parser.error(f"{error}, nor one of the levels {', '.join(LEVELS)}")
    if len(levels) > 1 or len(counts) > 1:
        parser.error(f"give at most one level and one number of games, not {' '.join(words)!r}")
    return levels[0] if levels else "normal", counts[0] if counts else 1


def main() -> None:
    """Play the games that the command line asks for. Ctrl-C still gets a summary."""
    parser = Parser(description=__doc__, usage="%(prog)s [verbose|normal|silent] [GAMES] [options]")
    parser.add_argument(
        "words",
        nargs="*",
        metavar="LEVEL, GAMES",
        help="how much to print, and how many games to play (default: normal 1)",
    )
    parser.add_deal_arguments()
    args = parser.parse_intermixed_args()
    level, games = read_words(parser, args.words)
    game = ClockSolitaire()
    given = parser.chosen_deck(args, game)
    if given and games > 1:
        parser.error(
            f"--deck, --deck-file and --ms-deal are one deal: GAMES must be 1, not {games}"
        )
    seed = 0 if given else parser.chosen_seed(args)
    scores = Counter[int]()

    def keep(so_far: "cardkit.Simulation") -> None:
        nonlocal scores
        scores = so_far.scores[0]
        bar.update(so_far.games)

    try:
        with Progress(games, hidden=level != "silent" and sys.stdout.isatty()) as bar:
            if level == "silent":
                cardkit.simulate(game, games, seed=seed, deck=given, workers="auto", progress=keep)
            else:
                for number in range(1, games + 1):
                    rng = cardkit.SeededRng(seed, number)  # the deal that simulate gives this game
                    deck = given or game.deck()
                    if not given:
                        deck.shuffle(rng)
                    state = game.deal(deck, rng)
                    print_game(state, rng, number, level == "verbose")
                    scores[state.score] += 1
                    bar.update(number)
    except KeyboardInterrupt:
        print(f"\nInterrupted: partial results, for {scores.total()} of {games} games")
        print_summary(scores)
        raise
    print_summary(scores)


if __name__ == "__main__":
    run(main)
