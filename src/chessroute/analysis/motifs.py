"""The motifs of a line: why it wins. To add one, write its finder here, and its words in `explain.tactics`.

A finder is given one turn of the winning side: its move, the reply and its next move, if the line has them.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.analysis.material import value_on
from chessroute.analysis.structure import Forces, ahead
from chessroute.analysis.variation import Variation
from chessroute.positions.board import after_move, with_turn
from chessroute.positions.safety import can_win, is_safe_move

MotifCode: TypeAlias = Literal[
    "fork", "pin", "skewer", "discovered_attack", "trapped", "hanging", "back_rank"
]
_MOST_TURNS = 4


class Motif(NamedTuple):
    """A public code, the turn that shows it, and where its men stand after that turn's first move."""

    code: MotifCode
    turn: Variation
    men: tuple[chess.Square, ...]


def motifs_of(variation: Variation) -> tuple[Motif, ...]:
    """The motifs with which the first side mates or wins material, each once, as they come."""
    turns = [variation.part(ply, ply + 3) for ply in range(0, len(variation.moves), 2)]
    if not turns:
        return ()
    if variation.end.is_checkmate():
        found = [*_back_rank(turns[-1]), *_pin(turns[-1])]
        found += [motif for turn in turns for motif in _discovered_attack(turn)]
    else:
        # What follows the win of a piece is mopping up.
        ahead_after = (count for count, gain in enumerate(variation.gains[::2]) if gain > 1)
        turns = turns[: min(next(ahead_after, _MOST_TURNS), _MOST_TURNS)]
        found = [*_hanging(turns[0]), *(motif for turn in turns for motif in _motifs_in(turn))]
        # The loser may give up something else, so that the line never shows what was threatened.
        threats = (threat for turn in turns if not _is_exchange(turn) for threat in _threats_of(turn))
        found = found or [motif for threat in threats for motif in _motifs_in(threat)][:1]
    firsts = {each.code: each for each in reversed(found)}
    return tuple(firsts[code] for code in dict.fromkeys(each.code for each in found))


def _motifs_in(turn: Variation) -> Iterator[Motif]:
    for finder in (_fork, _skewer, _discovered_attack, _pin, _trapped):
        yield from finder(turn)


def _is_exchange(turn: Variation) -> bool:
    """Whether the move takes a man and is taken back, so that what else it attacks is beside the point."""
    return turn.takes(0) and turn.retakes(1)


def _prey(turn: Variation) -> chess.Square | None:
    """Where the man that the next move takes was standing after the first."""
    if not turn.takes(2):
        return None
    board, square = turn.boards[1], turn.part(1, 3).home_of(turn.moves[2].to_square, 1)
    return square if board.color_at(square) == board.turn else None


def _threats_of(turn: Variation) -> list[Variation]:
    """The move again, with each reply that leaves a piece to be won where it stands, and that capture."""
    before, after = turn.boards[:2]
    pieces = after.occupied_co[after.turn] & ~after.pawns
    threats = [
        Variation(before, [turn.moves[0], reply, capture])
        for reply in after.legal_moves
        for answered in [after_move(after, reply)]
        for capture in list(answered.generate_legal_captures(to_mask=pieces & answered.occupied))
        if can_win(answered, capture.to_square) and not can_win(before, capture.to_square)
    ]
    return sorted(threats, key=lambda threat: -value_on(after, threat.moves[2].to_square))


def _hanging(turn: Variation) -> Iterator[Motif]:
    (before, after), square = turn.boards[:2], turn.moves[0].to_square
    is_piece = before.color_at(square) == after.turn and value_on(before, square) > 1
    if is_piece and not after.is_attacked_by(after.turn, square):
        yield Motif("hanging", turn, (square,))


def _fork(turn: Variation) -> Iterator[Motif]:
    """One man attacks two, and the next move takes one of them."""
    board, forker, prey = turn.boards[1], turn.moves[0].to_square, _prey(turn)
    if _is_exchange(turn) or prey is None or prey not in board.attacks(forker):
        return
    targets = {
        square
        for square in scan_forward(board.attacks_mask(forker) & board.occupied_co[board.turn] & ~board.pawns)
        if value_on(board, square) > value_on(board, forker) or not board.is_attacked_by(board.turn, square)
    }
    if turn.moves[2].from_square == forker:
        targets.add(prey)
    if prey in targets and len(targets) > 1:
        yield Motif("fork", turn, tuple(sorted(targets, key=lambda at: (-value_on(board, at), at))))


def _skewer(turn: Variation) -> Iterator[Motif]:
    board, back = turn.boards[1], _prey(turn)
    if back is None or back != turn.moves[2].to_square:
        return
    front = turn.moves[1].from_square
    is_in_front = chess.between(turn.moves[2].from_square, back) & BB_SQUARES[front]
    if is_in_front and value_on(board, front) > value_on(board, back):
        yield Motif("skewer", turn, (front, back))


def _discovered_attack(turn: Variation) -> Iterator[Motif]:
    """On the king, or on the man that the next move takes."""
    (before, board), move, prey = turn.boards[:2], turn.moves[0], _prey(turn)
    if not before.is_castling(move):
        king = chess.lsb(board.kings & board.occupied_co[board.turn])
        for checker in scan_forward(board.checkers_mask() & ~BB_SQUARES[move.to_square]):
            yield Motif("discovered_attack", turn, (checker, king))
    if (
        prey is None
        or prey != turn.moves[2].to_square
        or (attacker := turn.moves[2].from_square) == move.to_square
    ):
        return
    is_uncovered = chess.between(attacker, prey) & BB_SQUARES[move.from_square] and prey in board.attacks(
        attacker
    )
    if is_uncovered and (value_on(board, prey) > 1 or turn.checks(2)):
        yield Motif("discovered_attack", turn, (attacker, prey))


def _pin(turn: Variation) -> Iterator[Motif]:
    """A pinned man that cannot take the attacker, or cannot run from it."""
    board, post = turn.boards[1], turn.moves[0].to_square
    them = board.turn
    for square in scan_forward(board.occupied_co[them] & ~board.kings):
        line = board.pin_mask(them, square)
        if line == chess.BB_ALL:
            continue
        cannot_take = board.attacks_mask(square) & BB_SQUARES[post] & ~line
        would_win = value_on(board, post) > value_on(board, square) or not board.attackers(not them, post)
        cannot_run = square == _prey(turn) and value_on(board, square) > 1
        if (cannot_take and would_win) or cannot_run:
            yield Motif("pin", turn, (square,))


def _trapped(turn: Variation) -> Iterator[Motif]:
    board, prey = turn.boards[1], _prey(turn)
    if prey is None or board.is_check() or value_on(board, prey) == 1 or board.is_pinned(board.turn, prey):
        return
    flights = list(board.generate_legal_moves(BB_SQUARES[prey]))
    if can_win(with_turn(board, not board.turn), prey) and not any(
        is_safe_move(board, each) for each in flights
    ):
        yield Motif("trapped", turn, (prey,))


def _back_rank(turn: Variation) -> Iterator[Motif]:
    theirs = Forces(turn.boards[1], turn.boards[1].turn)
    rank = theirs.ranks(1, 1)
    front = theirs.king_zone & ahead(rank, theirs.color)
    is_walled_in = (front & theirs.men).bit_count() >= max(front.bit_count() - 1, 2)
    if theirs.king & rank and theirs.board.checkers_mask() & rank and is_walled_in:
        yield Motif("back_rank", turn, (chess.lsb(theirs.king),))
