"""A leaper's route: by a window round each end and a bound that is met, or by one window round both."""

from collections.abc import Callable, Iterable, Iterator

from chessroute.model.legs import Leg, tidied
from chessroute.model.ray import Ray
from chessroute.model.square import Offset
from chessroute.model.window import Window
from chessroute.routing.huge.ends import End, overlap
from chessroute.routing.huge.leapers.plane import Plane
from chessroute.routing.huge.leapers.playback import Course, Crossing
from chessroute.routing.huge.moves import narrow_axis, spans
from chessroute.routing.huge.question import Answer, Question
from chessroute.routing.no_route import unreachable
from chessroute.routing.vectors import minus, plus

# Without an obstacle to take in, a window stops growing at the area of a square so many leaps wide.
_WIDEST_IN_LEAPS = 128


def far_route(question: Question) -> Answer | None:
    """None if the ends are too near each other, or the windows stop growing before the bound is met."""
    cross = _crossing_for(question)
    for start_window, target_window in _windows(question):
        way_out, way_in = End(question, start_window), End(question, target_window, backward=True)
        for end in (way_out, way_in):
            if not end.rim:
                return question.shut_in(end.square)
        crossing = cross(way_out.rim, way_in.rim)
        if crossing is None:
            return unreachable(
                f"no moves that fit on the board lead from the squares that {question.start} reaches"
                f" to those that reach {question.target}"
            )
        question.at_least = max(question.at_least, crossing.moves)
        if crossing.legs is not None:
            return tidied((*way_out.legs(crossing.start), *crossing.legs, *way_in.legs(crossing.end)))
        if crossing.too_near:
            break
    return None


def _crossing_for(question: Question) -> Callable[[dict[Offset, int], dict[Offset, int]], Crossing | None]:
    course = Course(question.rays, question.board)
    across = narrow_axis(question.rays, question.board)
    if across is None:
        return Plane(question, course).cross
    from chessroute.routing.huge.leapers.strip import Strip

    return Strip(question, course, across).cross


def _windows(question: Question) -> Iterator[tuple[Window, Window]]:
    """Ever larger windows round the two ends, while they stay apart and are worth searching."""
    ends = (question.start, question.target)
    yield Window.around(ends[:1]), Window.around(ends[1:])
    span = max(spans(question.rays, question.board))
    worthwhile = (_WIDEST_IN_LEAPS * span) ** 2
    for x, y in question.board.blocked:
        area = min(_around(question, [end], max(abs(x - end.x), abs(y - end.y))).area for end in ends)
        if area <= question.max_squares:
            worthwhile = max(worthwhile, 16 * area)
    radius = 2 * span
    while True:
        first, second = (_around(question, [end], radius) for end in ends)
        if overlap(first, second) or max(first.area, second.area) > min(worthwhile, question.max_squares):
            return
        yield first, second
        radius *= 2


def _around(question: Question, squares: Iterable[Offset], margin: int) -> Window:
    """As much of the window round these squares as a shortest route may need."""
    window = Window.around(squares, margin)
    return overlap(window, question.proved or window) or window


def detour_route(question: Question) -> Answer | None:
    """For a target in line with one leap, where an obstacle lies anywhere on that line of landings.

    A route must then hold some other leap, and for a bound it may as well come first.
    """
    start, target = question.start, question.target
    course = Course(question.rays, question.board)
    line = _blocked_line(question, course)
    if line is None:
        return None
    plane, bounds, routes = Plane(question, course), [], {}
    for leap in course.leaps:
        if leap != line and (crossing := plane.cross({plus(start, leap): 1}, {target: 0})):
            bounds.append(crossing.moves)
            first = Leg((leap,), 1)
            if crossing.legs is not None and course.allows(start, [first]):
                routes[crossing.moves] = tidied([first, *crossing.legs])
    if not bounds:
        return unreachable(f"only a straight line of moves leads from {start} to {target}, and it is blocked")
    question.at_least = max(question.at_least, min(bounds))
    question.at_most = min(routes, default=question.at_most)
    return routes.get(question.at_least)


def _blocked_line(question: Question, course: Course) -> Offset | None:
    """The longest leap whose copies lead to the target, if they would land on an obstacle."""
    start, gap = question.start, minus(question.target, question.start)
    lines = [(steps, leap) for leap in course.leaps if (steps := Ray(*leap).steps_in(gap))]
    if not lines:
        return None
    steps, leap = min(lines)
    landings = (Ray(*leap).steps_in(minus(square, start)) for square in question.board.blocked)
    return leap if any(0 < landing < steps for landing in landings) else None


def near_route(question: Question) -> Answer | None:
    """One search that holds both ends, widened until nothing outside can matter; None past the limit."""
    ends, proved = (question.start, question.target), question.proved
    box, span = Window.around(ends), max(spans(question.rays, question.board))
    margin = 2 * span
    while proved:
        window = _around(question, ends, margin)
        if proved.area <= min(2 * window.area, question.max_squares):
            window = proved
        if window.area > question.max_squares:
            break
        way_out = End(question, window)
        if moves := way_out.distances.get(question.target):
            question.at_most = moves
            # A shorter route has only so many moves to stray with, and to come back.
            needed = ((moves - 1) * span - min(box.width, box.height) + 1) // 2
            if window == proved or needed <= margin or moves == question.at_least:
                return way_out.legs(question.target)
            margin = min(needed, 4 * margin)
        elif window == proved:
            return question.searched_in_vain(proved)
        else:
            for end in (way_out, End(question, window, backward=True)):
                if not end.rim:
                    return question.shut_in(end.square)
            margin *= 4
    return None
