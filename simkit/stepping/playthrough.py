"""One game between people and policies: its moves so far, its log, hints and chances of winning."""

import math
import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from simkit.engine import steps
from simkit.engine.match import Contender
from simkit.engine.search import search
from simkit.errors import InputError
from simkit.kit import NONE, Me, kind_of
from simkit.kit.chance import derive
from simkit.kit.records import hides
from simkit.render.words import listed
from simkit.stepping.leaks import leaks_in
from simkit.stepping.moments import Moment, opening, played
from simkit.stepping.position import Position
from simkit.stepping.stepper import Stepper
from simkit.stepping.telling import tell
from simkit.stepping.visibility import texts_for

MAX_MOVES = 20_000  # in one playthrough, since each keeps its position
_PLAYOUTS, _PLAYOUT_SECONDS = 400, 0.3


class LogLine(NamedTuple):
    turn: int
    text: str


class Chances(NamedTuple):
    shares: list[float]  # by seat
    games: int  # played out to find them


class Playthrough:
    """The stepper's match has a trained policy for every seat. That of a person's seat gives their hints."""

    def __init__(
        self, stepper: Stepper, index: int, people: Collection[int], moves: Sequence[int] = ()
    ) -> None:
        match = stepper.match
        self.stepper, self.index, self.people = stepper, index, sorted(people)
        self.leaks = leaks_in(match, stepper.build)  # no seat's log has these kinds
        self.policies = [match.contenders[number] for number in match.seatings[index % len(match.seatings)]]
        self._players = [stepper.new_player(policy) for policy in self.policies]
        self._imagined = [stepper.new_player(_quick(policy)) for policy in self.policies]
        self._lines: dict[tuple[int, int | None], list[LogLine]] = {}
        self.moments: list[Moment] = [opening(stepper, index)]
        for move in moves:
            self._make(move)
        self._seat_the_bots()

    @property
    def position(self) -> Position:
        return self.moments[-1].position

    @property
    def moves(self) -> list[int]:
        return [moment.move for moment in self.moments if moment.move is not None]

    @property
    def viewer(self) -> int:
        """The person whose view is shown: the one to act, or else the last who did."""
        actors = (moment.position.actor for moment in reversed(self.moments))
        return next((actor for actor in actors if actor in self.people), self.people[0] if self.people else 0)

    @property
    def needs_hand_overs(self) -> bool:
        """People who share a screen must not see one another's secrets."""
        return (
            len(self.people) > 1 and hides(self.stepper.match.game.state._struct) and not self.position.over
        )

    def first_new_moment(self, seat: int, moment: int = -1) -> int:
        """The one that followed the seat's last decision before a moment, or else 0."""
        actors = [each.position.actor for each in self.moments[:moment]]
        return max((number + 1 for number, actor in enumerate(actors) if actor == seat), default=0)

    def _seat_the_bots(self) -> None:
        """From the start of a game, they play as they would in a run. Later, they begin with no memory."""
        job, deal = self.stepper.records.job, self.index // len(self.stepper.match.seatings)
        for seat, me in enumerate(self._players):
            self.stepper.seat_player(
                self.position, seat, me, derive(job.seat_keys[seat], deal + len(self.moves))
            )

    def _make(self, move: int) -> None:
        if move not in self.position.moves():
            raise InputError("that move is not legal now")
        if len(self.moments) > MAX_MOVES:
            raise InputError(f"this game has gone on for {MAX_MOVES:,} moves, which is the limit")
        self.moments.append(played(self.position, move))

    def _choice(self, me: Me) -> int:
        self.stepper.records.ctx._game = self.index  # which says which of several learners plays
        try:
            return int(self.stepper.choice_of(self.position, me))
        except Exception as error:
            raise self.stepper.failure(error) from error

    def _asks_a_person(self, position: Position) -> bool:
        """A lone move with no words is made for them, unless another person would notice."""
        moves, kinds = position.moves(), self.stepper.match.game.actions._all
        is_a_formality = len(moves) == 1 and not kinds[kind_of(moves[0])].text and len(self.people) == 1
        return position.actor in self.people and not is_a_formality

    def play_on(self) -> None:
        """Until a person has to act, or the game is over."""
        while not self.position.over and not self._asks_a_person(self.position):
            self._make(self._choice(self._players[self.position.actor]))

    def play(self, move: int) -> None:
        self._make(move)
        self.play_on()

    @property
    def decisions_of_people(self) -> int:
        return sum(self._asks_a_person(moment.position) for moment in self.moments[:-1])

    @property
    def can_undo(self) -> bool:
        return self.decisions_of_people > 0

    def undo(self) -> None:
        """Back to a person's last decision. The same move would meet the same luck."""
        if not self.can_undo:
            raise InputError("there is no move to take back")
        self.moments.pop()
        while not self._asks_a_person(self.position):
            self.moments.pop()
        self._lines = {key: lines for key, lines in self._lines.items() if key[0] < len(self.moments)}
        self._seat_the_bots()

    def hint(self) -> int:
        if self.position.over:
            raise InputError("the game is over")
        seat = self.position.actor
        self.stepper.seat_player(self.position, seat, self._players[seat], len(self.moments))
        return self._choice(self._players[seat])

    def log(self, seat: int | None, stop: int | None = None) -> list[list[LogLine]]:
        """For each moment, what a seat may know of how it came about. With None, nothing is kept back."""
        numbers = range(len(self.moments))[:stop]
        for number in numbers:
            if (number, seat) not in self._lines:
                self._lines[number, seat] = self._told(number, seat)
        return [self._lines[number, seat] for number in numbers]

    def _told(self, number: int, seat: int | None) -> list[LogLine]:
        moment, ruleset = self.moments[number], self.stepper.match.ruleset
        texts = [] if seat is None else texts_for(moment, seat, self.leaks)
        return [
            LogLine(row["turn"], row["text"]) for row in tell(moment.entries, ruleset, texts) if row["text"]
        ]

    def warning(self) -> str:
        """Of the lines that are left out of the log until the rules are mended."""
        faults = [f"{fault}." for fault in self.leaks.values()]
        return " ".join(["The log leaves out some lines.", *faults]) if faults else ""

    def chances(self, position: Position, seat: int | None, seconds: float = _PLAYOUT_SECONDS) -> Chances:
        """Each seat's share of the wins if the policies played on, from all that one seat knows.

        With None, it is from all that lies on the table and in every hand.
        """
        if seat is not None:
            self.stepper.refuse_an_unfair_redeal()
        stepper, wins, games, deadline = self.stepper, [0.0] * position.players, 0, math.inf
        while games < (1 if position.over else _PLAYOUTS) and time.monotonic() < deadline:
            world = position if position.over else position._redealt(NONE if seat is None else seat, games)
            for other, me in enumerate(self._imagined):
                stepper.seat_player(world, other, me, derive(games, other))
            try:
                stepper.step(world, steps.PLAY_ON)
            except Exception as error:
                raise stepper.failure(error) from error
            winners = world.winners()
            sides = {stepper.place.state.team[winner] for winner in winners}
            for winner in winners:
                wins[winner] += 1 / len(sides)
            games += 1
            deadline = min(deadline, time.monotonic() + seconds)  # from now, as the first game may compile
        return Chances([each / games for each in wins], games)


