"""The Practice view's card on the board. Each call has the `card`, and the `moves` played on it so far."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import chess

from chessroute.adviser.network.natural import log_chances
from chessroute.analysis.proofs.prover import Prover
from chessroute.api.deck import read_card
from chessroute.api.serialize import to_json
from chessroute.coaching.drill import Drill
from chessroute.coaching.results import Card
from chessroute.files.tables import Record
from chessroute.model.errors import InputError
from chessroute.model.step import color_name
from chessroute.positions.board import man_on, side_name, square_at
from chessroute.positions.lines import first_mans_steps
from chessroute.web.calls.engine import warm_engine
from chessroute.web.calls.fields import Fields
from chessroute.web.calls.games import board_after, frames_of


def open_card(fields: Fields) -> Record:
    """`lesson` and `answer` are for when the card is done."""
    card, board = _card_and_board(fields)
    played = card.refutation[:1] * (card.kind == "mistake")
    return {
        "frames": frames_of(board.root(), board.move_stack),
        "task": card.task or f"{side_name(board.turn)} to move. Find the best move.",
        "source": f"{card.source}, move {card.move}" if card.players else "",
        "played": [*map(to_json, played)],
        "answer": [*map(to_json, first_mans_steps(card.line)[: len(card.route) or 1])],
        "lesson": _lesson(card),
    }


def play_move(fields: Fields) -> Record:
    """`frames` follow the move. Once the card is solved, `sequel` has the rest of its line."""
    with _drill(fields) as (drill, board):
        asked = board_after(Fields(_position(board) | {"moves": fields.text("move")})).move_stack
        if len(asked) != 1 or not asked[0]:
            raise InputError("give one move")
        ruling = drill.ruling_on(asked[0])
        sequel = drill.sequel((*board.move_stack, *ruling.moves)) if ruling.is_solved else ()
    frames = _frames_after(board, ruling.moves + sequel)
    return {
        "right": ruling.is_right,
        "playable": ruling.is_playable,
        "solved": ruling.is_solved,
        "text": ruling.text,
        "frames": frames[: len(ruling.moves)],
        "sequel": frames[len(ruling.moves) :],
    }


def hint(fields: Fields) -> Record:
    with _drill(fields) as (drill, board):
        home = drill.best_move.from_square
    return {"square": square_at(home), "man": man_on(board, home)}


def solution(fields: Fields) -> Record:
    with _drill(fields) as (drill, board):
        return {"frames": _frames_after(board, drill.solution())}


@contextmanager
def _drill(fields: Fields) -> Iterator[tuple[Drill, chess.Board]]:
    card, board = _card_and_board(fields)
    with warm_engine() as engine:
        yield Drill(card, board.move_stack, engine, Prover(log_chances)), board


def _card_and_board(fields: Fields) -> tuple[Card, chess.Board]:
    card = read_card(fields.values.get("card"))
    board = board_after(Fields({"fen": card.fen, "chess960": card.chess960, "moves": fields.text("moves")}))
    if color_name(board.turn) != card.side or not all(board.move_stack) or not board.legal_moves:
        raise InputError("after these moves, there is nothing to play on this card")
    return card, board


def _position(board: chess.Board) -> Record:
    return {"fen": board.fen(), "chess960": board.chess960}


def _frames_after(board: chess.Board, moves: Sequence[chess.Move]) -> list[Record]:
    return frames_of(board, list(moves))[1:]


def _lesson(card: Card) -> list[str]:
    """What the card teaches, and its other right moves."""
    # It stands under the moves just made on the card, and must not be taken for one of them.
    played = f"The game went {card.title}. " if card.players else f"{card.title}? "
    return [
        *[played + card.comment if card.refutation else card.comment] * bool(card.comment),
        *[f"As good as {card.line[0].san}: {card.alternatives}."] * bool(card.alternatives),
    ]
