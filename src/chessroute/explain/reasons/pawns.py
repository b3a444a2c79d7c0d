"""Reasons for a pawn's move."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.analysis.races import is_escorted, runners
from chessroute.analysis.structure import CENTRE, EDGE_FILES, FLANKS, HALVES, WINGS, ahead, beside, files_of
from chessroute.explain.claims import squares_named
from chessroute.explain.reasons.attacks import attacking
from chessroute.explain.reasons.context import FILLER, POINT, SOUND, Finder, PlanContext, Reason
from chessroute.positions.board import side_name


def _run(context: PlanContext) -> Iterator[Reason]:
    """Whether the pawn can be caught is judged from where it stands now."""
    ours, promotion = context.before, context.line[-1].promotion
    if promotion and context.is_single:
        yield Reason("promotion", 2 * POINT, 0, f"makes a {chess.piece_name(promotion)}")
    elif context.home & ours.passed:
        deed = f"pushes the passed pawn {'through to promote on' if promotion else 'on to'} {context.place}"
        if context.start in runners(ours):
            deed += f": {context.man(context.theirs.king)} is outside its square, and cannot catch it"
        elif is_escorted(ours, context.start):
            deed += f": {context.man(ours.king)} guards every square on its way"
        yield Reason("pawn's run", POINT + 1, 0, deed)
    elif context.post & context.after.passed:
        yield Reason("passed pawn", POINT, 0, f"makes a passed pawn on {context.place}")


def _minority_attack(context: PlanContext) -> Iterator[Reason]:
    if context.post & context.after.minority_levers:
        wing = next(wing for wing in WINGS if wing & context.post)
        few, many = ((forces.pawns & wing).bit_count() for forces in (context.after, context.theirs))
        file = chess.square_name(chess.lsb(files_of(context.hits & wing & ~EDGE_FILES)))[0]
        deed = f"is a minority attack: {few} pawns undermine {many}, on the half-open {file}-file"
        yield Reason("minority attack", POINT + 5, context.hits & context.theirs.pawns, deed)


def _storm(context: PlanContext) -> Iterator[Reason]:
    """A pawn marches at the enemy king, while its own king is on another wing or behind a locked centre."""
    ours, theirs = context.after, context.theirs
    wing = next((wing for wing in WINGS if wing & theirs.king), 0)
    advanced = ours.pawns & wing & ours.ranks(4, 7)
    if (
        not context.post & advanced & ~ours.passed
        or not context.board.queens & ours.men
        or context.hits & theirs.pieces
    ):
        return
    is_opposite = ours.king & ~wing & ~files_of(CENTRE)
    # A lone bishop's pawn is played for the centre's sake.
    if is_opposite or (advanced & FLANKS and (ours.has_locked_centre or not ours.king & wing)):
        verb = "continues" if context.before.pawns & wing & ours.ranks(4, 7) else "starts"
        deed = f"{verb} a pawn storm against {context.man(theirs.king)}"
        yield Reason("pawn storm", POINT, theirs.king, deed)


def _majority(context: PlanContext) -> Iterator[Reason]:
    """More pawns on a wing can make a passed one, which matters once the queens have gone."""
    ours, theirs = context.after, context.theirs
    for half, name in zip(HALVES, ("queenside", "kingside"), strict=True):
        many, few = ((forces.pawns & half).bit_count() for forces in (ours, theirs))
        is_healthy = (ours.pawns & half & ~ours.doubled).bit_count() > few > 0
        if context.post & half & ours.pawns & ~ours.passed & ours.ranks(4, 6) and is_healthy:
            deed = f"advances the {name} majority, {many} pawns against {few}, which can make a passed pawn"
            yield Reason("majority", SOUND + 3 - 6 * bool(context.board.queens), ours.pawns & half, deed)


def _kick(context: PlanContext) -> Iterator[Reason]:
    if context.post & context.after.pawns and (pieces := context.hits & context.theirs.pieces):
        piece = context.dearest(pieces)
        weight = (SOUND if context.is_single else FILLER) + (9 if piece & context.theirs.ranks(4, 8) else 6)
        yield Reason("attack", weight, piece, attacking(context, piece))


def _space(context: PlanContext) -> Iterator[Reason]:
    ours, theirs, post = context.after, context.theirs, context.post
    if not post & ours.pawns & ~ours.passed or context.hits & theirs.pawns:
        return
    step = ahead(post, context.color) & ~context.board.occupied
    if post & ours.ranks(4, 6):
        wing = "on the queenside" if post & WINGS[0] else "on the kingside"
        is_central = bool(post & files_of(CENTRE))
        weight = FILLER + 8 + 4 * bool(post & ours.ranks(5, 6)) + 5 * is_central
        yield Reason("space", weight, post, f"gains space {'in the centre' if is_central else wing}")
        if pawns := beside(ahead(step, context.color)) & theirs.pawns:
            # A pawn that is free to step past is no sure target.
            weight = SOUND + 2 if pawns & (ahead(ours.pawns, context.color) | CENTRE) else FILLER + 8
            deed = f"prepares the break {squares_named(step)}, against {context.man(pawns)}"
            yield Reason("break prepared", weight, step, deed, (chess.Move(context.target, chess.lsb(step)),))
    if blocked := ahead(post, context.color) & theirs.pawns & theirs.ranks(3, 6):
        weight = SOUND + 1 - 4 * bool(blocked & theirs.ranks(3, 3))
        yield Reason("restraint", weight, blocked, f"stops {context.man(blocked)} from advancing")


def _restraint(context: PlanContext) -> Iterator[Reason]:
    """Squares that the pawn denies to a minor piece, or to a pawn."""
    board, ours, theirs = context.board, context.after, context.theirs
    denied = context.hits & ~context.before.pawn_attacks & ~board.occupied if context.post & ours.pawns else 0
    for square in scan_forward(denied):
        stop, name = BB_SQUARES[square], chess.square_name(square)
        if minors := board.attackers_mask(theirs.color, square) & (board.knights | board.bishops):
            weight = FILLER + 5 + 3 * bool(minors & board.knights)
            weight += bool(stop & ours.ranks(4, 4)) + bool(stop & CENTRE)
            piece = minors & board.knights or minors
            deed = f"keeps {context.man(piece)} out of {name}"
            yield Reason("restraint", weight, stop | piece & -piece, deed)
        if stop & theirs.pawn_steps & theirs.ranks(4, 6):
            weight = FILLER + 2 + 4 * (not stop & theirs.pawn_attacks)
            yield Reason("restrained pawn", weight, stop, f"holds back {side_name(theirs.color)}'s {name}")


def _blunting(context: PlanContext) -> Iterator[Reason]:
    """A pawn that another guards cuts a bishop's diagonal short."""
    was, bishops = context.before.rival, context.theirs.men & context.board.bishops
    for square in scan_forward(
        bishops if context.post & context.after.pawns & context.after.pawn_attacks else 0
    ):
        lost = was.attacks[square] & ~context.theirs.attacks[square]
        if lost & (context.after.men | context.after.king_zone):
            yield Reason("blunting", SOUND + 2, 1 << square, f"blunts {context.man(1 << square)}")


def _air(context: PlanContext) -> Iterator[Reason]:
    ours, theirs = context.after, context.theirs
    exits = ours.king_zone & ours.ranks(2, 2) & ~context.before.pawns
    is_walled_in = ours.king & ours.ranks(1, 1) and not exits
    is_exposed = context.board.rooks & theirs.men and not ours.king & files_of(CENTRE)
    if is_walled_in and is_exposed and context.home & ours.king_zone & ~theirs.attacked:
        has_open_file = bool(~ours.files & ~theirs.files & chess.BB_ALL)
        weight = FILLER + 1 + 7 * has_open_file - 2 * (not context.post & ours.ranks(3, 3))
        deed = f"gives the king a way off the back rank, by {squares_named(context.home)}"
        yield Reason("back rank", weight, ours.king, deed)


FINDERS: tuple[Finder, ...] = (
    _run,
    _minority_attack,
    _storm,
    _majority,
    _kick,
    _space,
    _restraint,
    _blunting,
    _air,
)