def ending_of(position: Position) -> str | None:
    return _outcome(position) + _secret_roles(position) if position.over else None


def _secret_roles(position: Position) -> str:
    ruleset = position._stepper.match.ruleset
    if not ruleset.game.secret_roles or not ruleset.game.roles:
        return ""
    names, roles = ruleset.names(ruleset.game.roles), position._read().state.role
    return f" By seat, the roles were {listed([names[roles[seat]] for seat in range(position.players)])}."


def _outcome(position: Position) -> str:
    seats = [str(seat + 1) for seat in position.winners()]
    if not position._read().state.over:
        return "The game is cut off."
    if position._stepper.match.game.kind == "cooperative":
        return "The table wins." if seats else "The table loses."
    if len(seats) > 1:
        return f"Seats {listed(seats)} share the win.{_tie_break(position)}"
    return f"Seat {seats[0]} wins.{_tie_break(position)}" if seats else "Nobody wins."


def _tie_break(position: Position) -> str:
    """A sentence, if the winners have the top score and so does a seat that lost."""
    game, scores, winners = position._stepper.match.game, position.scores(), position.winners()
    level = [seat for seat, score in enumerate(scores) if score == max(scores)]
    if game.kind != "competitive" or not max(scores) or not set(winners) < set(level):
        return ""
    seats = listed([str(seat + 1) for seat in level])
    return f" Seats {seats} are level on {max(scores)} {game.score_unit}, so the rules' tie-break decides."


def _quick(policy: Contender) -> Contender:
    """A search is too slow to play hundreds of games out."""
    while policy.policy.choose is search:
        rollout = dict(policy.values)["rollout"]
        assert isinstance(rollout, Contender)
        policy = rollout
    return policy
