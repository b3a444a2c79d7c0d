"""King against king: the opposition, corresponding squares, triangulation, key squares and shouldering."""

from itertools import combinations, takewhile

import chess
from chess import BB_KING_ATTACKS, BB_SQUARES, square_name

from chessroute.adviser.outcomes.choices import Choice
from chessroute.adviser.outcomes.ideas.idea import Idea, has_pieces
from chessroute.adviser.reasons.context import listed, squares_named
from chessroute.adviser.structure import union
from chessroute.positions.board import side_name

_PLIES_OF_A_WALK = 15
_PLIES_BEFORE_A_TRIANGLE, _PLIES_OF_A_TRIANGLE = 2, 9
_PAIRS_NAMED, _KEY_SQUARES_NAMED = 3, 6


def zugzwang(choice: Choice) -> Idea | None:
    """A king's move after which the other side would rather pass, named by how the kings then stand."""
    if choice.kind != chess.KING or has_pieces(choice.after) or not choice.is_zugzwang:
        return None
    if choice.board.is_capture(choice.move):
        return _facing(choice)
    pairs = [each for each in _walk(choice)[::2] if each.is_zugzwang]
    if _is_locked(choice.after) and not all(map(_facing, pairs)):
        return _corresponding(choice, pairs[1:])
    return _facing(choice) or _corresponding(choice, [])


def _facing(choice: Choice) -> Idea | None:
    files = chess.square_file(choice.king) - chess.square_file(choice.their_king)
    ranks = chess.square_rank(choice.king) - chess.square_rank(choice.their_king)
    if files % 2 or ranks % 2 or (files and ranks and abs(files) != abs(ranks)):
        return None
    sort = "diagonal " if files and ranks else "distant " if abs(files + ranks) > 2 else ""
    return Idea("opposition", f"takes the {sort}opposition", _plight(choice))


def _corresponding(choice: Choice, later: list[Choice]) -> Idea:
    deed = f"takes the square that corresponds to {square_name(choice.their_king)}"
    pairs = dict.fromkeys(f"{square_name(each.their_king)} by {square_name(each.king)}" for each in later)
    sequel = ""
    if pairs:
        first, *rest = list(pairs)[:_PAIRS_NAMED]
        sequel = f". Then {listed([first.replace(' by ', ' is met by '), *rest])}"
    return Idea("corresponding square", deed, f"with the kings there, whoever must move does worse{sequel}")


def _plight(choice: Choice) -> str:
    them = side_name(not choice.color)
    if choice.outcome == "win":
        return f"{them} has to move, and must give way"
    return f"{them} has to move, and can make no headway"


def _is_locked(board: chess.Board) -> bool:
    white, black = (board.pawns & board.occupied_co[color] for color in chess.COLORS)
    return bool(chess.shift_up(white) & black)


def _walk(choice: Choice) -> list[Choice]:
    """The best line, for as long as only the kings move and nothing is taken."""
    line = choice.line(_PLIES_OF_A_WALK)
    return list(takewhile(lambda each: not each.board.is_zeroing(each.move), line))


def triangulation(choice: Choice) -> Idea | None:
    """The winning line comes back to a position, with the other side to move."""
    if choice.outcome != "win" or choice.board.is_zeroing(choice.move):
        return None
    walk = _walk(choice)[: _PLIES_BEFORE_A_TRIANGLE + _PLIES_OF_A_TRIANGLE]
    for first, last in combinations(range(0, len(walk), 2), 2):
        if (
            first <= _PLIES_BEFORE_A_TRIANGLE
            and walk[first].board.board_fen() == walk[last].after.board_fen()
        ):
            steps = walk[first : last + 1 : 2]
            moves, them = listed(each.san for each in steps), side_name(not choice.color)
            deed = "prepares a triangulation" if first else "triangulates"
            return Idea("triangulation", deed, f"{moves} bring back the same position, with {them} to move")
    return None


def key_square(choice: Choice) -> Idea | None:
    """The king's walk in the winning line ends on a key square, or the defender keeps it from them."""
    if choice.kind != chess.KING or has_pieces(choice.after) or choice.board.is_capture(choice.move):
        return None
    if choice.outcome != "win":
        return _key_squares_guarded(choice)
    keys = choice.proof.source.key_squares(choice.after, choice.color)
    arrival = next((each.king for each in _walk(choice)[::2] if BB_SQUARES[each.king] & keys), None)
    if arrival is None:
        return None
    verb = (
        "heads for" if arrival != choice.king else "keeps to" if BB_SQUARES[choice.start] & keys else "takes"
    )
    where = _any_of(keys) if keys.bit_count() <= _KEY_SQUARES_NAMED else square_name(arrival)
    them = side_name(not choice.color)
    detail = f"with the king on {where}, {them} cannot hold, whoever is to move"
    return Idea("key square", f"{verb} the key square {square_name(arrival)}", detail)


def _key_squares_guarded(choice: Choice) -> Idea | None:
    """Against a lone pawn: the most natural other move would let the king walk in."""
    pawns = choice.after.pawns
    if pawns.bit_count() != 1 or not pawns & choice.after.occupied_co[not choice.color]:
        return None
    keys = choice.proof.source.key_squares(choice.after, not choice.color)
    answer = choice.refutation(choice.proof.spoiling[0]) if choice.proof.spoiling else None
    if not answer or keys & BB_SQUARES[choice.their_king] or keys.bit_count() > _KEY_SQUARES_NAMED:
        return None
    if not any(BB_SQUARES[each.king] & keys for each in _walk(answer)[::2]):
        return None
    deed = f"keeps {side_name(not choice.color)}'s king from the key squares {squares_named(keys)}"
    return Idea("key square", deed)


def shouldering(choice: Choice) -> Idea | None:
    """A neighbouring step fails, and only to steps of the other king that this one forbids."""
    if choice.kind != chess.KING or choice.board.is_capture(choice.move):
        return None
    barred = BB_KING_ATTACKS[choice.king] & BB_KING_ATTACKS[choice.their_king]
    for move in choice.proof.spoiling if barred else ():
        if move.from_square != choice.start or chess.square_distance(move.to_square, choice.target) > 1:
            continue
        answer = choice.refutation(move)
        steps = answer.proof.keeping if answer else []
        squares = union(BB_SQUARES[each.to_square] for each in steps)
        if steps and all(each.from_square == choice.their_king for each in steps) and not squares & ~barred:
            king = f"{side_name(not choice.color)}'s king"
            deed = f"faces {king}, and keeps it out" if _facing(choice) else f"shoulders {king} away"
            return Idea("shouldering", deed, f"it needs {_any_of(squares)}, and cannot go there")
    return None


def _any_of(squares: chess.Bitboard) -> str:
    return squares_named(squares).replace(" and ", " or ")
