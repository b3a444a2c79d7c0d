"""Reasons that come from files, ranks and diagonals."""

from collections.abc import Iterator

import chess
from chess import scan_forward

from chessroute.analysis.structure import CENTRE, EDGE_FILES, LONG_DIAGONALS, MIDDLE, ahead, files_of, span
from chessroute.explain.claims import squares_named
from chessroute.explain.reasons.context import FILLER, POINT, SOUND, Finder, PlanContext, Reason
from chessroute.positions.bitboards import attacks_from
from chessroute.positions.board import side_name

_PAWNS_FOR_A_STRUCTURE = 5
"""With fewer on the board, every line is open and no square is special."""
_OPEN_LENGTH = 5
"""The squares of a diagonal that must be free of pawns, for it to be called open."""


def _has_structure(context: PlanContext) -> bool:
    return context.board.pawns.bit_count() >= _PAWNS_FOR_A_STRUCTURE


def open_file(context: PlanContext) -> Iterator[Reason]:
    board, file, is_rook = context.board, files_of(context.post), context.kind == chess.ROOK
    if file & context.after.pawns or not _has_structure(context) or context.home & file:
        return
    sort = "half-open" if file & context.theirs.pawns else "open"
    name, aim = f"the {sort} {context.place[0]}-file", context.aim_along(file)
    reach = (context.hits & file & span(context.post, context.color)).bit_count()
    weight = SOUND + 4 + (sort == "open") + 2 * bool(aim) + 4 * is_rook - 3 * (reach < 2)
    if partner := file & context.hits & context.after.men & (board.rooks | board.queens):
        yield Reason("doubling", weight + 3, file, f"doubles with {context.man(partner)} on {name}{aim}")
    elif rival := file & context.hits & context.theirs.men & board.rooks if is_rook else 0:
        deed = f"contests {name}, offering an exchange with {context.man(rival)}"
        yield Reason(f"{sort} file", POINT + 7, file, deed)
    elif is_rook or reach > 2:
        yield Reason(f"{sort} file", weight, file, f"puts the {context.piece} on {name}{aim}")


def diagonal(context: PlanContext) -> Iterator[Reason]:
    """A new diagonal that no pawn bars for a long way, and that reaches the other side's half."""
    ours, theirs = context.after, context.theirs
    seen = attacks_from(chess.BISHOP, context.color, context.target, context.board.pawns)
    for ray in (
        {chess.ray(context.target, square) for square in scan_forward(seen)}
        if _has_structure(context)
        else ()
    ):
        stretch = ray & (seen | context.post) & ~ours.pawns & ~(theirs.pawns & theirs.pawn_attacks)
        is_long = ray in LONG_DIAGONALS and bool(stretch & CENTRE)
        is_open = stretch.bit_count() >= _OPEN_LENGTH and bool(stretch & context.hits & ours.ranks(6, 8))
        if context.home & ray or not (is_open or (is_long and context.kind == chess.BISHOP)):
            continue
        ends = "–".join(sorted(map(chess.square_name, (chess.lsb(ray), chess.msb(ray)))))
        aim = context.aim_along(ray)
        weight = SOUND - 2 + 6 * is_long + 2 * is_open + 3 * bool(aim) - 5 * (context.kind == chess.QUEEN)
        sort = "long diagonal" if is_long else "open diagonal"
        yield Reason(sort, weight, ray, f"puts the {context.piece} on the {sort} {ends}{aim}")


def is_idle(reason: Reason, context: PlanContext) -> bool:
    """Whether it names a diagonal that leads to no man and no king."""
    return reason.kind == "open diagonal" and not context.aim_along(reason.subject)


def invasion(context: PlanContext) -> Iterator[Reason]:
    """A rook or the queen enters the other side's camp."""
    ours, theirs, board = context.after, context.theirs, context.board
    rank, them = ours.ranks(7, 7), side_name(theirs.color)
    if context.enters(rank) and (rank & theirs.men or theirs.king & ours.ranks(8, 8)):
        partner = rank & context.hits & ours.men & (board.rooks | board.queens)
        deed = f"doubles with {context.man(partner)} on" if partner else f"brings the {context.piece} to"
        where = "the seventh rank" if context.color else "its seventh rank"
        yield Reason("seventh rank", POINT + 5, rank, f"{deed} {where}{context.aim_along(rank & theirs.men)}")
    elif context.enters(ours.ranks(6, 8)) and _has_structure(context):
        aim = context.aim_along(context.new_hits & theirs.men & ~theirs.king)
        deed = f"brings the {context.piece} into {them}'s position{aim}"
        yield Reason("invasion", SOUND + 1 + 4 * bool(aim), context.post, deed)


