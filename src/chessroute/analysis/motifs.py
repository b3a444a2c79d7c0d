"""The motifs of a tactic: why its line wins. To add one, write its finder here and list it in `_FINDERS`."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.adviser.advice import MotifCode
from chessroute.analysis.structure import Forces, ahead
from chessroute.model.words import word_list
from chessroute.positions.board import man_on
from chessroute.positions.safety import VALUES, can_win, is_safe_move, material_won

_MOST_TURNS = 4


class Motif(NamedTuple):
    """A public code, and a sentence that names the men."""

    code: MotifCode
    text: str


class _Blow(NamedTuple):
    """One move of the winning side, with the reply and its own next move, where the line has them."""

    before: chess.Board
    move: chess.Move
    after: chess.Board
    reply: chess.Move | None
    answered: chess.Board
    sequel: chess.Move | None

    @property
    def san(self) -> str:
        return self.before.san(self.move)

    @property
    def is_exchange(self) -> bool:
        """Whether it takes a man and is taken back, so that what else it attacks is beside the point."""
        is_retaken = self.reply is not None and self.reply.to_square == self.move.to_square
        return is_retaken and self.before.is_capture(self.move)

    @property
    def prey(self) -> chess.Square | None:
        """Where the man that the next move takes was standing after this one."""
        if not self.reply or not self.sequel or not self.answered.piece_at(self.sequel.to_square):
            return None
        target = self.sequel.to_square
        square = self.reply.from_square if self.reply.to_square == target else target
        return square if self.after.color_at(square) == self.after.turn else None


def motifs_of(board: chess.Board, moves: Sequence[chess.Move]) -> tuple[Motif, ...]:
    """The motifs with which the side to move mates or wins material in the line, each once, as they come."""
    blows = _blows(board, moves)
    if not blows:
        return ()
    if blows[-1].after.is_checkmate():
        found = [*_back_rank(blows[-1]), *_pin(blows[-1])]
        found += [motif for blow in blows for motif in (*_discovered_check(blow), *_discovered_attack(blow))]
    else:
        found = [*_hanging(blows[0])]
        found += [motif for blow in _until_won(blows) for finder in _FINDERS for motif in finder(blow)]
        # A beaten side may give up something else, and so hide from the line what it was afraid of.
        unplayed = (blow for each in _until_won(blows) if not each.is_exchange for blow in _threats_of(each))
        found = found or [motif for blow in unplayed for finder in _FINDERS for motif in finder(blow)][:1]
    firsts = {motif.code: motif for motif in reversed(found)}
    return tuple(motif for motif in dict.fromkeys(found) if firsts[motif.code] == motif)


def _blows(board: chess.Board, moves: Sequence[chess.Move]) -> list[_Blow]:
    boards = [board.copy(stack=False)]
    for move in moves:
        boards.append(boards[-1].copy(stack=False))
        boards[-1].push(move)
    boards.append(boards[-1])
    padded = [*moves, None, None]
    return [
        _Blow(boards[ply], moves[ply], boards[ply + 1], padded[ply + 1], boards[ply + 2], padded[ply + 2])
        for ply in range(0, len(moves), 2)
    ]


def _until_won(blows: Sequence[_Blow]) -> Iterator[_Blow]:
    """The moves up to the one that leaves the side a piece's worth ahead. What follows is mopping up."""
    lead = 0
    for blow in blows[:_MOST_TURNS]:
        yield blow
        lead += material_won(blow.before, blow.move)
        lead -= material_won(blow.after, blow.reply) if blow.reply else 0
        if lead > 1:
            return


def _threats_of(blow: _Blow) -> Iterator[_Blow]:
    """The move again, with each reply that lets a piece be won, and that capture."""
    threats = []
    for reply in blow.after.legal_moves:
        answered = blow.after.copy(stack=False)
        answered.push(reply)
        for sequel in answered.generate_legal_captures(to_mask=answered.occupied & ~answered.pawns):
            threats.append(blow._replace(reply=reply, answered=answered, sequel=sequel))
    for threat in sorted(threats, key=lambda each: -_value(each.after, each.prey or 0)):
        if threat.prey is not None and _is_new_loss(threat, threat.prey):
            yield threat


def _is_new_loss(threat: _Blow, prey: chess.Square) -> bool:
    """Whether the piece is won where it stands, which it could not be before the move."""
    is_left = threat.sequel is not None and threat.sequel.to_square == prey
    return is_left and can_win(threat.answered, prey) and not can_win(threat.before, prey)


def _value(board: chess.Board, square: chess.Square) -> int:
    return VALUES[board.piece_type_at(square) or 0]


