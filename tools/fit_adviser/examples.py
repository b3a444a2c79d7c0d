"""What the masters chose, as rows of features: single moves, and manoeuvres."""

from collections.abc import Iterator, Sequence

import chess
import numpy as np

from chessroute.adviser.network.features import Features
from chessroute.adviser.network.policy import move_rows
from chessroute.adviser.network.weights import Network
from chessroute.adviser.plans.candidates import MAX_MOVES, Candidate, Prospects
from tools.fit_adviser.corpus import position_key, positions
from tools.fit_adviser.learning import Choice

Game = list[chess.Move]

_LONGEST_PAUSE = 5
_LEAST_WEIGHT = 0.2


def fresh_positions(
    games: Sequence[Game], barred: set[tuple[int, ...]]
) -> Iterator[tuple[chess.Board, Game]]:
    """Each position with the rest of its game. An opening counts three times at most for each move."""
    seen: dict[tuple[object, ...], int] = {}
    for moves in games:
        for ply, board in positions(moves):
            key = position_key(board)
            times = seen[key, moves[ply]] = seen.get((key, moves[ply]), 0) + 1
            if key not in barred and times <= 3:
                yield board, moves[ply:]


def move_choice(board: chess.Board, played: chess.Move) -> Choice:
    kinds, moves, rows = zip(*move_rows(Features(board)), strict=True)
    picked = [move == played for some in moves for move in some]
    return Choice(
        np.concatenate(rows), np.repeat(kinds, [*map(len, moves)]).astype(np.int8), np.array(picked)
    )


def followed_path(board: chess.Board, rest: Game) -> Iterator[tuple[tuple[chess.Square, ...], float]]:
    """Where the piece that moves next goes by quiet moves, with a weight for each stop from the second on.

    A full weight takes a prompt manoeuvre of a piece that is not attacked, followed by a rest. Slower
    and unfinished journeys are weaker evidence of a plan, but there are several times as many.
    """
    first = rest[0]
    if board.piece_type_at(first.from_square) == chess.PAWN:
        return
    weight = 0.4 if board.is_attacked_by(not board.turn, first.from_square) else 1.0
    path, turns = [first.from_square], []
    board = board.copy(stack=False)
    for ply, move in enumerate(rest):
        if ply // 2 - (turns[-1] if turns else 0) > _LONGEST_PAUSE or (
            ply % 2 and move.to_square == path[-1]
        ):
            break
        if move.from_square == path[-1]:
            if board.is_capture(move) or board.is_castling(move) or move.to_square in path:
                break
            path.append(move.to_square)
            turns.append(ply // 2)
        board.push(move)
    for index in range(1, min(len(turns), MAX_MOVES)):
        weight *= 1 if turns[index] - turns[index - 1] <= 2 else 0.4
        rests = index + 1 == len(turns) or turns[index + 1] - turns[index] > 2
        yield tuple(path[: index + 2]), weight * (1 if rests else 0.3)


def plan_options(board: chess.Board, network: Network) -> tuple[list[Candidate], Choice]:
    """All manoeuvres of the position, with none picked yet."""
    options = list(Prospects(board, network).manoeuvres(chess.BB_ALL))
    candidates = [candidate for each in options for candidate in each.candidates]
    kinds = np.array([each.kind for each in options for _ in each.candidates], np.int8)
    rows = np.concatenate([each.rows for each in options]) if options else np.zeros(0)
    return candidates, Choice(rows, kinds, np.zeros(len(kinds), bool))


def picked_by(path: Sequence[chess.Square], first: chess.Move, candidates: Sequence[Candidate]) -> np.ndarray:
    """The candidates with the path's ends: those that start as the master did, if any do."""
    same_ends = np.array([(each.start, each.target) == (path[0], path[-1]) for each in candidates], bool)
    same_start = same_ends & np.array([each.line[0] == first for each in candidates], bool)
    return same_start if same_start.any() else same_ends


def plan_choices(board: chess.Board, rest: Game, network: Network) -> Iterator[Choice]:
    paths = [
        (path, weight)
        for path, weight in followed_path(board, rest)
        if weight >= _LEAST_WEIGHT and not board.is_legal(chess.Move(path[0], path[-1]))
    ]
    if paths:
        candidates, choice = plan_options(board, network)
        for path, weight in paths:
            if (picked := picked_by(path, rest[0], candidates)).any():
                yield choice._replace(picked=picked, weight=weight**2)


def move_choices(games: Sequence[Game], barred: set[tuple[int, ...]]) -> list[Choice]:
    return [move_choice(board, rest[0]) for board, rest in fresh_positions(games, barred)]


def all_plan_choices(games: Sequence[Game], barred: set[tuple[int, ...]], network: Network) -> list[Choice]:
    return [
        each for board, rest in fresh_positions(games, barred) for each in plan_choices(board, rest, network)
    ]
