"""Reasons that come from what a man does to the other side: captures, attacks, pins and blockades."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.analysis.forcing import mates_at_once
from chessroute.analysis.structure import (
    Forces,
    ahead,
    files_of,
    union,
)
from chessroute.explain.reasons.context import PlanContext, Reason, squares_named
from chessroute.model.numbers import plural
from chessroute.positions.bitboards import attacks_from
from chessroute.positions.board import man_on, with_turn
from chessroute.positions.safety import can_win

SHRINKING = 0.8
"""The share of its room that a king may be left, for it to be called shut in."""


def capture(context: PlanContext) -> Iterator[Reason]:
    """Only a user's own plan captures."""
    for man in scan_forward(context.before.rival.men & ~context.theirs.men):
        yield Reason("capture", BB_SQUARES[man], f"It takes {man_on(context.before.board, man)}.")


def mating_threat(context: PlanContext) -> Iterator[Reason]:
    """A mate in one that the plan brings about. A king that walks up to support it is the classic case."""
    if not (context.hits & context.theirs.king_zone) or context.board.is_check():
        return
    board = with_turn(context.board, context.color)
    if not mates_at_once(board) or mates_at_once(context.before.board):
        return
    mate = board.san(next(filter(board.gives_checkmate, list(board.legal_moves))))
    if context.kind == chess.KING and not context.after.in_ending:
        yield Reason(
            "king's walk", 0, f"The king walks into the attack: from {context.place} it supports {mate}."
        )
    else:
        yield Reason("mating threat", 0, f"It threatens mate: {mate}.")


def confinement(context: PlanContext) -> Iterator[Reason]:
    """Only for a single step: a longer route gives the king time to leave."""
    was, now = (room_of(camp) for camp in (context.before.rival, context.theirs))
    if len(context.line) == 1 and 0 < now <= SHRINKING * was:
        room = f"{plural(now, 'square')} instead of {was}"
        yield Reason(
            "confinement", 0, f"It shuts in {context.man(context.theirs.king)}, which can reach {room}."
        )


def room_of(camp: Forces) -> int:
    """How many squares a lone king could walk to, if the other side stood still."""
    board = camp.board.copy(stack=False)
    board.remove_piece_at(chess.lsb(camp.king))
    free = ~Forces(board, not camp.color).attacked & ~board.occupied
    room, ring = 0, camp.king
    while ring := union(chess.BB_KING_ATTACKS[square] for square in scan_forward(ring)) & free & ~room:
        room |= ring
    return room.bit_count()


def blockade(context: PlanContext) -> Iterator[Reason]:
    pawn = ahead(context.post, context.color) & context.theirs.pawns
    is_heavy = context.kind in (chess.ROOK, chess.QUEEN)
    if pawn and (sort := _pawn_sort(context.theirs, pawn)) and (sort == "passed" or not is_heavy):
        yield Reason("blockade", pawn, f"It blockades the {sort} pawn on {squares_named(pawn)}.")


def _pawn_sort(camp: Forces, pawn: chess.Bitboard) -> str | None:
    sorts = {"passed": camp.passed, "isolated": camp.isolated, "backward": camp.backward}
    return next((sort for sort, pawns in sorts.items() if pawn & pawns), None)


def weak_pawn(context: PlanContext) -> Iterator[Reason]:
    theirs = context.theirs
    pawns = [BB_SQUARES[square] for square in scan_forward(context.new_hits & theirs.unsupported)]
    for pawn in sorted(pawns, key=lambda pawn: (bool(pawn & theirs.attacked), not _pawn_sort(theirs, pawn)))[
        :1
    ]:
        if sort := _pawn_sort(theirs, pawn) or (None if pawn & theirs.attacked else "unguarded"):
            yield Reason("weak pawn", pawn, f"It attacks the {sort} pawn on {squares_named(pawn)}.")
        elif not pawn & theirs.king_zone and (context.kind == chess.ROOK or not pawn & theirs.ranks(2, 2)):
            yield Reason("pressure", pawn, f"It presses on {context.man(pawn)}, which no pawn guards.")


def pin(context: PlanContext) -> Iterator[Reason]:
    board, theirs = context.board, context.theirs
    for square in scan_forward(context.new_hits & theirs.men & ~theirs.pawns & ~theirs.king):
        man = BB_SQUARES[square]
        behind = (
            attacks_from(context.kind, context.color, context.target, board.occupied & ~man) & ~context.hits
        )
        prize = behind & (theirs.king | theirs.dearer_than(context.kind) & board.queens)
        if prize and not board.attacks_mask(square) & context.post:
            yield Reason("pin", man, f"It pins {context.man(man)} to {context.man(prize)}.")


def attack(context: PlanContext) -> Iterator[Reason]:
    theirs = context.theirs
    pieces = context.new_hits & theirs.men & ~theirs.pawns & ~theirs.king
    peers = pieces & ~theirs.cheaper_than(context.kind) & ~theirs.dearer_than(context.kind)
    rivals = peers & context.board.attackers_mask(theirs.color, context.target)
    again = with_turn(context.board, context.color)
    if prey := union(BB_SQUARES[at] for at in scan_forward(pieces & ~rivals) if can_win(again, at)):
        yield attacking(context, prey)
    elif rivals:
        yield Reason("exchange", rivals, f"It offers an exchange for {context.man(rivals)}.")
    elif peers:
        yield Reason("pressure", peers, f"It attacks {context.man(peers)}.")


def attacking(context: PlanContext, prey: chess.Bitboard) -> Reason:
    """For the dearest of some pieces that could be won. A piece has time to step away from a long route."""
    kind, piece = "attack" if len(context.line) == 1 else "pressure", context.dearest(prey)
    return Reason(kind, piece, f"It attacks {context.man(piece)}.")


def king_attack(context: PlanContext) -> Iterator[Reason]:
    theirs = context.theirs
    if theirs.in_ending:
        return
    king, name = chess.lsb(theirs.king), context.man(theirs.king)
    zone, was = context.hits & theirs.king_zone, context.old_hits & theirs.king_zone
    if zone.bit_count() > was.bit_count():
        has_crossed = context.kind == chess.QUEEN and context.enters(files_of(theirs.king_zone))
        is_joined = has_crossed or zone.bit_count() > 2 or zone & context.after.attacked_by(~context.post)
        yield Reason(
            "king attack" if is_joined else "eye on the king",
            zone,
            f"It aims at {squares_named(zone)}, beside {name}.",
        )
    elif context.kind != chess.BISHOP and not context.home & context.before.undeveloped:
        far, near = (chess.square_manhattan_distance(end, king) for end in (context.start, context.target))
        if near <= min(far - 3, 5) and abs(chess.square_file(context.target) - chess.square_file(king)) <= 2:
            yield Reason("nearer the king", 0, f"The {context.piece} comes nearer to {name}.")


def battery(context: PlanContext) -> Iterator[Reason]:
    partners = context.board.bishops if context.kind == chess.QUEEN else context.board.queens
    diagonals = attacks_from(chess.BISHOP, context.color, context.target, context.board.occupied)
    for square in scan_forward(diagonals & context.new_hits & partners & context.after.men):
        if chess.ray(square, context.target) & context.theirs.king_zone and not context.theirs.in_ending:
            partner = BB_SQUARES[square]
            yield Reason(
                "battery",
                partner,
                f"It lines up with {context.man(partner)}, on a diagonal towards the king.",
            )


def check(context: PlanContext) -> Iterator[Reason]:
    if context.hits & context.theirs.king:
        yield Reason("check", 0, f"It checks {context.man(context.theirs.king)}.")
