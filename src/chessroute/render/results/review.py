"""Pictures of reviews."""

from dataclasses import replace

import chess

from chessroute.adviser.advice import Moment, Review
from chessroute.positions.manoeuvre import PositionStep
from chessroute.render.picture import Arrow, Diagram, Key, Picture
from chessroute.render.results.positions import position_diagram

_ADVISED, _PLAYED = 0, 1


def picture(result: object) -> Picture | None:
    if isinstance(result, Moment):
        return _moments((result,), f"{result.title}: {result.kind}")
    if isinstance(result, Review):
        return _moments(result.moments, result.title) if result.moments else _no_moments(result)
    return None


def _moments(moments: tuple[Moment, ...], title: str) -> Picture:
    """For each moment, the move played beside the advice."""
    diagrams = []
    for moment in moments:
        diagrams += [
            _showing(moment, (moment.played,), _PLAYED, f"Played: {moment.title}"),
            _showing(moment, moment.advised_steps, _ADVISED, f"Advice: {moment.advised}"),
        ]
    return Picture(diagrams, title, [Key(_PLAYED, "played"), Key(_ADVISED, "advice")], columns=2)


def _showing(moment: Moment, steps: tuple[PositionStep, ...], series: int, caption: str) -> Diagram:
    return replace(
        position_diagram(chess.Board(moment.advice.fen)),
        arrows=[Arrow(step.start, step.target, series) for step in steps],
        labels={step.target: str(number) for number, step in enumerate(steps, 1)},
        caption=caption,
    )


def _no_moments(review: Review) -> Picture:
    return Picture([position_diagram(chess.Board(review.fen))], review.title)
