"""What a table and its seats both work on."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, Generic, NamedTuple

from cardkit._bots.seating import find_bot
from cardkit._drawing.scene import Scene
from cardkit._play.session import Session
from cardkit._play.timeline import Step
from cardkit._play.views import scene_from_fields, scene_of
from cardkit._protocol import M, Outcome, State, V
from cardkit._protocol.checked_moves import checked_outcome
from cardkit._protocol.many_moves import frozen, split
from cardkit._table.early_choices import PER_CHOICE, EarlyChoices, idle_answer, question
from cardkit._table.faults import games_own_code
from cardkit._table.hints import Adviser
from cardkit._table.news import HUMAN, Company, News
from cardkit._table.players import Player


class Stop(NamedTuple):
    """The end of play at a table whose game was not over."""

    position: int  # it holds only while the table is at this one, so an undo takes it back
    resigned: int | None  # None if the table was closed


class TableState(Generic[M, V]):
    """A session, and all that a table adds to it.

    Callers hold ``timeline.lock``. Attributes are replaced and never changed in place, so that
    `all_or_nothing` can put them back.
    """

    def __init__(self, session: Session[Any, M, V], players: Sequence[Player]) -> None:
        self.session, self.timeline, self.players = session, session._timeline, players
        self.names = ("",) * len(players)
        self.switches = frozenset[str]()  # of safe_moves and forced_moves, those that are on
        self.adviser = Adviser(session)
        hearers = *range(len(players)), None
        self.news = {seat: News(session.game, self.timeline, seat) for seat in hearers}
        self.earlier_changes = 0  # those that the timeline has not counted
        self.early = EarlyChoices(-1, {}, {}, {})
        self.choices: Mapping[int, int] = {}  # how many early choices each seat has made
        self.stop: Stop | None = None
        self.thought: tuple[tuple[int, Player], M] | None = None  # a bot's turn, and its move
        # The last `can_undo`: what its answer depended on, the moves made then, and the answer.
        self._searched: tuple[object, int, bool] = None, 0, False
        self._standing: tuple[Step, Sequence[M], Outcome | None] | None = None  # after that step

    @property
    def position(self) -> int:
        """A number that rises with every move, undo and redo."""
        return self.earlier_changes + self.timeline.changes

    def revision(self, seat: int | None = None) -> int:
        """Return the revision that a seat is shown, or else the greatest of them."""
        most = max(self.choices.values(), default=0)
        return self.position + PER_CHOICE * (most if seat is None else self.choices.get(seat, 0))

    @property
    def company(self) -> Company:
        """Who is in each seat, and their names."""
        game = self.session.game
        seats = [p if isinstance(p, str) else find_bot(game, p).name for p in self.players]
        return Company(seats, self.names)

    def switch(self, name: str, is_on: bool) -> None:
        """Turn ``safe_moves`` or ``forced_moves`` on or off."""
        self.switches = self.switches | {name} if is_on else self.switches - {name}

    def scene_of(self, view: V) -> Scene:
        """Return a view's own scene, or else one that is made from its fields."""
        with games_own_code():
            return scene_of(view) or scene_from_fields(
                view, self.session.game.deck(), len(self.players)
            )

    def stop_now(self) -> Stop | None:
        """Return the resignation or closing that stands, if one does."""
        return self.stop if self.stop and self.stop.position == self.position else None

    def early_now(self) -> EarlyChoices:
        """Return the waiting choices. They outlast moves, but no other change, such as undo."""
        if self.early.position == self.position:
            return self.early
        with games_own_code():
            return EarlyChoices.none(self.timeline.state, len(self.players), self.position)

    def standing(self) -> tuple[Sequence[M], Outcome | None]:
        """Return the game's legal moves and its outcome, which are found once for a position."""
        if not self._standing or self._standing[0] is not self.timeline.last:
            with games_own_code():
                last, state = self.timeline.last, self.timeline.state
                self._standing = last, frozen(state.legal_moves()), checked_outcome(state)
        return self._standing[1:]

    def is_in_play(self) -> bool:
        """Say whether a move may be made."""
        return bool(self.standing()[0]) and not self.stop_now()

    def is_everyone_ready(self) -> bool:
        """Say whether every person whose early choice could matter has made one."""
        people = [seat for seat, player in enumerate(self.players) if player == HUMAN]
        with games_own_code():
            return self.early_now().are_enough(self.timeline.state, people)

    def automatic_move(self, state: State[M, V]) -> list[M]:
        """Return any move to make for a person unasked, in a list, since 0 may be a move."""
        if not self.switches or self.players[state.player] != HUMAN:
            return []
        with games_own_code():
            moves = state.legal_moves()
            if "forced_moves" in self.switches and len(moves) == 1:
                return [moves[0]]
            scene = scene_of(state.view(state.player)) if "safe_moves" in self.switches else None
        return [m for m in split(moves)[0] if str(m) in scene._safe_moves][:1] if scene else []

    def awaits_person(self, state: State[M, V]) -> bool:
        """Say whether a person has to decide the next move in a position."""
        return self.players[state.player] == HUMAN and not self.automatic_move(state)

    def can_undo(self) -> bool:
        """Say whether a person has decided any of the moves made."""
        timeline = self.timeline
        # A move need be looked at only once, until one is undone, or a seat or a switch changes.
        now = timeline.changes - timeline.made, self.players, self.switches
        start, is_found = self._searched[1:] if self._searched[0] == now else (0, False)
        new = [] if is_found else timeline.steps_after(start)
        if any(self.players[step.mover] == HUMAN for step in new):
            with games_own_code():
                is_found = any(map(self.awaits_person, islice(timeline.replay(start), len(new))))
        self._searched = now, timeline.made, is_found
        return is_found

    def make(self, move: M) -> None:
        """Make a legal move, or nothing if the game's code fails."""
        with self.all_or_nothing(), games_own_code():
            early, asked = self.early_now(), question(self.timeline.state)
            self.session.play(move)
            self.standing()  # which fails now if the move has left the game broken
            for news in self.news.values():
                news.keep_up()
            state, mover = self.timeline.state, self.timeline.last.mover
            is_same = question(state) == asked
            self.early = early.after(mover, str(move), state, self.early_now(), is_same=is_same)
            if HUMAN in self.players and (answer := idle_answer(state)):
                self.early = self.early.with_choice(state.player, answer)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_standing": None}  # steps link too deeply to be pickled

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Keep other threads out for a ``with`` block, and undo all its changes if it raises."""
        with self.timeline.lock, self.timeline.all_or_nothing():
            tags, before = dict(self.session.tags), dict(vars(self))
            try:
                yield
            except BaseException:
                self.session.tags, self.__dict__ = tags, before
                raise
