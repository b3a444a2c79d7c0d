"""King against king: the opposition, corresponding squares, triangulation, key squares and shouldering."""

from itertools import combinations, takewhile

import chess
from chess import BB_KING_ATTACKS, BB_SQUARES, square_name

from chessroute.analysis.proofs.choices import Choice
from chessroute.analysis.structure import union
from chessroute.explain.claims import Claim, claim, squares_named
from chessroute.explain.endings.idea import EndingIdea
from chessroute.model.numbers import plural
from chessroute.model.words import word_list
from chessroute.positions.board import has_pieces, man_on, side_name, with_turn

_PLIES_OF_A_WALK = 15
_PLIES_BEFORE_A_TRIANGLE, _PLIES_OF_A_TRIANGLE = 2, 9
_PAIRS_NAMED, _KEY_SQUARES_NAMED = 3, 6


def zugzwang(choice: Choice) -> EndingIdea | None:
    """A king's move after which the other side would rather pass, named by how the kings then stand."""
    if choice.kind != chess.KING or has_pieces(choice.after) or not choice.is_zugzwang:
        return None
    if choice.board.is_capture(choice.move):
        return _facing(choice)
    pairs = [each for each in _walk(choice)[::2] if each.is_zugzwang]
    if _is_locked(choice.after) and not all(map(_facing, pairs)):
        return _corresponding(choice, pairs[1:])
    return _facing(choice) or _corresponding(choice, [])


def own_zugzwang(choice: Choice) -> Claim | None:
    """For a side that loses only because it has to move."""
    board, us, them = choice.board, side_name(choice.color), side_name(not choice.color)
    if board.is_check() or choice.outcome_in(with_turn(board, not choice.color)) in ("loss", None):
        return None
    is_opposed = not has_pieces(board) and _facing(choice, board)
    plight = f"{them} has the opposition" if is_opposed else f"{us} is in zugzwang"
    return claim("zugzwang", f"{plight}: with {them} to move, {us} would not lose.", board, board.kings)


def _facing(choice: Choice, board: chess.Board | None = None) -> EndingIdea | None:
    """The opposition, if the kings stand so after the move, or on the board that is given."""
    one, other = chess.scan_forward((board or choice.after).kings)
    files = chess.square_file(one) - chess.square_file(other)
    ranks = chess.square_rank(one) - chess.square_rank(other)
    if files % 2 or ranks % 2 or (files and ranks and abs(files) != abs(ranks)):
        return None
    sort = "diagonal " if files and ranks else "distant " if abs(files + ranks) > 2 else ""
    return EndingIdea("opposition", f"takes the {sort}opposition", _plight(choice))


def _corresponding(choice: Choice, later: list[Choice]) -> EndingIdea:
    deed = f"takes the square that corresponds to {square_name(choice.their_king)}"
    pairs = dict.fromkeys(f"{square_name(each.their_king)} by {square_name(each.king)}" for each in later)
    sequel = ""
    if pairs:
        first, *rest = list(pairs)[:_PAIRS_NAMED]
        sequel = f". Then {word_list([first.replace(' by ', ' is met by '), *rest])}"
    return EndingIdea(
        "corresponding square", deed, f"with the kings there, whoever must move does worse{sequel}"
    )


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


def triangulation(choice: Choice) -> EndingIdea | None:
    """The winning line comes back to a position, with the other side to move."""
    if choice.outcome != "win" or choice.board.is_zeroing(choice.move):
        return None
    walk = _walk(choice)[: _PLIES_BEFORE_A_TRIANGLE + _PLIES_OF_A_TRIANGLE : 2]
    loops = [
        walk[first : last + 1]
        for first, last in combinations(range(len(walk)), 2)
        if 2 * first <= _PLIES_BEFORE_A_TRIANGLE
        and walk[first].board.board_fen() == walk[last].after.board_fen()
    ]
    if not loops:
        return None
    loop, them = min(loops, key=len), side_name(not choice.color)
    deed = "triangulates" if loop[0] is choice else "prepares a triangulation"
    detail = f"{word_list(each.san for each in loop)} bring back the same position, with {them} to move"
    return EndingIdea("triangulation", deed, detail)