def _targets(board: chess.Board, attacker: chess.Square) -> list[chess.Square]:
    """The pieces that a man threatens: those worth more than it, the king too, and those with no guard."""
    them = not board.color_at(attacker)
    return [
        square
        for square in scan_forward(board.attacks_mask(attacker) & board.occupied_co[them] & ~board.pawns)
        if _value(board, square) > _value(board, attacker) or not board.is_attacked_by(them, square)
    ]


def _hanging(blow: _Blow) -> Iterator[Motif]:
    board, square = blow.before, blow.move.to_square
    is_piece = board.color_at(square) == blow.after.turn and _value(board, square) > 1
    if is_piece and not blow.after.is_attacked_by(blow.after.turn, square):
        yield Motif("hanging", f"{man_on(board, square).capitalize()} is hanging.")


def _fork(blow: _Blow) -> Iterator[Motif]:
    """One man attacks two, and the next move takes one of them."""
    board, forker, prey = blow.after, blow.move.to_square, blow.prey
    if blow.is_exchange or not blow.sequel or prey is None:
        return
    if not board.attacks_mask(forker) & BB_SQUARES[prey]:
        return
    targets = {*_targets(board, forker), *([prey] if blow.sequel.from_square == forker else [])}
    if prey in targets and len(targets) > 1:
        names = (man_on(board, square) for square in sorted(targets, key=lambda at: -_value(board, at)))
        yield Motif("fork", f"{blow.san} forks {word_list(names)}.")


def _skewer(blow: _Blow) -> Iterator[Motif]:
    board, reply, sequel = blow.after, blow.reply, blow.sequel
    if not reply or not sequel or blow.prey != sequel.to_square:
        return
    front, back = reply.from_square, sequel.to_square
    if chess.between(sequel.from_square, back) & BB_SQUARES[front] and _value(board, front) > _value(
        board, back
    ):
        yield Motif("skewer", f"It is a skewer: {man_on(board, front)} must leave {man_on(board, back)}.")


def _discovered_check(blow: _Blow) -> Iterator[Motif]:
    if blow.before.is_castling(blow.move):
        return
    for checker in scan_forward(blow.after.checkers_mask() & ~BB_SQUARES[blow.move.to_square]):
        yield Motif(
            "discovered_attack", f"{blow.san} is a discovered check, by {man_on(blow.after, checker)}."
        )


def _discovered_attack(blow: _Blow) -> Iterator[Motif]:
    sequel = blow.sequel
    if not sequel or blow.prey != sequel.to_square or sequel.from_square == blow.move.to_square:
        return
    is_uncovered = chess.between(sequel.from_square, sequel.to_square) & BB_SQUARES[blow.move.from_square]
    if is_uncovered and (_value(blow.after, sequel.to_square) > 1 or blow.answered.gives_check(sequel)):
        attacker, prey = (man_on(blow.after, square) for square in (sequel.from_square, sequel.to_square))
        yield Motif("discovered_attack", f"{blow.san} is a discovered attack, by {attacker} on {prey}.")


def _pin(blow: _Blow) -> Iterator[Motif]:
    """A pinned man that cannot take the attacker, or cannot run from it."""
    board, them, post = blow.after, blow.after.turn, blow.move.to_square
    for square in scan_forward(board.occupied_co[them] & ~board.kings):
        line = board.pin_mask(them, square)
        if line == chess.BB_ALL:
            continue
        cannot_take = board.attacks_mask(square) & BB_SQUARES[post] & ~line
        would_win = _value(board, post) > _value(board, square) or not board.is_attacked_by(not them, post)
        cannot_run = square == blow.prey and _value(board, square) > 1
        if (cannot_take and would_win) or cannot_run:
            yield Motif("pin", f"{man_on(board, square).capitalize()} is pinned to its king.")


def _trapped(blow: _Blow) -> Iterator[Motif]:
    board, prey = blow.after, blow.prey
    if prey is None or board.is_check() or _value(board, prey) == 1 or board.is_pinned(board.turn, prey):
        return
    passed = board.copy(stack=False)
    passed.push(chess.Move.null())
    flights = list(board.generate_legal_moves(BB_SQUARES[prey]))
    if can_win(passed, prey) and not any(is_safe_move(board, flight) for flight in flights):
        yield Motif("trapped", f"{man_on(board, prey).capitalize()} is trapped.")


def _back_rank(blow: _Blow) -> Iterator[Motif]:
    theirs = Forces(blow.after, blow.after.turn)
    rank = theirs.ranks(1, 1)
    front = theirs.king_zone & ahead(rank, theirs.color)
    is_walled_in = (front & theirs.men).bit_count() >= max(front.bit_count() - 1, 2)
    if theirs.king & rank and blow.after.checkers_mask() & rank and is_walled_in:
        yield Motif("back_rank", "It is a back-rank mate.")


_FINDERS: tuple[Callable[[_Blow], Iterator[Motif]], ...] = (
    _fork,
    _skewer,
    _discovered_check,
    _discovered_attack,
    _pin,
    _trapped,
)
