"""Reasons that come from files and ranks."""

from collections.abc import Iterator

import chess
from chess import scan_forward

from chessroute.analysis.structure import CENTRE, EDGE_FILES, ahead, beside, files_of, span
from chessroute.explain.reasons.context import PlanContext, Reason, squares_named

_PAWNS_FOR_A_STRUCTURE = 6
"""With fewer on the board, every file is open and no square is special."""


def open_file(context: PlanContext) -> Iterator[Reason]:
    file, name = files_of(context.post), context.place[0]
    if file & context.after.pawns or context.board.pawns.bit_count() < _PAWNS_FOR_A_STRUCTURE:
        return
    sort = "half-open" if file & context.theirs.pawns else "open"
    partner = file & context.hits & context.after.men & context.board.rooks
    if partner & context.new_hits and not context.home & file:
        kind = "doubling" if context.kind == chess.ROOK else "battery"
        yield Reason(kind, file, f"It doubles with {context.man(partner)} on the {sort} {name}-file.")
    elif context.enters(file) and (context.kind == chess.ROOK or (context.hits & file).bit_count() > 3):
        verb = "contests" if file & context.theirs.men & context.board.rooks and sort == "open" else "takes"
        kind = "queen's file" if context.kind == chess.QUEEN and sort != "open" else f"{sort} file"
        yield Reason(kind, file, f"The {context.piece} {verb} the {sort} {name}-file.")


def room_to_double(context: PlanContext) -> Iterator[Reason]:
    """The rook steps up a file with no own pawn, and the other rook can come in behind it."""
    ours, file = context.after, files_of(context.post)
    if file & ours.pawns or context.board.pawns.bit_count() < _PAWNS_FOR_A_STRUCTURE:
        return
    foot = file & ours.ranks(1, 1) & context.hits & ~context.board.occupied
    for other in scan_forward(ours.men & context.board.rooks & ours.ranks(1, 1)):
        if foot & ours.attacks[other] and context.post & ours.ranks(2, 4):
            text = f"It prepares to double the rooks on the {context.place[0]}-file."
            yield Reason("room to double", foot, text, chess.Move(other, chess.lsb(foot)))


def _lift(context: PlanContext) -> Iterator[Reason]:
    """The rook comes round its own pawns, to the enemy king's wing."""
    ours, theirs = context.after, context.theirs
    is_lifted = context.post & ours.ranks(3, 4) & span(ours.pawns, context.color)
    faces_king = context.post & files_of(theirs.king_zone) & ~files_of(beside(CENTRE))
    if (
        is_lifted
        and faces_king
        and context.board.queens & ours.men
        and not context.home & files_of(context.post)
    ):
        king = context.man(theirs.king)
        yield Reason("rook lift", 0, f"The rook comes in front of its pawns, to join an attack on {king}.")


def _seventh_rank(context: PlanContext) -> Iterator[Reason]:
    rank = context.after.ranks(7, 7)
    if context.enters(rank) and (
        rank & context.theirs.pawns or context.theirs.king & context.after.ranks(8, 8)
    ):
        whose = "the" if context.color else "its"
        yield Reason("seventh rank", rank, f"The rook reaches {whose} seventh rank.")


def _behind_passed_pawn(context: PlanContext) -> Iterator[Reason]:
    for camp, whose in ((context.after, "its own"), (context.theirs, "the enemy's")):
        pawn = camp.passed & context.hits & span(context.post, camp.color)
        if pawn and not pawn & context.old_hits & span(context.home, camp.color):
            yield Reason(
                "behind passed pawn",
                pawn,
                f"The rook stands behind {whose} passed pawn on {squares_named(pawn)}.",
            )


def _behind_lever(context: PlanContext) -> Iterator[Reason]:
    """A closed file is still worth a rook if its pawn can be exchanged, or holds the centre."""
    ours, theirs, file = context.after, context.theirs, span(context.post, context.color)
    pawn = file & ours.pawns & ~ours.passed
    if pawn.bit_count() != 1 or files_of(context.home) & context.post:
        return
    if pawn & theirs.pawn_attacks:
        yield Reason(
            "lever", pawn, f"The {context.place[0]}-file may open, as {context.man(pawn)} can be exchanged."
        )
    elif ahead(pawn, context.color) & ours.pawn_steps & (theirs.pawn_attacks | CENTRE):
        yield Reason("lever", pawn, f"The rook backs the advance of {context.man(pawn)}.")
    elif pawn & CENTRE:
        yield Reason("lever", pawn, f"The rook stands behind {context.man(pawn)}, in the centre.")


def _facing_queen(context: PlanContext) -> Iterator[Reason]:
    for royal in (context.board.queens, context.board.kings):
        man = royal & context.theirs.men & ~context.hits
        if man and context.enters(files_of(man)) and not context.after.in_ending:
            man &= files_of(context.post)
            if (chess.between(context.target, chess.lsb(man)) & context.board.pawns).bit_count() < 2:
                yield Reason("facing", man, f"The rook is on the same file as {context.man(man)}.")


def _cutting_off(context: PlanContext) -> Iterator[Reason]:
    """A line that the rook holds between the enemy king and where that king is needed."""
    ours, theirs = context.after, context.theirs
    if not theirs.in_ending or context.board.pawns.bit_count() >= _PAWNS_FOR_A_STRUCTURE:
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
            yield Reason("cutting off", lines[at], f"The rook cuts the king off along {name}.")
        elif beyond and holds and len(context.line) == 1:
            yield Reason("cutting off", lines[at], f"The rook keeps the king cut off along {name}.")


def _bridge(context: PlanContext) -> Iterator[Reason]:
    """Lucena's method, for a king that stands in front of its pawn."""
    ours = context.after
    pawn = ahead(ours.king & ours.ranks(8, 8), not context.color) & ours.pawns & ~EDGE_FILES
    if not pawn or not context.enters(ours.ranks(4, 4)) or not context.theirs.men & context.board.rooks:
        return
    files = sorted(chess.square_file(chess.lsb(man)) for man in (pawn, context.post, context.theirs.king))
    if files[0] < files[1] == chess.square_file(context.target) < files[2] and ours.in_ending:
        text = f"The rook builds a bridge: on rank {context.place[1]} it can shield its king from checks."
        yield Reason("bridge", 0, text)


LINES = (_bridge, _behind_passed_pawn, _seventh_rank, _cutting_off, _lift, open_file)
CLOSED_FILES = (_behind_lever, _facing_queen)