def key_square(choice: Choice) -> EndingIdea | None:
    """The king's walk in the winning line gets to a key square, or the defender keeps it from them."""
    if choice.kind != chess.KING or has_pieces(choice.after) or choice.board.is_capture(choice.move):
        return None
    if not choice.proof.spoiling:
        return None
    if choice.outcome != "win":
        return _key_squares_guarded(choice)
    keys, named = _key_squares(choice, choice.color)
    was_there = BB_SQUARES[choice.start] & keys
    arrival = next((each.king for each in _walk(choice)[::2] if BB_SQUARES[each.king] & keys), None)
    if arrival is None or (was_there and choice.after.pawns.bit_count() > 1):
        return None
    verb = "heads for" if arrival != choice.king else "keeps to" if was_there else "takes"
    where = squares_named(named if BB_SQUARES[arrival] & named else BB_SQUARES[arrival], "or")
    detail = f"with the king on {where}, a pawn gets through, whoever is to move"
    return EndingIdea(
        "key square", f"{verb} the key square {square_name(arrival)}", detail, named | BB_SQUARES[arrival]
    )


def _key_squares_guarded(choice: Choice) -> EndingIdea | None:
    """Against a lone pawn: the most natural other move would let the king walk in."""
    pawns, them = choice.after.pawns, not choice.color
    if pawns.bit_count() != 1 or not pawns & choice.after.occupied_co[them]:
        return None
    (_, named), answer = _key_squares(choice, them), choice.refutation(choice.proof.spoiling[0])
    if not answer or not any(BB_SQUARES[each.king] & named for each in _walk(answer)[::2]):
        return None
    where = f"the key square{'s' * (named.bit_count() > 1)} {squares_named(named)}"
    return EndingIdea("key square", f"keeps {side_name(them)}'s king from {where}", squares=named)


def _key_squares(choice: Choice, color: chess.Color) -> tuple[chess.Bitboard, chess.Bitboard]:
    """All of them, and those that a book would name, if they are few."""
    found = choice.proof.source.key_squares(choice.after, color)
    keys, named = (
        union(BB_SQUARES[chess.square(*at)] for at in each) for each in (found[:2] if found else ((), ()))
    )
    return keys, named if named.bit_count() <= _KEY_SQUARES_NAMED else chess.BB_EMPTY


def shouldering(choice: Choice) -> EndingIdea | None:
    squares = chess.BB_EMPTY if _facing(choice) or choice.is_zugzwang else _barred(choice)
    deed = f"shoulders {side_name(not choice.color)}'s king away"
    return _keeping_out("shouldering", deed, squares)


def standing_in_the_way(choice: Choice) -> EndingIdea | None:
    """The kings stand as in the opposition, but it does not matter who is to move."""
    squares = _barred(choice) if _facing(choice) else chess.BB_EMPTY
    deed = f"faces {side_name(not choice.color)}'s king, and keeps it out"
    return _keeping_out("in the way", deed, squares)


def _keeping_out(kind: str, deed: str, squares: chess.Bitboard) -> EndingIdea | None:
    names = squares and squares_named(squares, "or")
    return EndingIdea(kind, deed, f"it needs {names}, and cannot go there", squares) if squares else None


def _barred(choice: Choice) -> chess.Bitboard:
    """The only steps of the other king that refute a neighbouring move, if this one forbids them all."""
    if choice.kind != chess.KING or choice.board.is_capture(choice.move):
        return chess.BB_EMPTY
    barred = BB_KING_ATTACKS[choice.king] & BB_KING_ATTACKS[choice.their_king]
    for move in choice.proof.spoiling if barred else ():
        if move.from_square != choice.start or chess.square_distance(move.to_square, choice.target) > 1:
            continue
        answer = choice.refutation(move)
        steps = answer.proof.keeping if answer else []
        squares = union(BB_SQUARES[each.to_square] for each in steps)
        is_walk = all(each.from_square == choice.their_king for each in steps)
        if steps and is_walk and not squares & (~barred | choice.board.occupied):
            return squares
    return chess.BB_EMPTY


def raid(choice: Choice) -> EndingIdea | None:
    """The king walks to a pawn that the best defence cannot save."""
    steps = choice.line(_PLIES_OF_A_WALK)[::2]
    last = next(
        (each for each in steps if each.kind != chess.KING or each.board.is_capture(each.move)), choice
    )
    if last is choice or last.kind != chess.KING or last.board.piece_type_at(last.target) != chess.PAWN:
        return None
    if choice.board.piece_at(last.target) != last.board.piece_at(last.target):
        return None
    moves = plural(steps.index(last) + 1, "move")
    deed, detail = f"goes for {man_on(last.board, last.target)}", f"in the best line that takes {moves}"
    return EndingIdea("king's raid", deed, detail, BB_SQUARES[last.target])
