"""A leaper's route: by a window round each end and a bound that is met, or by one window round both."""

from collections.abc import Iterable, Iterator

from chessroute.model.legs import Leg, tidied
from chessroute.model.ray import Ray
from chessroute.model.square import Offset
from chessroute.model.window import Window
from chessroute.routing.huge.ends import End, overlap
from chessroute.routing.huge.leapers.plane import Plane
from chessroute.routing.huge.leapers.playback import Playback
from chessroute.routing.huge.leapers.strip import Strip
from chessroute.routing.huge.moves import narrow_axis, spans
from chessroute.routing.huge.query import Answer, HugeQuery
from chessroute.routing.no_route import unreachable
from chessroute.routing.vectors import minus, plus

# Without an obstacle to take in, a window stops growing at the area of a square so many leaps wide.
_WIDEST_IN_LEAPS = 128


def far_route(query: HugeQuery) -> Answer | None:
    """A route from a window round one end to a window round the other; None if no bound is met."""
    ground = _ground_for(query)
    for start_window, target_window in _windows(query):
        way_out, way_in = End(query, start_window), End(query, target_window, backward=True)
        for end in (way_out, way_in):
            if not end.rim:
                return query.shut_in(end.square)
        crossing = ground.best_crossing(way_out.rim, way_in.rim)
        if crossing is None:
            return unreachable(
                f"no moves that fit on the board lead from the squares that {query.start} reaches"
                f" to those that reach {query.target}"
            )
        query.at_least = max(query.at_least, crossing.moves)
        if crossing.legs is not None:
            return tidied((*way_out.legs(crossing.start), *crossing.legs, *way_in.legs(crossing.end)))
        if crossing.too_near:
            break
    return None


def _ground_for(query: HugeQuery) -> Plane | Strip:
    """The simpler board on which the bound is found."""
    playback, across = Playback(query.rays, query.board), narrow_axis(query.rays, query.board)
    return Plane(query, playback) if across is None else Strip(query, playback, across)


def _windows(query: HugeQuery) -> Iterator[tuple[Window, Window]]:
    """Ever larger windows round the two ends, while they stay apart and are worth searching."""
    ends = (query.start, query.target)
    yield Window.around(ends[:1]), Window.around(ends[1:])
    span = max(spans(query.rays, query.board))
    worthwhile = (_WIDEST_IN_LEAPS * span) ** 2
    for x, y in query.board.blocked:
        area = min(_around(query, [end], max(abs(x - end.x), abs(y - end.y))).area for end in ends)
        if area <= query.max_squares:
            worthwhile = max(worthwhile, 16 * area)
    radius = 2 * span
    while True:
        first, second = (_around(query, [end], radius) for end in ends)
        if overlap(first, second) or max(first.area, second.area) > min(worthwhile, query.max_squares):
            return
        yield first, second
        radius *= 2


def _around(query: HugeQuery, squares: Iterable[Offset], margin: int) -> Window:
    """As much of the window round these squares as a shortest route may need."""
    window = Window.around(squares, margin)
    return overlap(window, query.proved or window) or window


def detour_route(query: HugeQuery) -> Answer | None:
    """A route to a target in line with one leap, round an obstacle on that line of landings.

    A route must then hold some other leap, and for a bound it may as well come first.
    """
    start, target = query.start, query.target
    playback = Playback(query.rays, query.board)
    line = _blocked_line(query, playback)
    if line is None:
        return None
    plane, bounds, routes = Plane(query, playback), [], {}
    for leap in playback.leaps:
        if leap != line and (crossing := plane.best_crossing({plus(start, leap): 1}, {target: 0})):
            bounds.append(crossing.moves)
            first = Leg((leap,), 1)
            if crossing.legs is not None and playback.allows(start, [first]):
                routes[crossing.moves] = tidied([first, *crossing.legs])
    if not bounds:
        return unreachable(f"only a straight line of moves leads from {start} to {target}, and it is blocked")
    query.at_least = max(query.at_least, min(bounds))
    query.at_most = min(routes, default=query.at_most)
    return routes.get(query.at_least)


def _blocked_line(query: HugeQuery, playback: Playback) -> Offset | None:
    """The longest leap whose copies lead to the target, if they would land on an obstacle."""
    start, gap = query.start, minus(query.target, query.start)
    lines = [(steps, leap) for leap in playback.leaps if (steps := Ray(*leap).steps_in(gap))]
    if not lines:
        return None
    steps, leap = min(lines)
    return leap if playback.sightlines.steps_to_obstacle(start, leap, steps) < steps else None


def near_route(query: HugeQuery) -> Answer | None:
    """One search that holds both ends, widened until nothing outside can matter; None past the limit."""
    ends, proved = (query.start, query.target), query.proved
    box, span = Window.around(ends), max(spans(query.rays, query.board))
    margin = 2 * span
    while proved:
        window = _around(query, ends, margin)
        if proved.area <= min(2 * window.area, query.max_squares):
            window = proved
        if window.area > query.max_squares:
            break
        way_out = End(query, window)
        if moves := way_out.distances.get(query.target):
            query.at_most = moves
            # A shorter route has only so many moves to stray with, and to come back.
            needed = ((moves - 1) * span - min(box.width, box.height) + 1) // 2
            if window == proved or needed <= margin or moves == query.at_least:
                return way_out.legs(query.target)
            margin = min(needed, 4 * margin)
        elif window == proved:
            return query.searched_in_vain(proved)
        else:
            for end in (way_out, End(query, window, backward=True)):
                if not end.rim:
                    return query.shut_in(end.square)
            margin *= 4
    return None
