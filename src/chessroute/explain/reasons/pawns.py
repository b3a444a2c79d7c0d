"""Reasons for a pawn's move."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.analysis.races import faster_rival, is_escorted, king_catches, runners
from chessroute.analysis.structure import CENTRE, EDGE_FILES, FLANKS, WINGS, ahead, beside, files_of
from chessroute.explain.reasons.attacks import attacking
from chessroute.explain.reasons.context import Finder, PlanContext, Reason, squares_named
from chessroute.explain.reasons.defence import guarding
from chessroute.positions.board import man_on, side_name


def _run(context: PlanContext) -> Iterator[Reason]:
    """Whether the pawn can be caught is judged from where it stands now."""
    if not context.home & context.before.passed:
        return
    promotes = context.line[-1].promotion
    yield Reason(
        "pawn's run", 0, f"The passed pawn {'queens on' if promotes else 'advances to'} {context.place}."
    )
    if not context.before.in_ending or (promotes and len(context.line) == 1):
        return
    king = context.man(context.theirs.king)
    if (rival := faster_rival(context.before, context.start)) is not None:
        yield Reason("race", 0, f"It loses a plain race: {man_on(context.before.board, rival)} queens first.")
    elif context.start in runners(context.before):
        yield Reason("uncatchable", 0, f"It cannot be caught: {king} is outside its square.")
    elif is_escorted(context.before, context.start):
        guard = context.man(context.before.king)
        yield Reason("uncatchable", 0, f"It cannot be caught: {guard} guards every square on its way.")
    elif king_catches(context.before.board, context.start):
        if not context.after.weight:
            yield Reason("catchable", 0, f"It needs support: {king} is inside its square, and can catch it.")
    elif context.theirs.weight:
        yield Reason("outruns the king", 0, f"It outruns {king}, so a piece has to stop it.")


def _minority_attack(context: PlanContext) -> Iterator[Reason]:
    if context.post & context.after.minority_levers:
        wing = next(wing for wing in WINGS if wing & context.post)
        few, many = ((camp.pawns & wing).bit_count() for camp in (context.after, context.theirs))
        file = files_of(context.hits & wing & ~EDGE_FILES)
        name = chess.square_name(chess.lsb(file))[0]
        text = f"This is a minority attack: {few} pawns against {many}, beside the half-open {name}-file."
        yield Reason("minority attack", 0, text)


def _storm(context: PlanContext) -> Iterator[Reason]:
    """A pawn marches at the enemy king, while its own king is on another wing or behind a locked centre."""
    ours, theirs = context.after, context.theirs
    wing = next((wing for wing in WINGS if wing & theirs.king), 0)
    advanced = ours.pawns & wing & ours.ranks(4, 7)
    if not context.post & advanced & ~ours.passed or not context.board.queens & ours.men:
        return
    is_opposite = ours.king & ~wing & ~files_of(CENTRE)
    # A lone bishop's pawn is played for the centre's sake.
    is_flank = advanced & FLANKS
    if is_opposite or (is_flank and (ours.has_locked_centre or not ours.king & wing)):
        verb = "continues" if context.before.pawns & wing & ours.ranks(4, 7) else "starts"
        yield Reason("pawn storm", 0, f"It {verb} a pawn storm against {context.man(theirs.king)}.")


def _push(context: PlanContext) -> Iterator[Reason]:
    ours, theirs = context.after, context.theirs
    if not context.post & ours.pawns:
        return
    if pieces := context.hits & theirs.men & ~theirs.pawns & ~theirs.king:
        yield attacking(context, pieces)
    if pawns := context.hits & theirs.pawns:
        yield Reason("pawn break", pawns, f"This pawn break challenges {context.man(pawns)}.")
    if context.post & ours.passed and not context.home & context.before.passed:
        yield Reason("passed pawn", 0, "It makes a passed pawn.")
    if wards := context.hits & ours.men & theirs.attacked & ~context.before.pawn_attacks & ~ours.king:
        yield guarding(context, wards)
    elif (
        not context.post & CENTRE and not ours.in_ending and (squares := context.hits & CENTRE & ~theirs.men)
    ):
        yield Reason("centre", squares, f"It bears on {squares_named(squares)} in the centre.")


def _space(context: PlanContext) -> Iterator[Reason]:
    ours, theirs = context.after, context.theirs
    is_settled = context.post & ours.pawns & ~ours.passed and not context.hits & theirs.pawns
    if not is_settled or ours.in_ending or not context.post & ours.ranks(4, 6):
        return
    if context.post & files_of(CENTRE):
        where = "in the centre"
    else:
        where = "on the queenside" if context.post & WINGS[0] else "on the kingside"
    kind = "space" if context.post & ours.ranks(5, 6) else "some space"
    yield Reason(kind, context.post, f"It gains space {where}.")


def _preparation(context: PlanContext) -> Iterator[Reason]:
    ours, theirs = context.after, context.theirs
    if not context.post & ours.pawns or context.hits & theirs.pawns:
        return
    step = ahead(context.post, context.color) & ~context.board.occupied
    if context.post & ours.ranks(4, 6) and (pawns := beside(ahead(step, context.color)) & theirs.pawns):
        text = f"It prepares the break {squares_named(step)}, against {context.man(pawns)}."
        # A pawn that is free to step past is no sure target.
        is_fixed = pawns & (ahead(ours.pawns, context.color) | CENTRE)
        kind = "break prepared" if is_fixed else "break in view"
        yield Reason(kind, step, text, chess.Move(context.target, chess.lsb(step)))
    minors = theirs.attacked_by(context.board.knights | context.board.bishops)
    if denied := context.hits & minors & ~context.before.pawn_attacks & ~context.board.occupied & ~CENTRE:
        yield Reason(
            "restraint",
            denied,
            f"It keeps {side_name(theirs.color)}'s pieces out of {squares_named(denied)}.",
        )
    walled_in = ours.king & ours.ranks(1, 1) and not ours.king_zone & ours.ranks(2, 2) & ~context.before.pawns
    exposed = (
        ~ours.files & ~theirs.files & chess.BB_ALL
        and context.board.rooks & theirs.men
        and not ours.king & files_of(CENTRE)
    )
    is_short = context.post & ours.ranks(3, 3)
    if walled_in and exposed and is_short and context.home & ours.king_zone & ~theirs.attacked:
        yield Reason(
            "back rank", 0, f"It gives the king a way off the back rank, by {squares_named(context.home)}."
        )


def opened_line(context: PlanContext) -> Iterator[Reason]:
    """A bishop that the traveller no longer shuts in."""
    for square in scan_forward(
        context.after.men & context.before.men & context.board.bishops & ~context.post
    ):
        was, now = context.before.attacks[square], context.after.attacks[square]
        shut_in = (was & ~context.before.men).bit_count() <= 3
        if shut_in and was & context.home and (now & ~was & ~context.after.men).bit_count() > 1:
            yield Reason(
                "opened line", BB_SQUARES[square], f"It opens a diagonal for {man_on(context.board, square)}."
            )
            return


FINDERS: tuple[Finder, ...] = (_run, _minority_attack, _storm, _push, _space, opened_line, _preparation)
