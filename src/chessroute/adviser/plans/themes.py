"""Plans from the textbooks that are too rare for the ranking to find: each gets a place if it holds."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.adviser.plans.candidates import MAX_MOVES
from chessroute.analysis.routes import Candidate, shortest_steps
from chessroute.analysis.structure import Forces
from chessroute.explain.reasons.context import PlanContext
from chessroute.explain.reasons.finders import reasons_for


def thematic_plans(ours: Forces, men: chess.Bitboard) -> Iterator[list[PlanContext]]:
    """Each theme that the position offers these men, as the shortest routes that carry it out."""
    if men & ours.king and not ours.in_ending:
        near_their_king = ours.rival.king_zone
        for square in scan_forward(ours.rival.king_zone):
            near_their_king |= chess.BB_KING_ATTACKS[square]
        yield from _theme("king's walk", ours, chess.lsb(ours.king), near_their_king, MAX_MOVES)
    for bishop in scan_forward(men & ours.bad_bishops):
        yield from _theme(
            "bad bishop's exchange", ours, bishop, ours.rival.attacked_by(ours.board.bishops), 1
        )


def _theme(
    kind: str, ours: Forces, start: chess.Square, goals: chess.Bitboard, max_moves: int
) -> Iterator[list[PlanContext]]:
    routes: dict[chess.Square, list[tuple[chess.Move, ...]]] = {start: [()]}
    for step in shortest_steps(ours.board, start, max_moves):
        # One route for each first step is enough to choose from.
        ways = {(*way, step)[0]: (*way, step) for way in routes[step.from_square]}
        known = routes.setdefault(step.to_square, [])
        known += [way for first, way in ways.items() if all(other[0] != first for other in known)]
    arrivals = (way for target, ways in routes.items() if BB_SQUARES[target] & goals for way in ways if way)
    contexts = (PlanContext(ours, Candidate(start, way)) for way in arrivals)
    if found := [each for each in contexts if any(reason.kind == kind for reason in reasons_for(each))]:
        yield found
