"""A game's speed, and one side's time spent and left at each move.

The comments `[%clk]` and `[%emt]` are trusted before the tag TimeControl, which people write in minutes as
well as in seconds, and which says nothing of a berserk player's halved time.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple, TypeAlias

import chess
import chess.pgn

from chessroute.model.errors import quoted

Speed: TypeAlias = Literal["bullet", "blitz", "rapid", "classical", "daily"]

MOVES_IN_A_GAME = 40
_SPEEDS: dict[Speed, float] = {"bullet": 180, "blitz": 480, "rapid": 1500, "classical": 8 * 3600}
"""Each speed ends at so many seconds for forty moves. The first three are lichess's."""
_SPEED_IN_WORDS = re.compile(r"(?i)(bullet|blitz|rapid|classical|daily|correspondence)\b")
_PERIOD = re.compile(
    r"(?:(\d{1,3})/)?(\d{1,9})\s*(m[a-z]*|')?\s*(?:[+|]\s*(\d{1,4}(?:\.\d+)?))?", re.IGNORECASE
)
_SPELLINGS: dict[str, Callable[[re.Match[str]], str]] = {
    r"^\d\d?(?::\d\d){1,2}\b": lambda time: f"{_seconds(time[0]):.0f}",
    r"\b(\d\d?(?:[.,]\d)?) ?h[a-z]* ?(\d\d\b|\d\d(?=m))?": lambda time: (
        f"{60 * _seconds(time[1]) + int(time[2] or 0):.0f}m"
    ),
    r"\b(\d\d?) ?days?": lambda days: f"1/{24 * 3600 * int(days[1])}",
    r" moves in ": lambda _: "/",
    r"[;, ]*inc[a-z]* ?(?=\d)": lambda _: "+",
}
"""How people write a time control, and the same as `_PERIOD` reads it."""
_TIME = re.compile(r"\d{1,7}(?::\d\d?){0,2}(?:[.,]\d+)?")
_LONGEST_INCREMENT = 180
_MOST_BONUSES = 3
"""How often a clock may gain more than its increment: at a time control, or by an opponent's gift."""


class MoveTime(NamedTuple):
    """In seconds. `spent` is None where the clocks do not show it."""

    spent: float | None
    left: float


class Clock(NamedTuple):
    """One side's clock. `moves` is by ply, and is empty where the times are unknown, or a game is daily.

    `doubt` says why times that the game does record could not be used.
    """

    speed: Speed | None
    start: float = 0
    increment: float = 0
    moves: Mapping[int, MoveTime] = {}
    doubt: str = ""


class _Period(NamedTuple):
    """`moves` is 0 for the rest of the game."""

    moves: int
    seconds: float
    increment: float


_Control: TypeAlias = list[_Period]


def clock_of(game: chess.pgn.Game, color: chess.Color) -> Clock:
    tag = game.headers.get("TimeControl", "").strip()
    named = _speed_in_words(game.headers)
    # The event's name may tell 60+10 in seconds from 60+10 in minutes.
    controls = sorted(_readings_of(tag), key=lambda each: named == "daily" or _speed(each[0]) != named)
    speed = _speed(controls[0][0]) if controls else named
    own = list(enumerate(game.mainline()))[game.turn() != color :: 2]
    left, spent = (
        {ply: found[1] for ply, node in own if (found := re.search(command, " ".join(node.comments)))}
        for command in (r"\[%clk\s+([^\]]*?)\s*\]", r"\[%emt\s+([^\]]*?)\s*\]")
    )
    if (controls and speed == "daily") or not (left or spent):
        return Clock("daily" if tag == "-" else speed)
    if unread := [text for text in (left or spent).values() if not _TIME.fullmatch(text)]:
        return Clock(speed, doubt=f"{quoted(unread[0])} is not a time")
    if left:
        return _from_time_left(left, controls, is_whole=game.board().fullmove_number == 1)
    if len(spent) >= len(own) - 1 and (clock := _from_time_spent(spent, controls)):
        return clock
    return Clock(speed, doubt="the times spent fit no TimeControl tag, so the time left is unknown")


