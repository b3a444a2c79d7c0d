"""Master games, split three ways, and the manoeuvres that were played in them."""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

import chess
import chess.pgn

Part = Literal["fit", "tuning", "test"]

DATA = Path(__file__).parents[3] / "shared"


class Case(NamedTuple):
    """A position, and the squares that the man who moved next went through."""

    fen: str
    path: tuple[chess.Square, ...]


def part_of(game_index: int) -> Part:
    """Of every twenty games, four are for the test, three for tuning and thirteen for the fit."""
    if game_index % 5 == 0:
        return "test"
    return "tuning" if game_index % 20 in (2, 9, 16) else "fit"


def read_games(data: Path, limit: int | None = None) -> list[list[chess.Move]]:
    with (data / "files" / "masters.pgn").open(encoding="latin-1") as stream:
        games = iter(lambda: chess.pgn.read_game(stream), None)
        return [list(game.mainline_moves()) for game in islice(games, limit)]


def positions(moves: list[chess.Move]) -> Iterator[tuple[int, chess.Board]]:
    """Each ply with the position before it. The board is one object, which moves on."""
    board = chess.Board()
    for ply, move in enumerate(moves):
        yield ply, board
        board.push(move)


def position_key(board: chess.Board) -> tuple[int, ...]:
    men = (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings)
    return (*men, board.occupied_co[chess.WHITE], board.turn)


def read_cases(data: Path, games: list[list[chess.Move]]) -> dict[Part, list[Case]]:
    """The listed manoeuvres, each in the part of the game that it comes from.

    The list numbers its games in another way than the PGN file, but in the same order. So each of
    its games is the next one in the file that holds all of its positions and first moves.
    """
    listed: dict[int, list[Case]] = {}
    for line in (data / "cases" / "manoeuvres.jsonl").read_text().splitlines():
        entry = json.loads(line)
        path = tuple(map(chess.parse_square, entry["played"]))
        listed.setdefault(entry["game"], []).append(Case(entry["fen"], path))
    parts: dict[Part, list[Case]] = {"fit": [], "tuning": [], "test": []}
    unread = enumerate(games)
    for cases in listed.values():
        index = next((index for index, moves in unread if _holds(moves, cases)), None)
        if index is None:
            break
        parts[part_of(index)] += cases
    return parts


def _holds(moves: list[chess.Move], cases: list[Case]) -> bool:
    played = {(position_key(board), moves[ply]) for ply, board in positions(moves)}
    return all((position_key(chess.Board(fen)), chess.Move(*path[:2])) in played for fen, path in cases)
