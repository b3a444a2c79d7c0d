"""Pictures of a study, its findings and its cards."""

from collections.abc import Sequence
from dataclasses import replace

import chess

from chessroute.coaching.results import Card, Example, Finding, SchemeLesson, Study
from chessroute.positions.board import square_at
from chessroute.render.picture import Diagram, Picture
from chessroute.render.results.positions import position_diagram
from chessroute.render.results.review import SIGNED_KEYS, lesson_diagram
from chessroute.render.results.schemes import scheme_diagram


def picture(result: object) -> Picture | None:
    if isinstance(result, Card):
        return Picture([position_diagram(chess.Board(result.fen))], result.task)
    if isinstance(result, Example):
        return _examples([result], result.source)
    if isinstance(result, Finding):
        return _examples(result.examples, result.title)
    if not isinstance(result, Study):
        return None
    if result.findings:
        firsts, titles = zip(*((each.examples[0], each.title) for each in result.findings), strict=True)
        return _examples(firsts, result.title, titles)
    if cards := result.cards[:3]:
        return _examples(cards, result.title)
    return Picture([position_diagram(chess.Board())], f"{result.title}, with no mistake")


def example_diagram(example: Example) -> Diagram:
    route = [
        (square_at(move.from_square), square_at(move.to_square))
        for move in map(chess.Move.from_uci, example.route)
    ]
    advised = route or [(example.line[0].start, example.line[0].target)]
    return lesson_diagram(example.fen, () if route else example.refutation[:2], advised)


def own_way_diagram(lesson: SchemeLesson) -> Diagram:
    """The scheme's diagram, with the ways that its men went in the player's game."""
    ways = zip(lesson.scheme.routes, lesson.stops, strict=True)
    routes = [
        replace(route, squares=(route.start, *stops), target=(route.start, *stops)[-1])
        for route, stops in ways
    ]
    diagram = scheme_diagram(replace(lesson.scheme, routes=tuple(routes)))
    return replace(diagram, ghosts={at: man for at, man in diagram.ghosts.items() if at not in diagram.men})


def _examples(examples: Sequence[Example], title: str, captions: Sequence[str] = ()) -> Picture:
    captions = captions or [f"Game {each.game}: {each.title}" for each in examples]
    diagrams = [
        replace(example_diagram(each), caption=text) for each, text in zip(examples, captions, strict=True)
    ]
    return Picture(diagrams, title, [key for _, key in SIGNED_KEYS], columns=3)
