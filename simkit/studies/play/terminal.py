"""The conversation with a person at the keyboard. It goes to stderr, as progress does."""

import sys
from collections.abc import Sequence
from contextlib import suppress

from rich.console import Console

from simkit.errors import InputError, RunError
from simkit.kit import Piece
from simkit.render.page import Line, Page, show
from simkit.render.words import capitalised, counted
from simkit.stepping.boards import board_of, picture_of, scores_seen
from simkit.stepping.playthrough import Playthrough

_PROMPT = "Type a number, or h for a hint, c for the chances, u to undo, or q to quit."


def converse(playthrough: Playthrough) -> None:
    """Until the game is over, or the person leaves it."""
    told, at_the_keyboard = 0, None
    if warning := playthrough.warning():
        _say([Line(warning, "unsure")])
    playthrough.play_on()
    while True:
        seat = playthrough.viewer
        if playthrough.needs_hand_overs and seat != at_the_keyboard and sys.stdin.isatty():
            _hand_over(seat)
            told, at_the_keyboard = playthrough.first_new_moment(seat), seat
        _say([Line(line.text) for lines in playthrough.log(seat)[told:] for line in lines])
        if playthrough.position.over:
            return
        _say(_table(playthrough, seat))
        told = len(playthrough.moments)
        if not _act(playthrough, seat):
            return
        told = min(told, len(playthrough.moments))


def _hand_over(seat: int) -> None:
    Console(stderr=True).clear()
    _say([Line(f"Pass the keyboard to seat {seat + 1}, who presses Enter.", "strong")])
    with suppress(EOFError):
        input()


def _say(page: Page) -> None:
    show(page, Console(stderr=True))


def _table(playthrough: Playthrough, seat: int) -> Page:
    position, game = playthrough.position, playthrough.stepper.match.game
    page: Page = [
        Line(),
        Line(
            f"{capitalised(game.unit.removesuffix('s'))} {position.turn}. You are seat {seat + 1}.", "strong"
        ),
    ]
    if scores := scores_seen(position):
        page.append(Line(f"{capitalised(game.score_unit)}, by seat: {', '.join(map(str, scores))}"))
    if picture := picture_of(position):
        page.append(Line(picture, verbatim=True))
    for area in [] if picture else board_of(position, seat):
        page.append(Line(_label(area), "strong"))
        page += [Line(f"  {_described(piece)}") for piece in area.holds]
    moves = [Line(f"{number:>3}. {position.text(move)}") for number, move in enumerate(position.moves(), 1)]
    return [*page, Line(), *moves]


def _label(piece: Piece) -> str:
    count = "" if piece.count is None else f" x{piece.count}"
    text = f" ({'; '.join(piece.text.splitlines())})" if piece.text else ""
    return piece.name + count + text


def _described(piece: Piece) -> str:
    return f"{_label(piece)} [{_all_described(piece.holds)}]" if piece.holds else _label(piece)


def _all_described(pieces: Sequence[Piece]) -> str:
    return ", ".join(map(_described, pieces))


def _act(playthrough: Playthrough, seat: int) -> bool:
    """Asks until the position changes. False if the person leaves."""
    position = playthrough.position
    moves = {str(number): move for number, move in enumerate(position.moves(), 1)}
    while True:
        _say([Line(_PROMPT, "quiet")])
        try:
            answer = input().strip().lower()
        except EOFError:
            return False
        if answer == "q":
            return False
        if answer in moves:
            playthrough.play(moves[answer])
            return True
        if answer == "u":
            try:
                playthrough.undo()
                return True
            except InputError as error:
                _say([Line(f"{capitalised(str(error))}.")])
        elif answer == "h":
            _say([Line(f"`{playthrough.policies[seat].label}` {position.text(playthrough.hint())}.")])
        elif answer == "c":
            _say([Line(_chances(playthrough, seat))])


def _chances(playthrough: Playthrough, seat: int) -> str:
    try:
        chances = playthrough.chances(playthrough.position, seat)
    except RunError as error:
        return f"The chances cannot be worked out: {error}"
    shares = ", ".join(f"seat {other} {share:.0%}" for other, share in enumerate(chances.shares, 1))
    return f"If bots played on from what you know, in {counted(chances.games, 'games')}: {shares}."
