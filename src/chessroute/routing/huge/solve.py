"""The choice of proof for a board too big to search."""

from chessroute.model.board import Board
from chessroute.model.ray import Rays
from chessroute.model.route import NoRoute
from chessroute.model.square import Square
from chessroute.model.window import Window
from chessroute.routing.huge.ends import End
from chessroute.routing.huge.leapers import far_route, near_route
from chessroute.routing.huge.margins import window_if_proved
from chessroute.routing.huge.moves import fitting_steps, is_leaper, usable
from chessroute.routing.huge.question import Answer, Question, TooMuchWorkError, unreachable
from chessroute.routing.huge.riders import Meeting
from chessroute.routing.huge.vectors import dot, lattice_size, minus

_LONGEST_SHORT_RIDE = 16


def huge_route(rays: Rays, board: Board, start: Square, target: Square, max_squares: int) -> Answer:
    """A shortest route between two different open squares, or proof that there is none, or LimitError."""
    question = Question(usable(rays, board), board, start, target, max_squares)
    if (proof := _obstruction(question)) is not None:
        return proof
    leaps = is_leaper(question.rays, board)
    rides = not leaps or any(fitting_steps(ray, board) > _LONGEST_SHORT_RIDE for ray in question.rays)
    for applies, method in ((rides, _rider_route), (leaps, _leaper_route), (not rides, _rider_route)):
        if applies and (answer := method(question, rays)) is not None:
            return answer
    window = window_if_proved(rays, board, Window.around([start, target]))
    if window is None or not leaps and window.area == (board.width or 0) * (board.height or 0):
        raise question.refusal("only a search of the whole board can settle it for this piece")
    raise question.refusal(f"it takes a search of {window.width}x{window.height} squares to settle it")


def _leaper_route(question: Question, rays: Rays) -> Answer | None:
    try:
        answer = far_route(question)
    except TooMuchWorkError:
        answer = None
    return near_route(question) if answer is None else answer


def _rider_route(question: Question, rays: Rays) -> Answer | None:
    meeting = Meeting(question)
    if legs := meeting.bridge():
        return legs
    window = window_if_proved(rays, question.board, Window.around([question.start, question.target]))
    if window is None or window.area > question.max_squares:
        return meeting.flood()
    end = End(question, window)
    return (
        end.proved_unreachable() if end.distances.get(question.target) is None else end.legs(question.target)
    )


def _obstruction(question: Question) -> NoRoute | None:
    """A reason why no moves add up to the way from the start to the target, in any order."""
    start, target = question.start, question.target
    steps, gap = [(ray.dx, ray.dy) for ray in question.rays], minus(target, start)
    if not steps:
        return unreachable("the piece has no move on this board")
    if sum(gap) % 2 and not any(sum(step) % 2 for step in steps):
        return NoRoute(
            "wrong_color", f"the piece keeps to one colour, and {start} and {target} differ in colour"
        )
    if lattice_size(steps) != lattice_size([*steps, gap]):
        return unreachable(
            f"the moves that fit on the board keep to a grid through {start} that misses {target}"
        )
    for x, y in steps:
        for way in ((x, y), (-y, x), (y, -x)):
            if dot(way, gap) < 0 and all(dot(way, step) >= 0 for step in steps):
                return unreachable(
                    f"the piece never moves back, and {target} lies behind all it can reach from {start}"
                )
    return None
