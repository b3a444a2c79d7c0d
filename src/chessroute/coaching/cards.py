"""From a game's cases to examples and cards."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple, cast, get_args

import chess

from chessroute.analysis.motifs import MotifCode
from chessroute.coaching.cases import Case
from chessroute.coaching.games import OwnGame, OwnMove
from chessroute.coaching.results import Card, CardKind, Example
from chessroute.model.step import color_name
from chessroute.positions.board import side_name
from chessroute.positions.lines import steps_of

_CLARITY_OF_AN_ANSWER = 3
"""What each further right answer takes from a card's clarity: one that any move solves teaches little."""


class Incident(NamedTuple):
    """A case, with its game, its move and the position before that move."""

    case: Case
    game: OwnGame
    move: OwnMove
    board: chess.Board


def incidents_in(game: OwnGame, cases: Sequence[Case]) -> Iterator[Incident]:
    moves, board = {move.ply: move for move in game.moves}, game.board.root()
    for case in cases:
        for move in game.board.move_stack[len(board.move_stack) : case.ply]:
            board.push(move)
        yield Incident(case, game, moves[case.ply], board.copy(stack=False))


def example_of(incident: Incident) -> Example:
    case, game, _, board = incident
    motifs = dict.fromkeys(theme for theme in (*case.allowed, *case.missed) if theme in get_args(MotifCode))
    return Example(
        board.fen(),
        board.chess960,
        game.number,
        game.players,
        board.fullmove_number,
        color_name(board.turn),
        steps_of(board, map(chess.Move.from_uci, case.line.split())),
        steps_of(board, map(chess.Move.from_uci, case.refutation.split())),
        tuple(case.route.split()),
        cast(tuple[MotifCode, ...], tuple(motifs)),
        case.comment,
    )


def card_id(board: chess.Board) -> str:
    """A name for the position, whatever game it arose in and at whatever move."""
    return hashlib.sha256(board.epd().encode()).hexdigest()[:16]


def cards_from(incidents: Sequence[Incident]) -> list[Card]:
    """One for each position. The clearest come first, two mistakes for each manoeuvre and each ending."""
    by_id: dict[str, Card] = {}
    for incident in sorted((each for each in incidents if each.case.accepted), key=_clearest_first):
        by_id.setdefault(card_id(incident.board), _card(incident))
    mistakes, manoeuvres, endings = (
        [card for card in by_id.values() if card.kind == kind] for kind in get_args(CardKind)
    )
    rounds = zip_longest(mistakes[::2], mistakes[1::2], manoeuvres, endings)
    return [card for card in chain.from_iterable(rounds) if card]


def _clearest_first(incident: Incident) -> float:
    return _CLARITY_OF_AN_ANSWER * len(incident.case.accepted) - incident.case.clarity


def _card(incident: Incident) -> Card:
    case, board, example = incident.case, incident.board, example_of(incident)
    kind: CardKind = "manoeuvre" if case.kind == "idle piece" else "ending" if case.spoiled else "mistake"
    return Card(
        **vars(example),
        id=card_id(board),
        kind=kind,
        task=f"{side_name(board.turn)} to move. {_task(case, example)}",
        accepted=tuple(case.accepted),
        proved=case.proved,
        variations=tuple(case.variations),
    )


def _task(case: Case, example: Example) -> str:
    if case.kind == "idle piece":
        return "One piece stands idle. Find it a better square, and the way there."
    if case.proved:
        return "Win the ending." if case.spoiled == "win" else "Hold the ending."
    if case.spoiled == "win":
        return "The ending is judged much better for you. Keep it so."
    if case.spoiled:
        return "The ending is judged playable. Hold it."
    return f"Find a better move than {example.refutation[0]}."
