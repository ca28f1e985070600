"""Reads what is typed in ``cardkit play``, and makes the move or gives the command."""

import re
from contextlib import suppress

from cardkit import IllegalMoveError
from cardkit._command.play.commands import Commands
from cardkit._command.play.menu import Menu
from cardkit._command.play.sitting import Sitting


def take_a_turn(sitting: Sitting, commands: Commands) -> None:
    """Ask until something happens that changes the table.

    A line is tried as a menu number, a whole move, a whole command and then an abbreviation.
    """
    screen, seat = sitting.screen, sitting.seat
    menu, unclear = sitting.menu(), ""  # the last line, if it fitted several moves
    whole_moves = {text.lower() for text in menu.texts}
    while True:
        screen.offer(commands.offered())
        line = screen.ask("Which one? " if unclear else "> ")
        earlier, unclear = unclear, ""
        if earlier and not line:
            continue
        if line.lower() not in whole_moves and (command := commands.find(line)):
            if command():
                return
            continue
        text = menu.moves.get(line) or line or menu.on_enter or ""
        if earlier and line not in menu.moves and seat.matching_moves(f"{earlier} {line}"):
            text = f"{earlier} {line}"
        if group := _group_asked_for(menu, line):
            if not (text := _with_cards(sitting, menu, group)):
                continue
            if _is_played(sitting, commands, menu, text):
                return
            continue
        fits = {str(move) for move in seat.matching_moves(text)}
        listed = [move for move in menu.texts if move in fits]
        if len(listed) > 1:
            unclear = text
            screen.show(f"{len(listed)} moves fit {text!r}:")
            screen.show_menu(menu.entries(listed))
            continue
        if listed and listed[0] in menu.amounts and (line in menu.moves or len(fits) > 1):
            amount = menu.amounts[listed[0]]
            if not (value := screen.ask(f"How much? ({amount['least']} to {amount['most']}) ")):
                continue
            text = f"{amount['word']} {value}"
        if _is_played(sitting, commands, menu, text):
            return


def _group_asked_for(menu: Menu, line: str) -> str | None:
    """Return the entry for several cards that a line picks by number or word, with no cards."""
    if line in menu.moves:
        return menu.moves[line] if menu.moves[line] in menu.groups else None
    begun = [text for text in menu.texts if line and text.lower().startswith(line.lower())]
    cards = menu.groups.get(begun[0]) if len(begun) == 1 else None
    is_unfinished = cards and cards["least"] and cards["word"].lower().startswith(line.lower())
    return begun[0] if is_unfinished else None


def _with_cards(sitting: Sitting, menu: Menu, entry: str) -> str:
    """Ask which cards, and return the whole move, or ``""`` if the player names none."""
    word, allowed = menu.groups[entry]["word"], menu.groups[entry]["groups"] or []
    numbered = {str(number): " ".join(cards) for number, cards in enumerate(allowed, 1)}
    sitting.screen.show_menu([f"{number:>2}. {cards}" for number, cards in numbered.items()])
    answer = sitting.screen.ask(f"Choose {menu.how_many(entry)}: ")
    cards = numbered.get(answer, answer).removeprefix(f"{word} ")
    return f"{word} {cards}" if answer else ""


def _is_played(sitting: Sitting, commands: Commands, menu: Menu, text: str) -> bool:
    """Make the move, or the moves that the text lists, or else say why not."""
    try:
        sitting.play(text)
    except IllegalMoveError as error:
        reason = error.reason
    else:
        return True
    with suppress(IllegalMoveError):  # several moves may be listed by their menu numbers
        words = re.split(r"[\s,]+", text)
        sitting.play(" ".join(menu.moves.get(word) or word for word in words))
        return True
    if not menu.texts:
        sitting.screen.refuse(f"The game is over. Type one of: {', '.join(commands.usable())}.")
        return False
    if not text:
        sitting.screen.refuse("Type a move or its number, or help.")
        return False
    if meant := [name for name in commands.usable() if name.startswith(text.lower())]:
        reason = f"for {' or '.join(meant)}, type the whole word"
    sitting.screen.refuse(f"{text[:40]!r} is not a move here: {reason}.")
    return False
