"""All shortest routes: listed one at a time, or counted without listing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_COUNT_STEPS, MAX_COUNTED_SQUARES, MAX_MOVES_OF_ALL_ROUTES, MAX_SQUARES
from chessroute.model.messages import Option, Remedy
from chessroute.model.piece import needs_whole_board
from chessroute.model.route import Route
from chessroute.model.square import Offset
from chessroute.progress import report
from chessroute.routing.counting.cheapest import cheapest_like, count_cheapest
from chessroute.routing.counting.corridor import Corridor, corridor_of
from chessroute.routing.counting.size import (
    BITS_A_STEP,
    STEPS_A_LANDING,
    is_too_wide,
    too_many_squares,
    too_many_steps,
)
from chessroute.routing.played import legs_played
from chessroute.routing.solve import formula_for_count

_Wave = dict[Offset, int]

_STEPS_A_WAVE = 30
_WAVES_TO_SHOW_GROWTH = 100


def routes_like(route: Route, max_squares: int = MAX_SQUARES) -> Iterator[Route]:
    """Every route as short as this shortest one, lazily."""
    require_listable(route)
    if needs_whole_board(route.piece, route.board):
        return cheapest_like(route, max_squares)
    return routes_through(corridor_of(route, max_squares, exact=True))


def require_listable(route: Route) -> None:
    if route.moves > MAX_MOVES_OF_ALL_ROUTES:
        limit = f"the limit of {MAX_MOVES_OF_ALL_ROUTES:,}"
        raise LimitError(f"routes of {route.moves:,} moves are past {limit} for listing them all")


def routes_through(corridor: Corridor) -> Iterator[Route]:
    """Every route that keeps to the corridor, depth first."""
    route = corridor.route
    squares: list[Offset] = []
    untried: list[Iterator[Offset]] = [iter([route.start])]
    while untried:
        del squares[len(untried) - 1 :]
        moves_left = route.moves - len(squares)
        square = next((each for each in untried[-1] if corridor.may_finish(each, moves_left)), None)
        if square is None:
            untried.pop()
            continue
        squares.append(square)
        report("listing", len(squares), route.moves + 1)
        if moves_left:
            untried.append(iter(corridor.moves_from(square)))
        else:
            yield replace(route, legs=legs_played(route.piece, route.board, squares))


def count_like(route: Route, mod: int | None = None, max_squares: int = MAX_SQUARES) -> int:
    """How many routes are as short as this shortest one: by a formula if one serves, or else by waves."""
    if needs_whole_board(route.piece, route.board):
        return count_cheapest(route, mod, max_squares)
    why_no_formula = ""
    if formula := formula_for_count(route, mod):
        try:
            return formula() % mod if mod else formula()
        except LimitError as error:
            why_no_formula = f", and {error}"
    try:
        return _by_waves(route, mod, max_squares)
    except LimitError as error:
        mod_may_do = not mod and formula_for_count(route, 1)
        remedies = [Remedy("{} may go further", Option("mod"))] if mod_may_do else error.message.remedies
        raise LimitError(error.message.cause + why_no_formula, *remedies) from None


def _by_waves(route: Route, mod: int | None, max_squares: int) -> int:
    """The ways to each square, added up wave by wave."""
    if route.moves >= MAX_COUNTED_SQUARES:
        raise too_many_squares()
    corridor = corridor_of(route, max_squares, exact=False)
    if is_too_wide(corridor, max_squares):
        raise too_many_squares()
    before: _Wave = {}
    wave: _Wave = {route.start: 1}
    squares, steps = 1, 0
    for moves_left in reversed(range(route.moves)):
        now, later = _steps_ahead(corridor, wave, moves_left, grows=not mod)
        steps += now
        if steps + later > MAX_COUNT_STEPS:
            raise too_many_steps()
        following = {
            square: ways % mod if mod else ways
            for square, ways in _spread(corridor, wave).items()
            if square not in before and square not in wave and corridor.may_finish(square, moves_left)
        }
        before, wave = wave, following
        squares += len(wave)
        # Among few walls the corridor is convex, so it narrows no faster than a triangle does.
        if squares + (0 if corridor.searched else len(wave) * moves_left // 2) > MAX_COUNTED_SQUARES:
            raise too_many_squares()
        report("counting", route.moves - moves_left, route.moves)
    return wave[route.target] % mod if mod else wave[route.target]


def _steps_ahead(corridor: Corridor, wave: _Wave, moves_left: int, *, grows: bool) -> tuple[int, int]:
    """About how many steps this wave takes to spread, and a low estimate for all the later ones."""
    moves = corridor.route.moves
    tries = len(corridor.rays)
    if not corridor.only_leaps:
        tries = STEPS_A_LANDING * sum(1 for _ in corridor.moves_from(next(iter(wave))))
    bits = later_bits = max(wave.values()).bit_length()
    if grows and not corridor.searched and moves - moves_left >= _WAVES_TO_SHOW_GROWTH:
        later_bits = bits * moves // (moves - moves_left)
    later_squares = moves_left * (1 if corridor.searched else len(wave)) // 2
    return (
        _STEPS_A_WAVE + len(wave) * tries * (1 + bits // BITS_A_STEP),
        _STEPS_A_WAVE * moves_left + later_squares * tries * (1 + later_bits // BITS_A_STEP),
    )


def _spread(corridor: Corridor, wave: _Wave) -> _Wave:
    """For each square one move on, the sum of the ways to the squares that lead to it."""
    following: _Wave = defaultdict(int)
    if corridor.only_leaps:
        # No two leaps end on one square, and `may_finish` drops the squares that are not open.
        for dx, dy, *_ in corridor.rays:
            for (x, y), ways in wave.items():
                following[x + dx, y + dy] += ways
        return following
    for done, (square, ways) in enumerate(wave.items()):
        report("counting", done, len(wave))
        for end in corridor.moves_from(square):
            following[end] += ways
    return following