def _lift(context: PlanContext) -> Iterator[Reason]:
    """The rook comes round its own pawns, to the enemy king's wing."""
    ours, theirs = context.after, context.theirs
    is_lifted = context.post & ours.ranks(3, 4) & span(ours.pawns, context.color)
    faces_king = (
        context.enters(files_of(context.post)) and context.post & files_of(theirs.king_zone) & ~MIDDLE
    )
    if is_lifted and faces_king and context.board.queens & ours.men:
        deed = f"swings the rook in front of its pawns, to attack {context.man(theirs.king)}"
        yield Reason("rook lift", POINT - 2, theirs.king, deed)


def _behind_passed_pawn(context: PlanContext) -> Iterator[Reason]:
    for forces, whose in ((context.after, "its own"), (context.theirs, "the enemy's")):
        pawn = forces.passed & context.hits & span(context.post, forces.color)
        if pawn and not pawn & context.old_hits & span(context.home, forces.color):
            deed = f"puts the rook behind {whose} passed pawn on {squares_named(pawn)}"
            yield Reason("behind passed pawn", POINT + 2, pawn, deed)


def _closed_file(context: PlanContext) -> Iterator[Reason]:
    """It is still worth a rook if its pawn can be exchanged or advanced."""
    ours, theirs = context.after, context.theirs
    file, name = span(context.post, context.color), context.place[0]
    if files_of(context.home) & context.post:
        return
    if (pawn := file & ours.pawns & ~ours.passed).bit_count() == 1:
        if pawn & theirs.pawn_attacks:
            deed = f"puts the rook on the {name}-file, which opens if {context.man(pawn)} is exchanged"
            yield Reason("lever", SOUND + 1, pawn, deed)
        elif step := ahead(pawn, context.color) & ours.pawn_steps & (theirs.pawn_attacks | CENTRE):
            push = chess.Move(chess.lsb(pawn), chess.lsb(step))
            yield Reason("lever", FILLER + 8, pawn, f"backs the advance of {context.man(pawn)}", (push,))


def _facing(context: PlanContext) -> Iterator[Reason]:
    """The rook takes the file of the queen or the king, with few men between them."""
    board, file = context.board, span(context.post, context.color) & ~files_of(context.home)
    for square in scan_forward(file & context.theirs.men & (board.queens | board.kings)):
        screens = (chess.between(context.target, square) & board.occupied).bit_count()
        if 0 < screens < 3 and not context.theirs.in_ending:
            deed = f"puts the rook on the {context.place[0]}-file, opposite {context.man(1 << square)}"
            yield Reason("facing", SOUND + 4 - 2 * screens, 1 << square, deed)


def _cutting_off(context: PlanContext) -> Iterator[Reason]:
    """A line that the rook holds between the enemy king and where that king is needed."""
    ours, theirs = context.after, context.theirs
    if not theirs.in_ending or context.board.pawns.bit_count() > _PAWNS_FOR_A_STRUCTURE:
        return
    king, goals = chess.lsb(theirs.king), ours.passed or (ours.king if theirs.passed else CENTRE)
    for measure, lines, name in (
        (chess.square_file, chess.BB_FILES, f"the {context.place[0]}-file"),
        (chess.square_rank, chess.BB_RANKS, f"rank {context.place[1]}"),
    ):
        at = measure(context.target)
        beyond = all((measure(goal) - at) * (at - measure(king)) > 0 for goal in scan_forward(goals))
        holds = context.hits & lines[at] == lines[at] & ~context.post and not context.post & theirs.king_zone
        if beyond and holds and context.enters(lines[at]):
            yield Reason("cutting off", POINT - 2, lines[at], f"cuts the king off along {name}")
        elif beyond and holds and context.is_single:
            yield Reason("cutting off", SOUND, lines[at], f"keeps the king cut off along {name}")


def _bridge(context: PlanContext) -> Iterator[Reason]:
    """Lucena's method, for a king that stands in front of its pawn."""
    ours = context.after
    pawn = ahead(ours.king & ours.ranks(8, 8), not context.color) & ours.pawns & ~EDGE_FILES
    if not pawn or not context.enters(ours.ranks(4, 4)) or not context.theirs.men & context.board.rooks:
        return
    files = sorted(chess.square_file(chess.lsb(man)) for man in (pawn, context.post, context.theirs.king))
    if files[0] < files[1] == chess.square_file(context.target) < files[2] and ours.in_ending:
        deed = f"builds a bridge: on rank {context.place[1]} the rook can shield its king from checks"
        yield Reason("bridge", POINT + 5, ours.king, deed)


ROOK_FINDERS: tuple[Finder, ...] = (_bridge, _behind_passed_pawn, _cutting_off, _lift, _closed_file, _facing)
