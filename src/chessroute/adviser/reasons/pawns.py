"""Reasons for a pawn's move."""

from collections.abc import Iterator

import chess
from chess import BB_SQUARES, scan_forward

from chessroute.adviser.races import faster_rival, is_escorted, king_catches, runners
from chessroute.adviser.reasons.context import Reason, Scene, side_name, squares_named
from chessroute.adviser.structure import CENTRE, EDGE_FILES, WINGS, ahead, beside, files_of
from chessroute.positions.manoeuvre import man_on


def _run(scene: Scene) -> Iterator[Reason]:
    """Whether the pawn can be caught is judged from where it stands now."""
    if not scene.home & scene.before.passed:
        return
    promotes = scene.line[-1].promotion
    yield Reason(
        "pawn's run", 0, f"The passed pawn {'queens on' if promotes else 'advances to'} {scene.place}."
    )
    if not scene.before.in_ending or (promotes and len(scene.line) == 1):
        return
    king = scene.man(scene.theirs.king)
    if (rival := faster_rival(scene.before, scene.start)) is not None:
        yield Reason("race", 0, f"It loses a plain race: {man_on(scene.before.board, rival)} queens first.")
    elif scene.start in runners(scene.before):
        yield Reason("uncatchable", 0, f"It cannot be caught: {king} is outside its square.")
    elif is_escorted(scene.before, scene.start):
        guard = scene.man(scene.before.king)
        yield Reason("uncatchable", 0, f"It cannot be caught: {guard} guards every square on its way.")
    elif king_catches(scene.before.board, scene.start):
        yield Reason("catchable", 0, f"It needs support: {king} is inside its square, and can catch it.")
    elif scene.theirs.weight:
        yield Reason("outruns the king", 0, f"It outruns {king}, so a piece has to stop it.")


def _minority_attack(scene: Scene) -> Iterator[Reason]:
    if scene.post & scene.after.minority_levers:
        wing = next(wing for wing in WINGS if wing & scene.post)
        few, many = ((camp.pawns & wing).bit_count() for camp in (scene.after, scene.theirs))
        file = files_of(scene.hits & wing & ~EDGE_FILES)
        name = chess.square_name(chess.lsb(file))[0]
        text = f"This is a minority attack: {few} pawns against {many}, beside the half-open {name}-file."
        yield Reason("minority attack", 0, text)


def _push(scene: Scene) -> Iterator[Reason]:
    ours, theirs = scene.after, scene.theirs
    if not scene.post & ours.pawns:
        return
    if pieces := scene.hits & theirs.men & ~theirs.pawns & ~theirs.king:
        yield Reason("attack", pieces, f"It attacks {scene.man(scene.dearest(pieces))}.")
    if pawns := scene.hits & theirs.pawns:
        yield Reason("pawn break", pawns, f"This pawn break challenges {scene.man(pawns)}.")
    if scene.post & ours.passed and not scene.home & scene.before.passed:
        yield Reason("passed pawn", 0, "It makes a passed pawn.")
    if scene.enters(CENTRE) and not ours.in_ending:
        yield Reason("centre", scene.post, "It takes space in the centre.")
    if wards := scene.hits & ours.men & theirs.attacked & ~scene.before.pawn_attacks & ~ours.king:
        yield Reason("guard", wards, f"It guards {scene.man(wards)}, which is under attack.")
    elif not scene.post & CENTRE and not ours.in_ending and (squares := scene.hits & CENTRE & ~theirs.men):
        yield Reason("centre", squares, f"It bears on {squares_named(squares)} in the centre.")


def _preparation(scene: Scene) -> Iterator[Reason]:
    ours, theirs = scene.after, scene.theirs
    if not scene.post & ours.pawns or scene.hits & theirs.pawns:
        return
    step = ahead(scene.post, scene.color) & ~scene.board.occupied
    if scene.post & ours.ranks(4, 6) and (pawns := beside(ahead(step, scene.color)) & theirs.pawns):
        yield Reason("pawn break", pawns, f"It prepares {squares_named(step)}, against {scene.man(pawns)}.")
    minors = theirs.attacked_by(scene.board.knights | scene.board.bishops)
    if denied := scene.hits & minors & ~scene.before.pawn_attacks & ~scene.board.occupied & ~CENTRE:
        yield Reason(
            "restraint",
            denied,
            f"It keeps {side_name(theirs.color)}'s pieces out of {squares_named(denied)}.",
        )
    walled_in = ours.king & ours.ranks(1, 1) and not ours.king_zone & ours.ranks(2, 2) & ~scene.before.pawns
    exposed = (
        ~ours.files & ~theirs.files & chess.BB_ALL
        and scene.board.rooks & theirs.men
        and not ours.king & files_of(CENTRE)
    )
    if walled_in and exposed and scene.home & ours.king_zone & ~theirs.attacked:
        yield Reason(
            "back rank", 0, f"It gives the king a way off the back rank, by {squares_named(scene.home)}."
        )


def opened_line(scene: Scene) -> Iterator[Reason]:
    """A bishop that the traveller no longer shuts in."""
    for square in scan_forward(scene.after.men & scene.before.men & scene.board.bishops & ~scene.post):
        was, now = scene.before.attacks[square], scene.after.attacks[square]
        shut_in = (was & ~scene.before.men).bit_count() <= 3
        if shut_in and was & scene.home and (now & ~was & ~scene.after.men).bit_count() > 1:
            yield Reason(
                "opened line", BB_SQUARES[square], f"It opens a diagonal for {man_on(scene.board, square)}."
            )
            return


FINDERS = (_run, _minority_attack, _push, opened_line, _preparation)
