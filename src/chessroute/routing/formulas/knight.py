"""The knight on an open board of any size, in integers only."""

from functools import lru_cache

from chessroute.model.board import Board, clipped
from chessroute.model.legs import Leg, Legs, legs_of, tidied
from chessroute.model.ray import Ray, jumps
from chessroute.model.square import Offset, Square
from chessroute.model.window import Window

JUMPS = jumps(2, 1)
ROOMY = 5
"""From this width up, a board's edges cost the knight nothing, but for one move out of a corner."""
NEAR = 8
"""On a board three or four wide, they matter only between squares less than this far apart."""

# Copies of each long-haul move that are left for the last stretch, which must be free to adjust.
_SPARE = 2


def knight_distance(start: Offset, target: Offset, board: Board) -> int | None:
    dx, dy = abs(target[0] - start[0]), abs(target[1] - start[1])
    long, short = (dx, dy) if dx > dy else (dy, dx)
    width, height = board.width, board.height
    if width and height:
        if width < ROOMY or height < ROOMY:
            if long < NEAR:
                return _searched_nearby(start, target, board)
            if width < 3 or height < 3:
                # Two wide, every move changes lane and goes two squares along; one wide, none fits.
                return long // 2 if min(width, height) == 2 and long % 4 == 2 * short else None
        elif long == short == 1 and any(
            x in (0, width - 1) and y in (0, height - 1) for x, y in (start, target)
        ):
            return 4
    if long < 3 and (long, short) in ((1, 0), (2, 2)):
        return long + 2
    # A move gains at most 2 on one axis and 3 on both together, and always changes the square's colour.
    moves = (long + 1) // 2 if long > 2 * short else (long + short + 2) // 3
    return moves + (moves + long + short) % 2


def _searched_nearby(start: Offset, target: Offset, board: Board) -> int | None:
    """The distance between close ends on a narrow board, where no route strays as far as `NEAR`."""
    x, y, width, height = clipped(Window.around((start, target), NEAR), board)
    return _small_table(width, height, (target[0] - x, target[1] - y)).get((start[0] - x, start[1] - y))


@lru_cache(maxsize=1024)
def _small_table(width: int, height: int, target: Offset) -> dict[Offset, int | None]:
    from chessroute.routing.search.distances import search

    window = Window(0, 0, width, height)
    found = search(tuple(Ray(*jump) for jump in JUMPS), Board(width, height), window, [target])
    return {square: found.get(square) for square in window.squares()}


def knight_legs(start: Square, target: Square, board: Board) -> Legs:
    """A shortest route: two repeated groups of moves, then single moves downhill on the distance."""
    legs = _long_haul(start, target, board)
    x, y = start
    for offsets, times in legs:
        x, y = x + times * sum(dx for dx, _ in offsets), y + times * sum(dy for _, dy in offsets)
    last_stretch = []
    for moves_left in reversed(range(knight_distance((x, y), target, board) or 0)):
        for dx, dy in _JUMPS_TOWARDS[target.x < x, target.y < y]:
            if (x + dx, y + dy) in board and knight_distance((x + dx, y + dy), target, board) == moves_left:
                break
        last_stretch.append((dx, dy))
        x, y = x + dx, y + dy
    return tidied([*legs, *legs_of(last_stretch)]) if legs else legs_of(last_stretch)


# Trying the jumps that head for the target first is quicker, and gives routes that look direct.
_JUMPS_TOWARDS = {
    (left, down): sorted(
        JUMPS, key=lambda jump: (jump[0] if left else -jump[0]) + (jump[1] if down else -jump[1])
    )
    for left in (False, True)
    for down in (False, True)
}


def _long_haul(start: Square, target: Square, board: Board) -> list[Leg]:
    """Moves that each bring the target one move nearer, and that stay on any board with a route."""
    dx, dy = target.x - start.x, target.y - start.y
    long, short = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    if long < 2 * NEAR:
        return []

    def move(along: int, across: int) -> Offset:
        x, y = (along, across) if abs(dx) > abs(dy) else (across, along)
        return (-x if dx < 0 else x, -y if dy < 0 else y)

    if 2 * short >= long:
        legs = [Leg((move(2, 1),), (2 * long - short) // 3), Leg((move(1, 2),), (2 * short - long) // 3)]
    else:
        aside = 1 if (start.x + move(2, 1)[0], start.y + move(2, 1)[1]) in board else -1
        legs = [Leg((move(2, aside), move(2, -aside)), (long - 2 * short) // 4), Leg((move(2, 1),), short)]
    return [Leg(offsets, times - _SPARE) for offsets, times in legs if times > _SPARE]
