"""Pictures of reviews."""

from collections.abc import Sequence
from dataclasses import replace

import chess

from chessroute.adviser.advice import Moment, Review
from chessroute.model.square import Square
from chessroute.positions.manoeuvre import PositionStep
from chessroute.render.picture import Arrow, Diagram, Key, Picture
from chessroute.render.results.positions import position_diagram
from chessroute.render.results.schemes import scheme_diagram

_ADVISED, _PLAYED, _REPLY = 0, 1, 4
SIGNED_KEYS = (("?", Key(_PLAYED, "played")), ("×", Key(_REPLY, "the reply")), ("!", Key(_ADVISED, "better")))
"""The arrows of `lesson_diagram`, each with the sign on the square that it points to."""


def picture(result: object) -> Picture | None:
    if isinstance(result, Moment):
        return _moments((result,), f"{result.title}: {result.kind}")
    if isinstance(result, Review):
        if not result.moments:
            return Picture([position_diagram(chess.Board(result.fen))], result.title)
        return _moments(result.moments, result.title)
    return None


def lesson_diagram(
    fen: str, played: Sequence[PositionStep], advised: Sequence[tuple[Square, Square]]
) -> Diagram:
    """The move played and the reply, if they are given, on one board with the better move or route."""
    signed = list(zip(played, SIGNED_KEYS, strict=False))
    arrows = [Arrow(step.start, step.target, int(key.mark)) for step, (_, key) in signed]
    labels = {step.target: sign for step, (sign, _) in reversed(signed)}
    labels |= {
        target: str(number) if len(advised) > 1 else "!" for number, (_, target) in enumerate(advised, 1)
    }
    arrows = [*(Arrow(*ends, _ADVISED) for ends in advised), *arrows]
    return replace(position_diagram(chess.Board(fen)), arrows=arrows, labels=labels)


def moment_diagram(moment: Moment) -> Diagram:
    if moment.advice.scheme and moment.kind == "missed plan":
        return scheme_diagram(moment.advice.scheme, _ADVISED)
    played = () if moment.kind == "good plan" else moment.line[:2] or (moment.played,)
    return lesson_diagram(
        moment.advice.fen, played, [(step.start, step.target) for step in moment.advised_steps]
    )


def _moments(moments: tuple[Moment, ...], title: str) -> Picture:
    """For each moment, the move played beside the advice, or beside the good plan that it starts."""
    diagrams = []
    for moment in moments:
        label = "Plan" if moment.kind == "good plan" else "Advice"
        diagrams += [
            _showing(moment, (moment.played,), _PLAYED, f"Played: {moment.title}"),
            _showing(moment, moment.advised_steps, _ADVISED, f"{label}: {moment.advised}"),
        ]
    return Picture(diagrams, title, [Key(_PLAYED, "played"), Key(_ADVISED, "advice")], columns=2)


def _showing(moment: Moment, steps: tuple[PositionStep, ...], series: int, caption: str) -> Diagram:
    return replace(
        position_diagram(chess.Board(moment.advice.fen)),
        arrows=[Arrow(step.start, step.target, series) for step in steps],
        labels={step.target: str(number) for number, step in enumerate(steps, 1)},
        caption=caption,
    )
