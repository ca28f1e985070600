"""President, a climbing game: the manual's example of several cards and several people at once."""

import attrs

from cardkit import PlayingCard, ace_high
from cardkit.script import Must, Place, Player, Script, Tabletop

CLEARED = Place("Cleared", seen_by="everyone", look="away")
TITLES = "President", "second", "third"


def higher_than(top: PlayingCard) -> Must:
    """Make the rule for beating a card."""
    return Must(f"beat {top} with as many cards", lambda card: ace_high(card) > ace_high(top))


@attrs.frozen
class President(Script):
    """Be the first to play all your cards.

    Four players get 13 cards each, and aces are high. First everyone gives two cards to the left.
    The first player then leads one to four cards of one rank. In turn, play as many cards of a
    higher rank, or pass. When everyone else has passed, whoever played last leads again.

    The first player out is the President, and scores 3. The second scores 2, and the third 1.
    """

    name = "president"
    players = 4

    async def play(self, table: Tabletop) -> None:
        table.deal(13)
        prompt = "Give two cards to the player on your left."
        await table.together(
            me.play_several(2, 2, to=me.left.hand, word="give", prompt=prompt)
            for me in table.players
        )

    async def turn(self, table: Tabletop, best: Player) -> Player:
        """Lead, and play on until no one beats the last cards."""
        prompt = "Lead any cards of one rank."
        await best.play_several(1, 4, to=best.played, alike=ace_high, prompt=prompt)
        size = len(best.played)
        while True:
            if not best.hand:
                self.go_out(table, best)
            beat = higher_than(best.played.top)
            for me in best.others:
                if await me.play_several(
                    size, size, beat, to=me.played, alike=ace_high, may="pass"
                ):
                    best.played.move_all(to=table[CLEARED], say="")
                    best = me
                    break
            else:
                best.announce("win the round", cards=best.played)
                best.played.move_all(to=table[CLEARED], say="")
                return best.left if best.is_out else best

    def go_out(self, table: Tabletop, me: Player) -> None:
        """Score for a player who has no cards left. The game ends when only one has any."""
        place = 4 - len(table.playing)
        me.drop_out(TITLES[place])
        me.score(3 - place, f"going out {TITLES[place] if place else 'first'}")
        if len(table.playing) == 1:
            table.end()

    def order(self, card: PlayingCard) -> int:
        return ace_high(card)
