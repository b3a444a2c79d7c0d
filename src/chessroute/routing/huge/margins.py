"""Windows that are proved to hold a shortest route, whatever the obstacles."""

from chessroute.model.board import Board, clipped, whole
from chessroute.model.errors import LimitError
from chessroute.model.messages import Option, Remedy
from chessroute.model.ray import UNLIMITED, Rays, jumps
from chessroute.model.window import Window
from chessroute.routing.huge.moves import narrow_axis, spans, usable
from chessroute.routing.sightlines import fitting_steps

_STRAIGHT, _DIAGONAL = frozenset(jumps(1, 0)), frozenset(jumps(1, 1))

USE_A_FINITE_BOARD = Remedy("use a finite {}", Option("board"))


def proved_window(rays: Rays, board: Board, box: Window) -> Window:
    """A window in which a search gives the true distance, or none, between any two squares of the box."""
    if window := window_if_proved(rays, board, box) or whole(board):
        return window
    raise LimitError(
        "on the infinite board, no search is proved wide enough for this piece, whatever the limit",
        USE_A_FINITE_BOARD,
    )


def window_if_proved(rays: Rays, board: Board, box: Window) -> Window | None:
    """A window proved to hold a shortest route between any two squares of the box, if one is known.

    The box takes in the obstacles that fall in its window. The others can be left out:
    that makes no route longer, and changes nothing in the window.
    """
    box, outside = clipped(box, board), list(board.blocked)
    while window := _window_for(rays, board, box):
        outside = [square for square in outside if not box.holds(square)]
        if window == box or not any(map(window.holds, outside)):
            return window
        # Looking further than need be keeps the rounds few, where obstacles form a long chain.
        nearby = window.widened(window.width // 4, window.height // 4)
        box = Window.around([box.corner, box.far_corner, *filter(nearby.holds, outside)])
    return None


def _window_for(rays: Rays, board: Board, box: Window) -> Window | None:
    """The least of the proved windows, for a box that holds every obstacle."""
    fitting = usable(rays, board)
    parts = ([ray.dx for ray in fitting], [ray.dy for ray in fitting])
    if not any(min(each, default=0) < 0 < max(each) for each in parts):
        # The piece never turns back in x or in y.
        return box
    if any(ray.run_up or ray.rank is not None for ray in fitting):
        return None
    windows = [_leaper_window(fitting, board, box), _rider_window(rays, board, box)]
    return min((clipped(each, board) for each in windows if each), key=lambda each: each.area, default=None)


def _leaper_window(rays: Rays, board: Board, box: Window) -> Window | None:
    span_x, span_y = spans(rays, board)
    span = max(span_x, span_y)
    if any(fitting_steps(ray, board) == UNLIMITED for ray in rays):
        return None
    window = box.widened(5 * span, 5 * span)
    if board.width is None or board.height is None or clipped(window, board) == window:
        return window
    across = narrow_axis(rays, board)
    if across == 0:
        return box.widened(board.width, (board.width * span_y) ** 2 + span_y)
    if across == 1:
        return box.widened((board.height * span_x) ** 2 + span_x, board.height)
    margin = 6 * span**2 + 11 * span
    return box.widened(margin, margin)


def _rider_window(rays: Rays, board: Board, box: Window) -> Window | None:
    """The proved window of a rook, bishop or queen; and away from the edges, of one with leaps added."""
    endless = max(board.width, board.height) - 1 if board.width and board.height else UNLIMITED
    rides = tuple(ray for ray in rays if ray.reach >= endless and not ray.run_up)
    lines = {(ray.dx, ray.dy) for ray in rides}
    if lines not in (_STRAIGHT, _DIAGONAL, _STRAIGHT | _DIAGONAL):
        return None
    leap = max(spans(usable(tuple(ray for ray in rays if ray not in rides), board), board))
    if lines == _STRAIGHT and not leap:
        return box.widened(1, 1)
    return _clamped_window(board, box, leap, bishop=lines == _DIAGONAL)


def _clamped_window(board: Board, box: Window, leap: int, *, bishop: bool) -> Window | None:
    """The window that holds a route once its far lines are drawn in to a diamond round the box.

    The diamond's centre must lie on every edge within reach.
    """
    origin = [box.x + box.width // 2, box.y + box.height // 2]
    while True:
        arms = zip(origin, box.corner, box.far_corner, strict=True)
        diamond = sum(max(abs(low - at), abs(high - at)) for at, low, high in arms) + 16 * leap + 3
        radius = (diamond + 5 if bishop else 2 * diamond + 8) + 7 * leap
        window = Window.around([(origin[0], origin[1])], radius)
        if board.width is None or board.height is None or clipped(window, board) == window:
            return window
        if leap:
            return None
        before = origin.copy()
        for axis, side in enumerate((board.width, board.height)):
            edges = [edge for edge in (0, side - 1) if abs(edge - before[axis]) < radius]
            if len(edges) == 2:
                return box.widened(side + 1, side + 1)
            origin[axis] = edges[0] if edges else before[axis]
        if origin == before:
            return window
