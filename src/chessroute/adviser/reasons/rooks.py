"""Reasons that come from files and ranks."""

from collections.abc import Iterator

import chess
from chess import scan_forward

from chessroute.adviser.reasons.context import Reason, Scene, squares_named
from chessroute.adviser.structure import CENTRE, EDGE_FILES, ahead, files_of, span

_PAWNS_FOR_A_STRUCTURE = 6
"""With fewer on the board, every file is open and no square is special."""


def open_file(scene: Scene) -> Iterator[Reason]:
    file, name = files_of(scene.post), scene.place[0]
    if file & scene.after.pawns or scene.board.pawns.bit_count() < _PAWNS_FOR_A_STRUCTURE:
        return
    sort = "half-open" if file & scene.theirs.pawns else "open"
    partner = file & scene.hits & scene.after.men & scene.board.rooks
    if partner & scene.new_hits and not scene.home & file:
        yield Reason("doubling", file, f"It doubles with {scene.man(partner)} on the {sort} {name}-file.")
    elif scene.enters(file) and (scene.kind == chess.ROOK or (scene.hits & file).bit_count() > 3):
        verb = "contests" if file & scene.theirs.men & scene.board.rooks and sort == "open" else "takes"
        yield Reason(f"{sort} file", file, f"The {scene.piece} {verb} the {sort} {name}-file.")


def _seventh_rank(scene: Scene) -> Iterator[Reason]:
    rank = scene.after.ranks(7, 7)
    if scene.enters(rank) and (rank & scene.theirs.pawns or scene.theirs.king & scene.after.ranks(8, 8)):
        whose = "the" if scene.color else "its"
        yield Reason("seventh rank", rank, f"The rook reaches {whose} seventh rank.")


def _behind_passed_pawn(scene: Scene) -> Iterator[Reason]:
    for camp, whose in ((scene.after, "its own"), (scene.theirs, "the enemy's")):
        pawn = camp.passed & scene.hits & span(scene.post, camp.color)
        if pawn and not pawn & scene.old_hits & span(scene.home, camp.color):
            yield Reason(
                "behind passed pawn",
                pawn,
                f"The rook stands behind {whose} passed pawn on {squares_named(pawn)}.",
            )


def _behind_lever(scene: Scene) -> Iterator[Reason]:
    """A closed file is still worth a rook if its pawn can be exchanged, or holds the centre."""
    ours, theirs, file = scene.after, scene.theirs, span(scene.post, scene.color)
    pawn = file & ours.pawns & ~ours.passed
    if pawn.bit_count() != 1 or files_of(scene.home) & scene.post:
        return
    if pawn & theirs.pawn_attacks:
        yield Reason(
            "lever", pawn, f"The {scene.place[0]}-file may open, as {scene.man(pawn)} can be exchanged."
        )
    elif ahead(pawn, scene.color) & ours.pawn_steps & (theirs.pawn_attacks | CENTRE):
        yield Reason("lever", pawn, f"The rook backs the advance of {scene.man(pawn)}.")
    elif pawn & CENTRE:
        yield Reason("lever", pawn, f"The rook stands behind {scene.man(pawn)}, in the centre.")


def _facing_queen(scene: Scene) -> Iterator[Reason]:
    for royal in (scene.board.queens, scene.board.kings):
        man = royal & scene.theirs.men & ~scene.hits
        if man and scene.enters(files_of(man)) and not scene.after.in_ending:
            man &= files_of(scene.post)
            if (chess.between(scene.target, chess.lsb(man)) & scene.board.pawns).bit_count() < 2:
                yield Reason("facing", man, f"The rook is on the same file as {scene.man(man)}.")


def _cutting_off(scene: Scene) -> Iterator[Reason]:
    """A line that the rook holds between the enemy king and where that king is needed."""
    ours, theirs = scene.after, scene.theirs
    if not theirs.in_ending or scene.board.pawns.bit_count() >= _PAWNS_FOR_A_STRUCTURE:
        return
    king, goals = chess.lsb(theirs.king), ours.passed or (ours.king if theirs.passed else CENTRE)
    for measure, lines, name in (
        (chess.square_file, chess.BB_FILES, f"the {scene.place[0]}-file"),
        (chess.square_rank, chess.BB_RANKS, f"rank {scene.place[1]}"),
    ):
        at = measure(scene.target)
        beyond = all((measure(goal) - at) * (at - measure(king)) > 0 for goal in scan_forward(goals))
        holds = scene.hits & lines[at] == lines[at] & ~scene.post and not scene.post & theirs.king_zone
        if beyond and holds and scene.enters(lines[at]):
            yield Reason("cutting off", lines[at], f"The rook cuts the king off along {name}.")
        elif beyond and holds and len(scene.line) == 1:
            yield Reason("cutting off", lines[at], f"The rook keeps the king cut off along {name}.")


def _bridge(scene: Scene) -> Iterator[Reason]:
    """Lucena's method, for a king that stands in front of its pawn."""
    ours = scene.after
    pawn = ahead(ours.king & ours.ranks(8, 8), not scene.color) & ours.pawns & ~EDGE_FILES
    if not pawn or not scene.enters(ours.ranks(4, 4)) or not scene.theirs.men & scene.board.rooks:
        return
    files = sorted(chess.square_file(chess.lsb(man)) for man in (pawn, scene.post, scene.theirs.king))
    if files[0] < files[1] == chess.square_file(scene.target) < files[2] and ours.in_ending:
        text = f"The rook builds a bridge: on rank {scene.place[1]} it can shield its king from checks."
        yield Reason("bridge", 0, text)


LINES = (_bridge, _behind_passed_pawn, _seventh_rank, _cutting_off, open_file)
CLOSED_FILES = (_behind_lever, _facing_queen)
