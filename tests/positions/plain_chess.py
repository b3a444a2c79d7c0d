"""The rules of a manoeuvre, straight from their definition, on python-chess alone."""

import random
from collections import Counter

import chess

WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 99}


def victim_of(board, move):
    if board.is_en_passant(move):
        return chess.square(chess.square_file(move.to_square), chess.square_rank(move.from_square))
    return move.to_square if board.is_capture(move) else None


def won_by(board, move):
    victim = victim_of(board, move)
    taken = 0 if victim is None else WORTH[board.piece_type_at(victim)]
    return taken + (WORTH[move.promotion] - 1 if move.promotion else 0)


def after(board, move):
    board = board.copy(stack=False)
    board.push(move)
    return board


def gain(board, square):
    captures = [move for move in board.generate_legal_captures() if victim_of(board, move) == square]
    return max([0, *(won_by(board, move) - gain(after(board, move), move.to_square) for move in captures)])


def is_safe(board, move, safety):
    later = after(board, move)
    if safety == "strict":
        passers = later.has_pseudo_legal_en_passant()
        return not passers and not later.is_attacked_by(later.turn, move.to_square)
    return safety == "ignore" or gain(later, move.to_square) <= won_by(board, move)


def turned(board, color):
    board = board.copy(stack=False)
    board.castling_rights = 0
    if board.turn != color:
        board.push(chess.Move.null())
    return board


def meets(goal, board, square):
    if goal in ("check", "mate"):
        return board.is_checkmate() if goal == "mate" else board.is_check()
    if goal != "fork":
        return square == goal
    worth = WORTH[board.piece_type_at(square)]
    hit = [each for each in board.attacks(square) if board.color_at(each) == board.turn]
    return (
        sum(
            each == board.king(board.turn)
            or WORTH[board.piece_type_at(each)] > worth
            or not board.attackers(board.turn, each)
            for each in hit
        )
        >= 2
    )


def arrivals(board, start, safety, captures, helpers):
    """For each number of moves from 1: every (position, square, ways) that the traveller moves to."""
    color = board.color_at(start)
    first = (turned(board, color).epd(), start, helpers)
    layer, seen = Counter([first]), {first}
    while layer:
        following, ends = Counter(), []
        for (epd, square, spare), ways in layer.items():
            here = chess.Board(epd)
            for move in here.generate_legal_moves(chess.BB_ALL if spare else chess.BB_SQUARES[square]):
                if here.piece_type_at(move.to_square) == chess.KING or not is_safe(here, move, safety):
                    continue
                later, travels = after(here, move), move.from_square == square
                if travels:
                    ends.append((later, move.to_square, ways))
                if not later.is_check() and (captures or not here.is_capture(move)):
                    state = (move.to_square, spare) if travels else (square, spare - 1)
                    following[turned(later, color).epd(), *state] += ways
        yield ends
        layer = Counter({state: ways for state, ways in following.items() if state not in seen})
        seen.update(layer)


def shortest(board, start, goals, safety="exchange", captures=False, helpers=0):
    """For each of the goals that can be met: the fewest moves, and how many lines take that many."""
    found = {}
    for moves, ends in enumerate(arrivals(board, start, safety, captures, helpers), 1):
        for goal in set(goals) - found.keys():
            if ways := sum(ways for later, square, ways in ends if meets(goal, later, square)):
                found[goal] = (moves, ways)
    return found


def replay(board, manoeuvre, goal, safety="exchange", captures=False, helpers=0):
    """Assert that the manoeuvre keeps every rule."""
    square = chess.square(*manoeuvre.start)
    color = board.color_at(square)
    assert manoeuvre.moves == len(manoeuvre.steps)
    for number, step in enumerate(manoeuvre.steps, 1):
        board = turned(board, color)
        move = chess.Move.from_uci(step.uci)
        assert move in board.legal_moves
        assert board.parse_san(step.san) == move
        assert (move.from_square, move.to_square) == (chess.square(*step.start), chess.square(*step.target))
        assert board.piece_type_at(move.to_square) != chess.KING
        assert is_safe(board, move, safety)
        if number < manoeuvre.moves:
            assert not board.gives_check(move)
            assert captures or not board.is_capture(move)
        if move.from_square == square:
            square = move.to_square
        else:
            helpers -= 1
        board = after(board, move)
    assert helpers >= 0
    assert square == chess.square(*manoeuvre.target)
    assert meets(goal, board, square)


def random_position(seed, own, enemy):
    """A few men close together, so that pins, guards, promotions and en passant are common."""
    dice = random.Random(seed)
    while True:
        board = chess.Board(None)
        board.turn = color = dice.random() < 0.5
        men = [(color, kind) for kind in own] + [(not color, kind) for kind in enemy]
        left = dice.randrange(4)
        squares = dice.sample([each for each in chess.SQUARES if left <= each % 8 < left + 5], len(men))
        for square, (side, kinds) in zip(squares, men, strict=True):
            board.set_piece_at(square, chess.Piece(chess.PIECE_SYMBOLS.index(dice.choice(kinds)), side))
        for board.ep_square in [*range(16, 48), None]:
            if not board.status() & chess.Status.INVALID_EP_SQUARE and board.has_legal_en_passant():
                break
        if not board.status() & ~chess.Status.MISSING_KING:
            return board, squares[0]


def random_middlegame(seed):
    dice = random.Random(seed)
    board = chess.Board()
    while board.ply() < 20 + seed % 60 and not board.is_game_over():
        board.push(dice.choice(list(board.legal_moves)))
    return board
