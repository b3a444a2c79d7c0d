"""Checks of a claim that need no engine, in code that shares nothing with the adviser's."""

import re
from typing import NamedTuple

import chess
from chess import square_distance, square_file, square_rank

CENTRE = {chess.D4, chess.E4, chess.D5, chess.E5}
WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}


def boards_of(claim):
    """The claim's position, and that after each step. An illegal step raises ValueError."""
    boards = [chess.Board(claim.fen)]
    for step in claim.line:
        boards.append(boards[-1].copy())
        boards[-1].push_uci(step.uci)
    return boards


def lead(board, color):
    return sum(
        WORTH[man.piece_type] * (1 if man.color == color else -1) for man in board.piece_map().values()
    )


def is_well_formed(claim, fen):
    """Its line is legal, its gain is that line's, and each man that it names is on the way or in `fen`."""
    boards = boards_of(claim)
    color = boards[0].turn
    gain = lead(boards[-1], color) - lead(boards[0], color) if claim.kind == "wins" else None
    named = re.findall(
        r"(?<!puts the )(?<!posts the )(?<!with the )\b(pawn|knight|bishop|rook|queen|king) on ([a-h][1-8])",
        claim.text,
    )
    return claim.gain == gain and all(
        any(
            board.piece_type_at(chess.parse_square(square)) == chess.PIECE_NAMES.index(piece)
            for board in (*boards, chess.Board(fen))
        )
        for piece, square in named
    )


class Arrival(NamedTuple):
    """A claim's first step, seen as White's: Black's is mirrored. `about` holds the claim's other squares."""

    before: chess.Board
    after: chess.Board
    start: int
    target: int
    about: set
    text: str

    @classmethod
    def of(cls, claim):
        before, after = boards_of(claim)[:2]
        flip, step = 0 if before.turn else 56, claim.line[0]
        start, target, *about = (chess.square(*at) ^ flip for at in (step.start, step.target, *claim.squares))
        boards = (board.mirror() if flip else board for board in (before, after))
        return cls(*boards, start, target, set(about) - {start, target}, claim.text)

    @property
    def hits(self):
        return set(self.after.attacks(self.target))

    @property
    def theirs(self):
        """The enemy men that the claim is about."""
        return {at for at in self.about if self.after.color_at(at) == chess.BLACK}

    @property
    def ours(self):
        return {at for at in self.about if self.after.color_at(at) == chess.WHITE}

    def pawns(self, color, files=range(8)):
        return [at for at in self.after.pieces(chess.PAWN, color) if square_file(at) in files]

    def is_hole(self):
        files = (square_file(self.target) - 1, square_file(self.target) + 1)
        return all(square_rank(pawn) <= square_rank(self.target) for pawn in self.pawns(chess.BLACK, files))

    def is_passed(self, at):
        color, file = self.after.color_at(at), square_file(at)
        rivals = self.pawns(not color, (file - 1, file, file + 1))
        return not any((square_rank(pawn) - square_rank(at)) * (color - 0.5) > 0 for pawn in rivals)

    def has_free_file(self):
        file = [square_file(self.target)]
        return not self.pawns(chess.WHITE, file) and bool(self.pawns(chess.BLACK, file)) == (
            "half-open" in self.text
        )

    def pawn_hits(self, at, color):
        return bool(self.after.attackers(color, at) & self.after.pieces(chess.PAWN, color))

    def pins(self):
        if len(self.theirs) == 1:  # A motif names only the man that is pinned to its king.
            return self.after.is_pinned(chess.BLACK, *self.theirs)
        man, prize = sorted(self.theirs, key=lambda at: square_distance(at, self.target))
        return man in self.hits and chess.between(self.target, prize) & self.after.occupied == 1 << man

    def attacks_its_man(self):
        return bool(self.theirs & self.hits)

    def is_on_its_line(self):
        return self.target in chess.SquareSet.ray(min(self.about), max(self.about))

    def can_push_there(self):
        board = self.after.copy()
        board.push(chess.Move.null())
        pushes = {move.to_square for move in board.generate_pseudo_legal_moves(board.pawns)}
        return self.about <= pushes and all(self.pawn_hits(at, chess.BLACK) for at in self.about)


