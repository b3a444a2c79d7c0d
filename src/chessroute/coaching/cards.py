"""From a game's cases to examples and cards."""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple, cast, get_args

import chess

from chessroute.adviser.schemes.names import structure_name
from chessroute.analysis.motifs import MotifCode
from chessroute.coaching.cases import Case
from chessroute.coaching.centres import has_structure
from chessroute.coaching.games import OwnGame, OwnMove
from chessroute.coaching.results import Card, CardKind, Example
from chessroute.explain.practice import FIND_BETTER, FIND_ROUTE, KEEP_JUDGED, KEEP_PROVED, task_for
from chessroute.model.step import color_name
from chessroute.positions.board import man_on
from chessroute.positions.lines import steps_of

_CLARITY_OF_AN_ANSWER = 3
"""What each further right answer takes from a card's clarity: one that any move solves teaches little."""
_CLARITY_OF_A_USUAL_STRUCTURE, _USUAL_STRUCTURES = 30, 3
"""What a plan gains by being in one of the structures that the player reaches most."""
_CARDS_TO_A_PLAN, _ERRORS_ALWAYS_KEPT = 3, 12
"""In a large deck, up to a third of the errors, the least clear, make way to keep this proportion."""


class Incident(NamedTuple):
    """A case, with its game, its move and the position before that move."""

    case: Case
    game: OwnGame
    move: OwnMove
    board: chess.Board

    @property
    def route(self) -> list[chess.Move]:
        return [chess.Move.from_uci(step) for step in self.case.route.split()]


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
        cause=case.cause,
    )


def card_id(board: chess.Board) -> str:
    """A name for the position, whatever game it arose in and at whatever move."""
    return hashlib.sha256(board.epd().encode()).hexdigest()[:16]


def cards_from(incidents: Sequence[Incident], structures: Sequence[str]) -> list[Card]:
    """One for each position, the clearest first. Every fourth is a plan, for as long as there are plans.

    `structures` are the player's, the commonest first.
    """

    def clarity(incident: Incident) -> float:
        case = incident.case
        is_usual = case.kind == "usual route" and any(
            has_structure(incident.board, name) for name in structures[:_USUAL_STRUCTURES]
        )
        return (
            case.clarity
            - _CLARITY_OF_AN_ANSWER * len(case.accepted)
            + _CLARITY_OF_A_USUAL_STRUCTURE * is_usual
        )

    by_id: dict[str, Card] = {}
    for incident in sorted((each for each in incidents if each.case.accepted), key=clarity, reverse=True):
        by_id.setdefault(card_id(incident.board), _card(incident))
    mistakes, plans, endings = (
        [card for card in by_id.values() if card.kind == kind] for kind in get_args(CardKind)
    )
    errors = [
        card for card in chain.from_iterable(zip_longest(mistakes[::2], mistakes[1::2], endings)) if card
    ]
    if plans:
        del errors[max(_CARDS_TO_A_PLAN * len(plans), _ERRORS_ALWAYS_KEPT, len(errors) * 2 // 3) :]
    spare = iter(plans)
    rounds = range(0, len(errors) or 1, _CARDS_TO_A_PLAN)
    return [
        card for first in rounds for card in (*errors[first : first + _CARDS_TO_A_PLAN], *islice(spare, 1))
    ]


def _card(incident: Incident) -> Card:
    case, board, example = incident.case, incident.board, example_of(incident)
    kind: CardKind = "manoeuvre" if case.route else "ending" if case.spoiled else "mistake"
    return Card(
        **vars(example),
        id=card_id(board),
        kind=kind,
        task=_task(incident, example),
        accepted=tuple(case.accepted),
        proved=case.proved,
        variations=tuple(case.variations),
    )


def _task(incident: Incident, example: Example) -> str:
    case, board = incident.case, incident.board
    if case.route:
        question = FIND_ROUTE.format(man=man_on(board, incident.route[0].from_square))
        return task_for(board, question, structure_name(board) if case.kind == "usual route" else None)
    if case.spoiled:
        return task_for(board, (KEEP_PROVED if case.proved else KEEP_JUDGED)[case.spoiled])
    return task_for(board, FIND_BETTER.format(played=example.refutation[0]))
