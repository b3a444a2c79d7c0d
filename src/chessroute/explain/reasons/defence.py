"""Reasons that come from keeping one's own men safe."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.analysis.material import value_on
from chessroute.analysis.structure import CENTRE, Forces, ahead, union
from chessroute.explain.claims import squares_named
from chessroute.explain.reasons.context import FILLER, POINT, SOUND, PlanContext, Reason
from chessroute.positions.bitboards import attacks_from
from chessroute.positions.board import man_on
from chessroute.positions.safety import VALUES, can_win


def parry(context: PlanContext) -> Iterator[Reason]:
    before = context.before.board
    for checker in scan_forward(before.checkers_mask() & context.theirs.men):
        verb = "steps out of" if context.kind == chess.KING else "blocks"
        if context.is_single or context.kind == chess.KING:
            yield Reason("parry", POINT, 1 << checker, f"{verb} the check from {man_on(before, checker)}")
            return


def escape(context: PlanContext) -> Iterator[Reason]:
    """From a cheaper man, or from an exchange. That more was at stake is for the engine to say."""
    board, before = context.board, context.before.board
    attackers = before.attackers_mask(not context.color, context.start) & context.theirs.men
    attackers &= ~board.attackers_mask(not context.color, context.target)
    if not attackers or context.line[0].from_square != context.start:
        return
    attacker = min(scan_forward(attackers), key=lambda square: value_on(board, square))
    man = BB_SQUARES[attacker]
    if context.kind == chess.PAWN and (context.hits & context.theirs.men or can_win(board, context.target)):
        return  # It has not fled, but gone into battle.
    if context.home & context.before.en_prise:
        yield Reason("escape", SOUND + 5, man, f"moves the {context.piece} away from {context.man(man)}")
    elif value_on(board, attacker) == VALUES[context.kind] > 1:
        weight = SOUND + (6 if context.kind == chess.QUEEN else 2)
        deed = f"keeps the {context.piece} from being exchanged for {context.man(man)}"
        yield Reason("no exchange", weight, man, deed)


def guard(context: PlanContext) -> Iterator[Reason]:
    """A guard counts for more if the man had none to spare, or if a pawn takes over from the pieces."""
    ours, before, attacked = context.after, context.before, context.theirs.attacked
    wards = context.new_hits & ours.men & before.men & ~ours.king & ~before.pawn_attacks
    for square in scan_forward(
        wards & (attacked | (CENTRE & ours.pawns if context.kind == chess.PAWN else 0))
    ):
        ward = BB_SQUARES[square]
        guards, attackers = (before.board.attackers_mask(each.color, square) for each in (ours, ours.rival))
        is_tight = attackers.bit_count() >= max(guards.bit_count(), 1)
        is_urgent = context.is_single and bool(ward & before.en_prise)
        weight = FILLER + 4 + 5 * is_tight + 4 * is_urgent + 2 * bool(ward & CENTRE)
        weight += 3 * (context.kind == chess.PAWN)
        attacker = context.board.attackers_mask(not ours.color, square)
        deed = f"guards {context.man(ward)}" + (f" against {context.man(attacker)}" if attacker else "")
        yield Reason("guard", weight, ward, deed)
    gaps = context.new_hits & ours.king_zone & attacked & ~ours.men
    if gaps and not ours.in_ending and context.kind != chess.KING:
        weight = FILLER + 2 + 6 * bool(gaps & ~before.attacked_by(~before.king))
        yield Reason("king defence", weight, gaps, f"covers {squares_named(gaps)}, beside its own king")


def support(context: PlanContext) -> Iterator[Reason]:
    """A guard for a man that is not attacked yet, but is loose or stands far forward."""
    ours, before = context.after, context.before
    wards = context.new_hits & ours.men & before.men & ~ours.king & ~context.board.queens
    wards &= ~context.theirs.attacked & ~before.pawn_attacks & ~ours.ranks(1, 1)
    for ward in map(BB_SQUARES.__getitem__, scan_forward(wards & (~before.attacked | ours.ranks(5, 7)))):
        is_forward, is_loose = bool(ward & ours.ranks(5, 7)), not ward & before.attacked
        is_lasting = context.kind == (chess.PAWN if is_forward else chess.KING)
        weight = FILLER + 4 * is_forward + 2 * is_loose + 5 * is_lasting
        yield Reason("support", weight, ward, f"supports {context.man(ward)}")


def unpin(context: PlanContext) -> Iterator[Reason]:
    was, now = _pinned(context.before), _pinned(context.after)
    if context.is_single and (freed := was & ~now & ~context.home & context.after.pieces):
        yield Reason("unpin", POINT, freed, f"frees {context.man(freed)} from the pin")


def _pinned(forces: Forces) -> chess.Bitboard:
    """The men that stand alone between their king or queen and an enemy piece that faces it."""
    board, pinned = forces.board, 0
    for royal in scan_forward(forces.king | forces.men & board.queens):
        for square in scan_forward(_facing(forces, royal)):
            if (screen := chess.between(square, royal) & board.occupied).bit_count() == 1:
                pinned |= screen & forces.men & ~board.queens
    return pinned


def _facing(forces: Forces, royal: chess.Square) -> chess.Bitboard:
    """The enemy pieces, cheaper than this man, that would attack it if only the pawns were in the way."""
    board = forces.board
    queens = board.queens if BB_SQUARES[royal] & forces.king else 0
    rooks = 0 if BB_SQUARES[royal] & board.rooks else board.rooks
    lines = ((chess.ROOK, rooks | queens), (chess.BISHOP, board.bishops | queens))
    facing = union(attacks_from(kind, forces.color, royal, board.pawns) & men for kind, men in lines)
    return facing & forces.rival.men


def sidestep(context: PlanContext) -> Iterator[Reason]:
    """The king, the queen or a rook leaves the line of a piece that only other pieces screen."""
    if not context.is_single:
        return
    attackers = context.before.board.attackers_mask(not context.color, context.start)
    facing = _facing(context.before, context.start) & ~attackers & context.theirs.men
    if facing and not _facing(context.after, context.target):
        deed = f"moves the {context.piece} off the line of {context.man(facing)}"
        yield Reason("sidestep", SOUND + 3, facing & -facing, deed)


def passed_pawn_path(context: PlanContext) -> Iterator[Reason]:
    for forces, verb in ((context.theirs, "holds back"), (context.after, "supports the advance of")):
        stops = ahead(forces.passed & forces.ranks(4, 7), forces.color) & ~context.board.occupied
        for stop in scan_forward(stops & context.new_hits):
            pawn = ahead(BB_SQUARES[stop], not forces.color)
            deed = f"{verb} the passed pawn on {squares_named(pawn)}, by covering {chess.square_name(stop)}"
            weight = SOUND - 2 + 5 * bool(pawn & forces.ranks(6, 7))
            yield Reason("passed pawn's path", weight, pawn, deed, (chess.Move(chess.lsb(pawn), stop),))
