"""What can be forced at once: captures, checks and short mates."""

from collections.abc import Iterator

import chess

from chessroute.analysis.structure import union
from chessroute.engine.lines import MATE, Line
from chessroute.positions.bitboards import attacks_from
from chessroute.positions.safety import VALUES, is_safe_move, material_won

_NODES_FOR_A_MOVE = 250
_SEVENTH_RANKS = {chess.WHITE: chess.BB_RANK_7, chess.BLACK: chess.BB_RANK_2}


def forcing_line(board: chess.Board) -> Line:
    """The most that the side to move can force at once. It has no moves if there is nothing to gain."""
    return _Search(board.copy(stack=False), _NODES_FOR_A_MOVE).reply()


def mates_at_once(board: chess.Board) -> bool:
    return any(map(board.gives_checkmate, list(_checks(board))))


def material(board: chess.Board) -> int:
    """How many pawns' worth the side to move is ahead."""
    count, turn = board.pieces_mask, board.turn
    kinds = chess.PIECE_TYPES[:-1]
    return sum(
        VALUES[kind] * (count(kind, turn).bit_count() - count(kind, not turn).bit_count()) for kind in kinds
    )


class _Search:
    def __init__(self, board: chess.Board, nodes: int) -> None:
        self._board, self._nodes = board, nodes

    def reply(self) -> Line:
        """The most that the side to move can force at once."""
        budget = self._nodes
        if mate := self.shortest_mate(2):
            return mate
        self._nodes = budget
        return self._settle(100 * material(self._board), -MATE, MATE, with_checks=True)

    def shortest_mate(self, most_moves: int) -> Line | None:
        """By checks alone."""
        for moves in range(1, most_moves + 1):
            if line := self._mate(moves):
                return Line(MATE - moves, line)
        return None

    def _mate(self, moves: int) -> tuple[chess.Move, ...] | None:
        board = self._board
        for move in list(_checks(board)):
            if self._nodes <= 0:
                break
            self._nodes -= 1
            board.push(move)
            rest = self._mated(moves - 1)
            board.pop()
            if rest is not None:
                return (move, *rest)
        return None

    def _mated(self, moves: int) -> tuple[chess.Move, ...] | None:
        """The longest defence, if every defence is mated within so many moves."""
        board = self._board
        longest: tuple[chess.Move, ...] = ()
        for defence in board.generate_legal_moves():
            if not moves:
                return None
            board.push(defence)
            line = next(filter(None, map(self._mate, range(1, moves + 1))), None)
            board.pop()
            if line is None:
                return None
            longest = max(longest, (defence, *line), key=len)
        return longest if longest or board.is_check() else None

    def _settle(self, standing: int, floor: int, ceiling: int, *, with_checks: bool = False) -> Line:
        """Alpha-beta until nothing is left to take. `standing` is the score if the side to move stops."""
        board = self._board
        self._nodes -= 1
        if self._nodes <= 0:
            return Line(standing, ())
        in_check = board.is_check()
        # A mate at the end of an exchange is a large gain, not a proof: the defender's moves were pruned.
        best = Line(standing - 100 * VALUES[chess.QUEEN] * 2 if in_check else standing, ())
        if best.score >= ceiling:
            return best
        for won, move in _forcing_moves(board, in_check, with_checks):
            if not in_check and won and standing + won <= floor:
                continue
            board.push(move)
            reply = self._settle(-standing - won, -ceiling, -max(floor, best.score))
            board.pop()
            if -reply.score > best.score:
                best = Line(-reply.score, (move, *reply.moves))
                if best.score >= ceiling:
                    break
        return best


def _forcing_moves(board: chess.Board, in_check: bool, with_checks: bool) -> list[tuple[int, chess.Move]]:
    """Moves with the centipawns that each takes, the largest prey and the smallest taker first."""
    if in_check:
        moves = list(board.generate_legal_moves())
    else:
        moves = list(board.generate_legal_captures())
        if ripe := board.pawns & _SEVENTH_RANKS[board.turn]:
            moves += board.generate_legal_moves(ripe, ~board.occupied & chess.BB_ALL)
        if with_checks:
            moves += [move for move in _checks(board) if move not in moves and is_safe_move(board, move)]
    ranked = []
    for move in moves:
        won = 0 if board.is_castling(move) else material_won(board, move)
        risked = VALUES[board.piece_type_at(move.from_square) or 0]
        if in_check or with_checks or won >= risked or is_safe_move(board, move) or board.gives_check(move):
            ranked.append((100 * won, -risked, move))
    ranked.sort(key=lambda entry: entry[:2], reverse=True)
    return [(won, move) for won, _, move in ranked]


def _checks(board: chess.Board) -> Iterator[chess.Move]:
    """The legal moves that give check. Only those that might are tried."""
    king = chess.lsb(board.kings & board.occupied_co[not board.turn])
    ours = board.occupied_co[board.turn]
    screens = attacks_from(chess.QUEEN, board.turn, king, board.occupied) & ours
    unscreened = board.attackers_mask(board.turn, king, board.occupied & ~screens)
    uncovering = union(chess.between(king, slider) & screens for slider in chess.scan_forward(unscreened))
    # Castling, promoting and taking en passant check in ways of their own.
    odd = board.pawns & (_SEVENTH_RANKS[board.turn] if board.ep_square is None else chess.BB_ALL)
    odd |= board.kings if board.castling_rights else 0
    anywhere = (uncovering | odd) & ours
    moves = list(board.generate_legal_moves(anywhere)) if anywhere else []
    for kind in chess.PIECE_TYPES[:-1]:
        if men := board.pieces_mask(kind, board.turn) & ~anywhere:
            posts = attacks_from(kind, not board.turn, king, board.occupied)
            moves += board.generate_legal_moves(men, posts)
    return filter(board.gives_check, moves)
