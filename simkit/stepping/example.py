"""A game to be arranged by hand and played in plain Python, as a rulebook's worked example is."""

from collections.abc import Callable, Sequence
from numbers import Integral, Real
from typing import Any

from simkit.engine import contract, steps
from simkit.engine.in_play import InPlay
from simkit.engine.match import Match
from simkit.engine.simulator import Entry
from simkit.errors import InputError
from simkit.kit import Zone, amount_of, item_of, kind_of, members
from simkit.kit.context import MOVE
from simkit.kit.dice import dice_of
from simkit.kit.internal.lookup import lookup
from simkit.kit.kinds import Names
from simkit.stepping.named_cards import NamedCards
from simkit.stepping.position import begin
from simkit.stepping.scripted_chance import Planned, ScriptedBuild
from simkit.stepping.stepper import Stepper
from simkit.stepping.telling import move_in_words, tell

_MOST_MOVES_SHOWN = 50


def _check_invariants(place: Any) -> None:
    contract.invariants(place.state, place.rules)


class Example:
    """A game that waits at a decision. `simkit.example` gives one, and seats are counted from 0."""

    __slots__ = ("_build", "_cards", "_entries", "_place", "_ruleset", "_stepper")

    def __init__(self, _match: Match, _number: int, _rolls: Sequence[float], _draws: Sequence[Any]) -> None:
        self._ruleset, self._build = _match.ruleset, ScriptedBuild(_match.game, self.card)
        self._stepper = Stepper(_match, self._build)
        self._place = self._stepper.place
        self._cards = NamedCards(self._place.state, self._ruleset)
        self._entries: list[Entry] = []
        self.next_rolls(*_rolls)
        self.next_draws(*_draws)
        self._run(lambda place: begin(self._stepper, _number), then_check=True)

    @property
    def state(self) -> Any:
        """The game's whole state, whose fields can be read and written."""
        return InPlay(self._place.state, self._ruleset)

    @property
    def rules(self) -> Any:
        """The settings and tables, as the rules are given them."""
        return InPlay(self._place.rules, self._ruleset)

    def card(self, name: str, zone: Zone | None = None) -> int:
        """A card's number, for a field that holds one.

        Args:
            name: That of its row or member.
            zone: One that holds such cards. It is needed only if two tables share the name.
        """
        return self._cards.number_of(name, zone)

    def cards(self, zone: Zone) -> list[str]:
        """The names of a zone's cards: from the top down if it is ordered, or else in the table's order.

        Args:
            zone: A zone of `state`.
        """
        return self._cards.within(zone)

    def put(self, zone: Zone, *cards: str | int, source: Zone | None = None) -> None:
        """Put cards in a zone. In an ordered zone they go on top, with the first uppermost.

        Args:
            zone: A zone of `state`.
            cards: Their names or numbers.
            source: The zone to take them from. Default: they are new copies, which every seat sees.
        """
        self._cards.put(zone, cards, source)

    def empty(self, zone: Zone, into: Zone | None = None) -> None:
        """Take every card out of a zone.

        Args:
            zone: A zone of `state`.
            into: The zone that gets them. Default: they leave the game, and every seat sees them.
        """
        self._cards.empty(zone, into)

    def next_rolls(self, *rolls: float | str, source: int | None = None) -> None:
        """Say how the next dice fall, after any that are planned already.

        Args:
            rolls: Faces, counted from 1, so a 5 makes `kit.below` give 4. For `kit.uniform`, fractions.
                For a `kit.die`, the names of faces.
            source: The member of the game's `chance` that they are for. Default: any.
        """
        streams, sources = self._place.ctx.chance, self._ruleset.game.chance or ()
        if source is not None and source not in list(sources):
            known = ", ".join(each.name for each in sources) or "(there are none)"
            raise InputError(f"source must be a member of the game's `chance`, not {source!r}: {known}")
        for roll in rolls:
            if not isinstance(roll, Real) and not (
                isinstance(roll, str) and dice_of(self._ruleset.game.rules)
            ):
                raise InputError(f"a roll is a number, not {roll!r}")
        address = None if source is None else streams[source]._address
        self._build.rolls += [
            self._face_named(roll, source) if isinstance(roll, str) else Planned(roll, address)
            for roll in rolls
        ]

    def _face_named(self, name: str, source: int | None) -> Planned:
        faces: dict[str, list[Planned]] = {}
        for die in dice_of(self._ruleset.game.rules):
            for face in getattr(self._place.rules, die):
                if face.copies and source in (None, face._source):
                    stream = self._place.ctx.chance[face._source]
                    faces.setdefault(face.name, []).append(Planned(face._sides_so_far, stream._address))
        found, *others = faces[lookup("face", name, faces)]
        if others:
            raise InputError(f"several dice have a face {name!r}, so say which with source=GAME.chance.NAME")
        return found

    def next_draws(self, *cards: str | int, source: Zone | None = None) -> None:
        """Say which cards come next from shuffled cards, after any that are planned already.

        Args:
            cards: Their names or numbers.
            source: The zone that they are drawn from. Default: any.
        """
        for card in cards:
            self._cards.number_of(card, source)  # refuses a misspelt name now
        address = None if source is None else source._address
        self._build.draws += [Planned(card, address) for card in cards]

    def moves(self) -> list[str]:
        """The legal moves in the game's own words, such as "buys Manor". There are none once it is over."""
        return [move_in_words(move, self._ruleset) for move in self._legal()]

    def play(self, move: str | int, item: str | int | None = None, amount: str | int | None = None) -> None:
        """Make a move, and play on to the next decision.

        Args:
            move: Its words, as in `moves()` or in a replay; or else one of the game's `actions`.
            item: With a kind of move, the name or number of its item, if several are on offer.
            amount: Likewise for its amount.

        Raises:
            InputError: No legal move fits, or several do.
            RunError: The rules failed, or an invariant did. The move is then taken back.
        """
        legal = self._legal()
        if isinstance(move, str):
            if item is not None or amount is not None:
                raise InputError("give a move's words alone, or its kind with an item and an amount")
            wanted, fitting = repr(move), self._with_words(move, legal)
        else:
            wanted, fitting = self._of_kind(move, item, amount, legal)
        if not legal:
            raise InputError(f"{wanted} cannot be played, since the game is over")
        if len(fitting) != 1:
            fault = f"{len(fitting)} legal moves fit" if fitting else "no legal move fits"
            asked = f"Seat {self.state.actor + 1} can choose from"
            raise InputError(f"{fault} {wanted}. {asked}: {self._listed(legal)}")
        self._check()  # so that a position which was set up wrongly is not played on
        self._run(lambda place: self._stepper.step(place, fitting[0]), then_check=True)

    @property
    def actor(self) -> int | None:
        """The seat that is asked, or None once the game is over."""
        return int(self.state.actor) if self._legal() else None

    @property
    def over(self) -> bool:
        """Whether the game has ended, or has been cut off at a cap."""
        return not self._legal()

    def log(self) -> list[str]:
        """The lines of the replay so far, with nothing kept secret."""
        return [step["text"] for step in tell(self._entries, self._ruleset) if step["text"]]

    def scores(self) -> list[int]:
        """Each seat's points, were the game to end now."""
        self._stepper.traced(self._stepper.count_up)
        return list(self._place.scores)[: self._ruleset.players]

    def winners(self) -> list[int]:
        """The seats that won. It is empty until the game ends, and if nobody won."""
        self._stepper.traced(self._stepper.count_up)
        return list(members(self._place.won))

    def __repr__(self) -> str:
        return f"<Example of {self._ruleset.game.name}: turn {self.state.turn}>"

    def _legal(self) -> list[int]:
        """Listed afresh, since the state may have been edited. A question with no options left is passed."""
        self._run(lambda place: self._stepper.step(place, steps.LOOK))
        return self._stepper.listed[: self._place.offered].tolist()

    def _check(self) -> None:
        self._stepper.traced(self._build.code(_check_invariants, [self._place._layout]).call)

    def _run(self, play: Callable[[Any], object], then_check: bool = False) -> None:
        """If it fails, all is as it was before."""
        build, place = self._build, self._place
        before = bytes(place._memory), build.rolls.copy(), build.draws.copy()
        try:
            entries = self._stepper.traced(play)
            if then_check:
                self._check()
        except Exception:
            place._memory[:], build.rolls, build.draws = before
            raise
        self._entries += entries

    def _with_words(self, words: str, legal: list[int]) -> list[int]:
        fitting, wanted = [], _plain(words)
        for move in legal:
            entry = Entry(self.state.turn, MOVE, self.state.actor, len(legal), move)
            texts = move_in_words(move, self._ruleset), tell([entry], self._ruleset)[0]["text"]
            if wanted in [_plain(text) for text in texts if text]:
                fitting.append(move)
        return fitting

    def _of_kind(self, number: Any, item: Any, amount: Any, legal: list[int]) -> tuple[str, list[int]]:
        """What to call the request, and the moves that fit it."""
        kinds = self._ruleset.game.actions._all
        if not isinstance(number, Integral) or not 0 <= int(number) < len(kinds):
            raise InputError(
                f"a move is given by its words or by one of the game's `actions`, not {number!r}"
            )
        kind = kinds[int(number)]
        fitting = [move for move in legal if kind_of(move) == kind]
        for given, names, part_of in ((item, kind.item, item_of), (amount, kind.amount, amount_of)):
            if given is not None:
                wanted = self._number_of(given, names, kind.name.upper())
                fitting = [move for move in fitting if part_of(move) == wanted]
        parts = [repr(given) for given in (item, amount) if given is not None]
        return " ".join([kind.name.upper(), *parts]), fitting

    def _number_of(self, given: Any, source: Names | None, kind: str) -> int:
        if isinstance(given, Integral):
            return int(given)
        if not source:
            raise InputError(f"{kind} takes a whole number there, not {given!r}")
        names = self._ruleset.names(source)
        return names.index(lookup(f"name for {kind}:", given, names))

    def _listed(self, moves: list[int]) -> str:
        shown = ", ".join(repr(move_in_words(move, self._ruleset)) for move in moves[:_MOST_MOVES_SHOWN])
        more = len(moves) - _MOST_MOVES_SHOWN
        return f"{shown} and {more:,} more" if more > 0 else shown


def _plain(words: str) -> str:
    """Without case or a full stop. A hyphen stays, since it may be a minus sign."""
    return " ".join(words.casefold().split()).rstrip(".")
