"""Pictures of maps, of checked routes, and of how a piece moves."""

from chessroute.model.board import Board
from chessroute.model.legs import Squares
from chessroute.model.piece import Piece
from chessroute.model.ray import Rays, landings
from chessroute.model.square import Square
from chessroute.model.window import Window
from chessroute.render.picture import Diagram, Key, Man, Picture, Tint
from chessroute.render.results.routes import route_picture
from chessroute.routing.check import RouteCheck
from chessroute.routing.distance_map import DistanceMap
from chessroute.routing.piece_report import PieceReport
from chessroute.routing.played import legs_played

_MOST_STARTS_DRAWN = 200
_LARGEST_RADIUS = 20


def picture(result: object) -> Picture | None:
    if isinstance(result, DistanceMap):
        men = dict.fromkeys(result.starts[:_MOST_STARTS_DRAWN], Man(result.piece.name))
        return Picture([Diagram(result.board, result.window, men, heat=result.array)], result.headline)
    if isinstance(result, RouteCheck):
        # An illegal route is drawn as far as its first bad move, if that ends on the board.
        last = result.illegal_move or result.moves
        stops = [square for square in result.squares[: last + 1] if square in result.board]
        line = Squares(stops[0], legs_played(result.piece, result.board, stops))
        return route_picture(result.piece, result.board, [line], len(stops) - 1, result.message)
    if isinstance(result, PieceReport):
        return moves_picture(result.piece)
    return None


def moves_picture(piece: Piece) -> Picture:
    """The piece with room for all its moves. A hopper gets hurdles, and a pawn stands on its home rank."""
    every_ray = piece.rays + piece.capture_rays
    lengths = (max(abs(ray.dx), abs(ray.dy)) * (ray.reach if ray.reach <= 8 else 2) for ray in every_ray)
    away = min(2, max((ray.run_up for ray in every_ray), default=0))
    hurdles = {Square(away * ray.dx, 1 + away * ray.dy) for ray in every_ray if ray.run_up}
    radius = min(max([3, *lengths, *(max(abs(x), abs(y - 1)) * 2 for x, y in hurdles)]), _LARGEST_RADIUS)
    start, board = Square(0, 1), Board.infinite(blocked=hurdles)
    window = Window.around([start], radius)
    area = frozenset(window.squares())

    def ends(rays: Rays, tint: Tint) -> dict[Square, Tint]:
        return dict.fromkeys(landings(rays, start, area, hurdles), tint)

    tints = ends(piece.capture_rays, "unsafe") | ends(piece.rays, "reach")
    legend = [Key("reach", "moves"), *[Key("unsafe", "captures only")] * ("unsafe" in tints.values())]
    diagram = Diagram(board, window, {start: Man(piece.name)}, tints=tints, caption=piece.name, axes=False)
    return Picture([diagram], legend=legend)