def _beside_king(step, color):
    return set(step.after.attacks(step.after.king(color)))


def _shares_file(step, squares):
    return any(square_file(at) == square_file(step.target) for at in squares)


POSITIONAL = {
    "outpost": lambda step: step.is_hole() and step.pawn_hits(step.target, chess.WHITE),
    "hole": Arrival.is_hole,
    "advanced post": lambda step: square_rank(step.target) >= 4,
    "centralisation": lambda step: step.target in CENTRE,
    "centre": lambda step: step.about <= CENTRE & step.hits,
    "development": lambda step: square_rank(step.target) > 0 and step.about <= CENTRE & step.hits,
    **dict.fromkeys(("guard", "support"), lambda step: bool(step.ours & step.hits)),
    "two targets": lambda step: len(step.theirs & step.hits) == 2,
    "facing": lambda step: _shares_file(step, step.theirs),
    "restrained pawn": lambda step: step.about <= step.hits,
    "blunting": lambda step: all(step.target in step.after.attacks(at) for at in step.theirs),
    "advance prepared": lambda step: all(step.after.is_attacked_by(chess.BLACK, at) for at in step.about),
    "king defence": lambda step: step.about <= step.hits & _beside_king(step, chess.WHITE),
    "king attack": lambda step: step.about <= step.hits & _beside_king(step, chess.BLACK),
    **dict.fromkeys(("attack", "challenge", "pressure", "weak pawn", "check"), Arrival.attacks_its_man),
    **dict.fromkeys(("pawn break", "minority attack", "bad bishop's exchange"), Arrival.attacks_its_man),
    **dict.fromkeys(("open file", "half-open file"), Arrival.has_free_file),
    **dict.fromkeys(("open diagonal", "long diagonal"), Arrival.is_on_its_line),
    **dict.fromkeys(("break prepared", "break backed"), Arrival.can_push_there),
    "doubling": lambda step: step.has_free_file() and bool(step.ours & step.hits),
    "pin": Arrival.pins,
    "blockade": lambda step: step.theirs == {step.target + 8},
    "exchange": lambda step: any(step.after.generate_legal_captures()),
    "seventh rank": lambda step: square_rank(step.target) == 6,
    "invasion": lambda step: square_rank(step.target) >= 5,
    "bad bishop": lambda step: square_rank(step.target) >= 3,
    "space": lambda step: square_rank(step.target) >= 3,
    "battery": lambda step: bool(step.ours & step.hits),
    "behind passed pawn": lambda step: (
        all(map(step.is_passed, step.about)) and _shares_file(step, step.about)
    ),
    "passed pawn's path": lambda step: all(map(step.is_passed, step.about)),
    "passed pawn": lambda step: step.is_passed(step.target),
    "pawn's run": lambda step: step.is_passed(step.target),
    "pawn storm": lambda step: abs(square_file(step.after.king(chess.BLACK)) - square_file(step.target)) <= 2,
    "restraint": lambda step: bool(step.about & (step.hits | {step.target + 8})),
    "connected rooks": lambda step: any(
        step.after.attacks(at) & chess.SquareSet(step.about) for at in step.about
    ),
    "lever": lambda step: _shares_file(step, step.ours),
    "opposition": lambda step: step.after.king(chess.BLACK) == step.target + 16,
    "castling": lambda step: step.before.is_castling(chess.Move(step.start, step.target)),
    "capture": lambda step: step.after.occupied.bit_count() < step.before.occupied.bit_count(),
    "moved into capture": lambda step: step.after.is_attacked_by(chess.BLACK, step.target),
}
"""By kind: what must be so after the claim's first step."""