def _readings_of(tag: str) -> list[_Control]:
    """The tag in seconds and in minutes, the likelier first. Nobody plays 3+2 or 90+30 in seconds."""
    for spelling, plain in _SPELLINGS.items():
        tag = re.sub(spelling, plain, tag, flags=re.IGNORECASE)
    found = [_PERIOD.search(part) for part in tag.split(":")]
    if not (periods := [_Period(int(p[1] or 0), int(p[2]), float(p[4] or 0)) for p in found if p]):
        return []
    in_minutes = [period._replace(seconds=60 * period.seconds) for period in periods]
    moves, start, increment = periods[0]
    if found[0] and found[0][3]:
        return [in_minutes]
    is_short = start <= 180 and (moves > 1 or increment >= 10 or "G/" in tag)
    return [in_minutes, periods] if is_short or start < 15 else [periods, in_minutes]


def _speed(period: _Period) -> Speed:
    start = period.seconds * (MOVES_IN_A_GAME if period.moves == 1 else 1)
    seconds = start + MOVES_IN_A_GAME * period.increment
    return next((speed for speed, limit in _SPEEDS.items() if seconds < limit), "daily")


def _speed_in_words(headers: Mapping[str, str]) -> Speed | None:
    found = _SPEED_IN_WORDS.search(headers.get("Event", ""))
    return next((each for each in _SPEEDS if each == found[1].lower()), "daily") if found else None


def _seconds(text: str) -> float:
    parts = text.replace(",", ".").split(":")
    return sum(float(part) * 60**place for place, part in enumerate(reversed(parts)))


def _from_time_left(texts: Mapping[int, str], controls: Sequence[_Control], *, is_whole: bool) -> Clock:
    """By the first reading of the tag, whole or halved, that the first clock fits; or by the clocks alone."""
    # "1:27" may be hours and minutes, or minutes and seconds. Only the tag can tell.
    units = (1, 60) if all(text.count(":") == 1 for text in texts.values()) else (1,)
    ply, first = min(texts), _seconds(texts[min(texts)])
    # A game that lacks its first moves may show any time below the one that it began with.
    least = 1 / 2 if is_whole and ply < 4 else 0
    fitting = (
        (unit, period, start)
        for share in (1, 1 / 2)
        for period, *_ in controls
        for start in [share * period.seconds]
        for unit in reversed(units)
        if least * start < unit * first <= start + period.increment * (ply // 2 + 1) + _slack(start)
    )
    unit, period, start = next(fitting, (1, None, first))
    left = {ply: unit * _seconds(text) for ply, text in texts.items()}
    falls = {ply: left[last] - left[ply] for last, ply in pairwise(left) if ply == last + 2}
    # A berserk player has no increment. With no tag, the most that the clock rises is the nearest to it.
    increment = period.increment if period and start == period.seconds else 0
    if not period:
        increment = max((-fall for fall in falls.values() if -_LONGEST_INCREMENT <= fall < 0), default=0)
    speed = _speed(period or _Period(0, start, increment))
    if speed == "daily":
        return Clock(speed)
    if not start or sum(fall + increment < -unit for fall in falls.values()) > _MOST_BONUSES:
        return Clock(speed if period else None, doubt="the clock rises by more than an increment explains")
    is_exact = len(units) == 1 or (period is not None and unit == 1)
    spent = {ply: fall + increment for ply, fall in falls.items() if is_exact and fall + increment >= 0}
    times = {ply: MoveTime(spent.get(ply), seconds) for ply, seconds in left.items()}
    return Clock(speed if period or is_exact else None, start, increment, times)


def _from_time_spent(texts: Mapping[int, str], controls: Sequence[_Control]) -> Clock | None:
    """By the first reading of the tag under which the flag does not fall before the last move."""
    spent = [_seconds(text) for text in texts.values()]
    for control in controls:
        gains = (_gain(control, number) - seconds for number, seconds in enumerate(spent, 1))
        start, *left = accumulate(gains, initial=control[0].seconds)
        if min(left[:-1], default=0) >= -_slack(start):
            times = {
                ply: MoveTime(used, max(rest, 0)) for ply, used, rest in zip(texts, spent, left, strict=True)
            }
            return Clock(_speed(control[0]), start, control[0].increment, times)
    return None


def _gain(control: _Control, number: int) -> float:
    """The time that is added for making the move of this number. The last period repeats."""
    period, *later = control
    if number > period.moves > 0:
        return _gain(later or control, number - period.moves)
    return period.increment + (later or control)[0].seconds * (number == period.moves)


def _slack(start: float) -> float:
    """For rounding, for lag, and for a board that adds the increment before the first move."""
    return 3 + start / 50
