"""One player's side of a game: the moves, the phase of each, and the clock."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Literal, NamedTuple, TypeAlias

import chess
import chess.pgn

from chessroute.coaching.players import may_be_one
from chessroute.positions.safety import VALUES
from chessroute.reading.clocks import MOVES_IN_A_GAME, Clock, clock_of
from chessroute.reading.position import players_in

Phase: TypeAlias = Literal["opening", "middlegame", "ending"]
Pace: TypeAlias = Literal["short of time", "hasty", "unhurried"]

SHORT_OF_TIME = 0.15
"""The share of the starting time below which a player is short of it."""
_HASTY = 0.25
"""The share of a move's fair time below which it is hasty."""
_LAST_OPENING_MOVE, _PIECES_IN_AN_OPENING = 10, 11
_PIECES_IN_AN_ENDING = 13
"""The most that each side's pieces are worth, in pawns: two rooks and a knight, or a queen and a bishop."""
_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}
_DATE = re.compile(r"([12]\d{3})(?:\W(0?[1-9]|1[0-2])\b(?:\W(0?[1-9]|[12]\d|3[01])\b)?)?")


class OwnMove(NamedTuple):
    """A move of the studied player's. `ply` counts the moves before it, and `pace` is None with no clock."""

    ply: int
    phase: Phase
    pace: Pace | None


class OwnGame(NamedTuple):
    """A game of the studied player's, whole on the stack of `board`."""

    number: int
    tags: Mapping[str, str]
    color: chess.Color
    board: chess.Board
    moves: tuple[OwnMove, ...]
    clock: Clock

    @property
    def players(self) -> str:
        return players_in(dict(self.tags))

    @property
    def score(self) -> float | None:
        """The player's points, or None if the game has no result."""
        whites = _POINTS.get(self.tags.get("Result", ""))
        return whites if whites is None or self.color else 1 - whites

    @property
    def date(self) -> str:
        """As 2026-03-10, or as much of that as is known. A day that comes first could be a month."""
        found = (_DATE.match(self.tags.get(tag, "").strip()) for tag in ("Date", "UTCDate", "EventDate"))
        dates = ["-".join(part.zfill(2) for part in each.groups() if part) for each in found if each]
        return max(dates, key=len, default="")


def own_game(number: int, game: chess.pgn.Game, color: chess.Color) -> OwnGame:
    board, moves, clock = game.board(), [], clock_of(game, color)
    for ply, move in enumerate(game.mainline_moves()):
        if board.turn == color:
            moves.append(OwnMove(ply, phase_of(board), _pace(clock, ply, board)))
        board.push(move)
    return OwnGame(number, game.headers, color, board, tuple(moves), clock)


def phase_of(board: chess.Board) -> Phase:
    pieces = board.occupied & ~board.pawns & ~board.kings
    worths = (
        sum(VALUES[board.piece_type_at(square) or 0] for square in chess.scan_forward(pieces & men))
        for men in board.occupied_co
    )
    if max(worths) <= _PIECES_IN_AN_ENDING:
        return "ending"
    is_early = board.fullmove_number <= _LAST_OPENING_MOVE and pieces.bit_count() >= _PIECES_IN_AN_OPENING
    return "opening" if is_early else "middlegame"


def _pace(clock: Clock, ply: int, board: chess.Board) -> Pace | None:
    """How hurried the move was. A quick one in the opening is played from memory, and is not hasty."""
    if ply not in clock.moves:
        return None
    spent, left = clock.moves[ply]
    if left < SHORT_OF_TIME * clock.start:
        return "short of time"
    is_quick = spent is not None and spent < _HASTY * (clock.start / MOVES_IN_A_GAME + clock.increment)
    return "hasty" if is_quick and board.fullmove_number > _LAST_OPENING_MOVE else "unhurried"


def without_copies(games: Sequence[OwnGame]) -> list[OwnGame]:
    """Each game once, in the file's order. Of its copies, the first that has clocks is kept."""
    by_moves: dict[str, list[OwnGame]] = defaultdict(list)
    for game in sorted(games, key=lambda game: not game.clock.moves):
        alike = by_moves[f"{game.color} {game.board.root().epd()} {game.board.move_stack}"]
        if not any(_is_copy(game, other) for other in alike):
            alike.append(game)
    return sorted(chain.from_iterable(by_moves.values()), key=lambda game: game.number)


def _is_copy(game: OwnGame, other: OwnGame) -> bool:
    """Games with the same moves are one, unless their tags disagree on the opponent or the occasion."""
    opponents = [each.tags.get("Black" if each.color else "White", "") for each in (game, other)]
    occasions = zip(_occasion(game.tags), _occasion(other.tags), strict=True)
    return may_be_one(*opponents) and all(a == b for pair in occasions for a, b in zip(*pair, strict=False))


def _occasion(tags: Mapping[str, str]) -> list[Sequence[object]]:
    """The date, the time, the round and the game's address, each as far as it is known."""
    numbers = [[*map(int, re.findall(r"\d{1,9}", tags.get(tag, "")))] for tag in ("Date", "UTCTime", "Round")]
    address = re.search(r"lichess\.org/\w{8}|chess\.com/\S*\d", f"{tags.get('Link')} {tags.get('Site')}")
    return [*numbers, address[0] if address else ""]
