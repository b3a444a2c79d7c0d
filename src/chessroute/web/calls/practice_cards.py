"""The Practice view's card on the board. Each call has the `card`, and the `moves` played on it so far."""

import re
from collections.abc import Iterator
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
from chessroute.model.square import parse_square
from chessroute.model.step import color_name
from chessroute.positions.board import man_on, side_name, square_at
from chessroute.positions.lines import first_mans_steps
from chessroute.web.calls.engine import warm_engine
from chessroute.web.calls.fields import Fields
from chessroute.web.calls.games import after_moves, frames_of

_SENTENCE_END = re.compile(r"(?<=[^\d.][.!?])\s+(?=[A-Z])|(?<=[a-h][1-8]\.)\s+(?=[A-Z])")
"""Not after a move's number."""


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
        asked = after_moves(board, fields.text("move")).move_stack
        if len(asked) != 1 or not asked[0]:
            raise InputError("give one move")
        ruling = drill.ruling_on(asked[0])
        sequel = drill.sequel((*board.move_stack, *ruling.moves)) if ruling.is_solved else ()
    frames = frames_of(board, ruling.moves + sequel)[1:]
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
        return {"frames": frames_of(board, drill.solution())[1:]}


@contextmanager
def _drill(fields: Fields) -> Iterator[tuple[Drill, chess.Board]]:
    card, board = _card_and_board(fields)
    with warm_engine() as engine:
        yield Drill(card, board.move_stack, engine, Prover(log_chances)), board


def _card_and_board(fields: Fields) -> tuple[Card, chess.Board]:
    card = read_card(fields.values.get("card"))
    board = after_moves(chess.Board(card.fen, chess960=card.chess960), fields.text("moves"))
    if color_name(board.turn) != card.side or not all(board.move_stack) or not board.legal_moves:
        raise InputError("after these moves, there is nothing to play on this card")
    return card, board


def _lesson(card: Card) -> list[list[Record]]:
    """What the card teaches, and its other right moves, as paragraphs of claims."""
    comment = [_claim(sentence, card) for sentence in _SENTENCE_END.split(card.comment) if sentence]
    if comment and card.refutation:
        # It stands under the moves just made on the card, and must not be taken for one of them.
        played = f"The game went {card.title}." if card.players else f"{card.title}?"
        comment.insert(0, _claim(played, card))
    others = (
        [_claim(f"As good as {card.line[0].san}: {card.alternatives}.", card)] if card.alternatives else []
    )
    return [each for each in (comment, others) if each]


def _claim(text: str, card: Card) -> Record:
    """A deck holds only words, by any author, so a sentence is about the squares that it names.

    Where it names one of the card's first moves, it is also about the square that the man leaves.
    """
    words = set(re.findall(r"[\w=-]+", text))
    starts = [step.start for step in (*card.line[:1], *card.refutation[:2]) if step.san.rstrip("+#") in words]
    named = map(parse_square, re.findall(r"[a-h][1-8](?!\d)", text))
    return {"text": text, "squares": [*dict.fromkeys([*starts, *named])], "frames": []}
