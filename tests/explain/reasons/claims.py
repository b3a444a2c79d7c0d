"""Each sentence that a reason may be, with a plain check of it that shares no code with the adviser."""

import re
from typing import NamedTuple

import chess
from chess import square_distance, square_file, square_rank

from chessroute.positions.safety import can_win

CENTRE = {chess.D4, chess.E4, chess.D5, chess.E5}


class Route(NamedTuple):
    """Seen as White's: a route of Black's is mirrored first, and so are the squares in its sentences."""

    before: chess.Board
    after: chess.Board
    start: int
    target: int

    @property
    def hits(self):
        return set(self.after.attacks(self.target))

    def pawns(self, color, files=range(8)):
        return [at for at in self.after.pieces(chess.PAWN, color) if square_file(at) in files]

    def king(self, color):
        return self.after.king(color)

    def is_hole(self, at):
        return all(square_rank(pawn) <= square_rank(at) for pawn in self.pawns(False, _next_files(at)))

    def pawn_guards(self, at, color=True):
        return bool(self.after.attackers(color, at) & self.after.pieces(chess.PAWN, color))

    def is_outpost(self, at):
        return self.is_hole(at) and self.pawn_guards(at) and square_rank(at) >= 3

    def is_sort(self, sort, at):
        """Of a black pawn."""
        neighbours = self.pawns(False, _next_files(at))
        return (
            self.after.piece_at(at) == chess.Piece.from_symbol("p")
            and {
                "passed": _is_passed(self.after, at),
                "isolated": not neighbours,
                "backward": neighbours and max(map(square_rank, neighbours)) < square_rank(at),
                "unguarded": not self.after.is_attacked_by(False, at),
            }[sort]
        )

    def is_file(self, sort, name):
        file = [chess.FILE_NAMES.index(name)]
        is_half_open = bool(self.pawns(False, file))
        return (
            square_file(self.target) in file
            and not self.pawns(True, file)
            and is_half_open == (sort != "open")
        )

    def scope(self):
        ends = ((self.before, self.start), (self.after, self.target))
        return [str(len(board.attacks(at) - board.occupied_co[True])) for board, at in ends]

    def outruns(self):
        moves = min(7 - square_rank(self.start), 5)
        return square_distance(self.before.king(False), chess.square(square_file(self.start), 7)) > moves

    def nears(self, squares, measure=square_distance):
        was, now = (min(measure(end, at) for at in squares) for end in (self.start, self.target))
        return now < was

    def pins(self, man, prize):
        return man in self.hits and set(
            chess.SquareSet(chess.between(self.target, prize) & self.after.occupied)
        ) == {man}

    def goes_on(self, ways, post):
        """Whether the knight gets there by each way, legally and never to be won."""
        for way in ways:
            board = self.after.copy()
            for move in (chess.Move(self.target, way), chess.Move(way, post)):
                board.push(chess.Move.null())
                if not board.is_legal(move) or board.is_capture(move):
                    return False
                board.push(move)
                if can_win(board, move.to_square):
                    return False
        return True

    def is_minority(self, few, many, name):
        wing, file = range(3) if name == "c" else range(5, 8), [chess.FILE_NAMES.index(name)]
        counts = [len(self.pawns(color, wing)) for color in (True, False)]
        hits_file = self.hits & set(self.pawns(False, file)) and not self.pawns(True, file)
        return counts == [int(few), int(many)] and few < many and hits_file

    def passed_back(self):
        board = self.after.copy()
        board.push(chess.Move.null())
        return board

    def can_push_to(self, at):
        board = self.passed_back()
        return any(move.to_square == at for move in board.generate_pseudo_legal_moves(board.pawns))

    def loses_pawn_on(self, at):
        board = self.after.copy()
        board.push(next(board.generate_legal_moves(board.pawns, chess.BB_SQUARES[at])))
        return can_win(board, at)

    def mates_on(self, at):
        board = self.passed_back()
        return any(move.to_square == at and board.gives_checkmate(move) for move in list(board.legal_moves))

    def is_bad_bishop(self, pawns):
        shades = {(square_file(at) + square_rank(at)) % 2 for at in (self.start, *pawns)}
        is_fixed = any(self.before.piece_at(at + 8) == chess.Piece.from_symbol("p") for at in pawns)
        return len(shades) == 1 and is_fixed and pawns <= set(self.before.pieces(chess.PAWN, True))

    def is_worst(self, was, start, now, target):
        minors = self.before.pieces(chess.KNIGHT, True) | self.before.pieces(chess.BISHOP, True)
        others = [_free_squares(self.before, at) for at in minors if at != start]
        counts = [_free_squares(self.before, start), _free_squares(self.after, target)]
        return counts == [int(was), int(now)] and counts[0] < min(others)

    def clears_line(self, kind):
        """Whether a line from the king, unbarred by own pawns, reaches the fourth rank at each end."""
        ends = []
        for at in (self.start, self.target):
            board = chess.BaseBoard(None)
            board.set_piece_map({pawn: chess.Piece(chess.PAWN, True) for pawn in self.pawns(True)})
            board.set_piece_at(at, chess.Piece(kind, True))
            ends.append(any(square_rank(seen) >= 3 for seen in board.attacks(at)))
        return ends


def _next_files(at):
    return (square_file(at) - 1, square_file(at) + 1)


def _is_passed(board, at):
    color = board.color_at(at)
    return not any(
        abs(square_file(pawn) - square_file(at)) <= 1
        and (square_rank(pawn) - square_rank(at)) * (color - 0.5) > 0
        for pawn in board.pieces(chess.PAWN, not color)
    )


def _room(board):
    """The squares on which the black king can stand, by legal moves that take nothing."""
    board, seen = board.copy(), set()
    start = board.king(False)
    board.remove_piece_at(start)
    waiting = [start]
    while waiting:
        origin = waiting.pop()
        for at in set(chess.SQUARES) - seen:
            if square_distance(origin, at) == 1 and not board.piece_at(at) and not board.attackers(True, at):
                seen.add(at)
                waiting.append(at)
    return len(seen)


def _free_squares(board, piece):
    pawns = board.pieces(chess.PAWN, False)
    return sum(
        not board.color_at(at) and not board.attackers(False, at) & pawns for at in board.attacks(piece)
    )


def _hit_beside_king(board):
    return sum(board.is_attacked_by(False, at) for at in board.attacks(board.king(True)))


def _on_file(*squares):
    return len(set(map(square_file, squares))) == 1


# MAN is a man with its square, SQ a square, and SQS a list of them. Each comes to its check as squares.
CLAIMS = {
    r"The \w+ stands safely on SQ, where it covers (\d+) squares?": lambda r, at, n: (
        (at, n) == (r.target, r.scope()[1])
    ),
    r"It takes the attacked \w+ to safety": lambda r: (
        r.before.is_attacked_by(False, r.start) and not can_win(r.after, r.target)
    ),
    r"The knight takes a post in \w+'s half, where MAN guards it": lambda r, pawn: (
        square_rank(r.target) >= 4 and r.target in r.after.attacks(pawn)
    ),
    r"It helps to guard MAN": lambda r, at: at in r.hits and r.after.color_at(at),
    r"It gains space (in the centre|on the queenside|on the kingside)": lambda r, where: (
        square_rank(r.target) >= 3 and where.split()[-1][0] == "qqqcckkk"[square_file(r.target)]
    ),
    r"It holds back \w+'s break SQ": lambda r, at: at in r.hits and r.loses_pawn_on(at),
    r"SQ is an outpost: MAN guards it, and no pawn can advance to attack it": lambda r, at, pawn: (
        at == r.target and r.is_outpost(at) and at in r.after.attacks(pawn)
    ),
    r"No pawn can advance to drive the knight from SQ": lambda r, at: at == r.target and r.is_hole(at),
    r"It blockades the (\w+) pawn on SQ": lambda r, sort, at: at == r.target + 8 and r.is_sort(sort, at),
    r"It attacks the (\w+) pawn on SQ": lambda r, sort, at: at in r.hits and r.is_sort(sort, at),
    r"It presses on MAN, which no pawn guards": lambda r, at: at in r.hits and not r.pawn_guards(at, False),
    r"It doubles with MAN on the (\S+) (.)-file": lambda r, at, *file: (
        at in r.hits and _on_file(at, r.target) and r.is_file(*file)
    ),
    r"The \w+ (?:takes|contests) the (\S+) (.)-file": Route.is_file,
    r"The rook reaches (?:the|its) seventh rank": lambda r: (
        square_rank(r.target) == 6 != square_rank(r.start)
    ),
    r"The rook stands behind (its own|the enemy's) passed pawn on SQ": lambda r, whose, at: (
        _is_passed(r.after, at)
        and at in r.hits
        and _on_file(at, r.target)
        and (at > r.target) == r.after.color_at(at) == (whose == "its own")
    ),
    r"The (.)-file may open, as MAN can be exchanged": lambda r, _, at: (
        _on_file(at, r.target) and r.pawn_guards(at, False)
    ),
    r"The rook backs the advance of MAN": lambda r, at: (
        _on_file(at, r.target) and at > r.target and not r.after.piece_at(at + 8)
    ),
    r"The rook stands behind MAN, in the centre": lambda r, at: (
        _on_file(at, r.target) and at > r.target and at in CENTRE
    ),
    r"The rook is on the same file as MAN": lambda r, at: _on_file(at, r.target),
    r"The rook (?:cuts the king|keeps the king cut) off along (?:the (.)-file|rank .)": lambda r, file: (
        sum(_on_file(at, r.target) == bool(file) for at in r.hits) == 7
    ),
    r"The bishop takes the long diagonal SQ–SQ": lambda r, *ends: r.target in chess.SquareSet.ray(*ends),
    r"It pins MAN to MAN": Route.pins,
    r"It mates MAN": lambda r, _: r.after.is_checkmate(),
    r"It (?:attacks|checks) MAN": lambda r, at: at in r.hits and not r.after.color_at(at),
    r"It offers an exchange for MAN": lambda r, at: at in r.hits and r.target in r.after.attacks(at),
    r"It aims at SQS, beside MAN": lambda r, zone, king: zone <= r.hits & set(r.after.attacks(king)),
    r"The \w+ comes nearer to MAN": lambda r, king: (
        r.nears([king], chess.square_manhattan_distance) or r.nears([king])
    ),
    r"It guards MAN, which is under attack": lambda r, at: (
        at in r.hits and r.after.color_at(at) and r.after.is_attacked_by(False, at)
    ),
    r"It covers SQS, beside its own king": lambda r, zone: (
        zone <= r.hits & set(r.after.attacks(r.king(True)))
    ),
    r"It (?:watches|covers) SQ, in front of the passed pawn on SQ": lambda r, stop, at: (
        stop in r.hits and _is_passed(r.after, at) and stop - at == (8 if r.after.color_at(at) else -8)
    ),
    r"It develops the \w+": lambda r: square_rank(r.start) == 0 != square_rank(r.target),
    r"The \w+ is cramped on SQ, with (\d+) squares?; on SQ it has (\d+)": lambda r, start, was, target, now: (
        [was, now, start, target] == [*r.scope(), r.start, r.target]
    ),
    r"The \w+ gains scope: (\d+) squares instead of (\d+)": lambda r, now, was: [was, now] == r.scope(),
    r"The \w+ stands in the centre": lambda r: r.target in CENTRE,
    r"It bears on SQS in the centre": lambda r, squares: squares <= r.hits & CENTRE,
    r"From SQ it eyes the outpost on SQ": lambda r, _, at: at in r.hits and r.is_outpost(at),
    r"From SQ it eyes SQS, where a pawn would guard it": lambda r, _, posts: (
        posts <= r.hits and all(map(r.pawn_guards, posts))
    ),
    r"From SQ it can go on by SQS to the outpost on SQ": lambda r, _, ways, at: (
        r.goes_on(ways, at) and r.is_outpost(at)
    ),
    r"From SQ it can go on by SQS to SQ, which MAN guards": lambda r, _, ways, at, pawn: (
        r.goes_on(ways, at) and at in r.after.attacks(pawn) and not r.pawn_guards(at, False)
    ),
    r"The rook builds a bridge: on rank . it can shield its king from checks": lambda r: (
        square_rank(r.target) == 3 and r.king(True) - 8 in r.pawns(True) and r.king(True) >= chess.A8
    ),
    r"It cannot be caught: MAN guards every square on its way": lambda r, king: (
        king == r.king(True) and all(square_distance(king, at) == 1 for at in range(r.start + 8, 64, 8))
    ),
    r"This is a minority attack: (.) pawns against (.), beside the half-open (.)-file": Route.is_minority,
    r"It blocks the check from MAN": lambda r, at: (
        at in r.before.checkers()
        and r.target in r.after.attacks(at)
        and r.king(True) not in r.after.attacks(at)
    ),
    r"The king gets out of the check from MAN": lambda r, at: (
        at in r.before.checkers() and not r.after.is_attacked_by(False, r.target)
    ),
    r"It shuts in MAN, which can reach (\d+) squares? instead of (\d+)": lambda r, _, now, was: (
        [int(was), int(now)] == [_room(r.before), _room(r.after)]
    ),
    r"It lines up with MAN, on a diagonal towards the king": lambda r, at: (
        at in r.hits and r.target in r.after.attacks(at)
    ),
    r"It connects the rooks": lambda r: any(
        r.after.attacks(at) & r.after.rooks & r.after.occupied_co[True]
        for at in r.after.pieces(chess.ROOK, True)
    ),
    r"It frees MAN to advance": lambda r, at: at + 8 == r.start and not r.after.piece_at(r.start),
    r"It opens a diagonal for MAN": lambda r, at: r.after.attacks(at) - r.before.attacks(at),
    r"The king stands in the path of the passed pawn on SQ": lambda r, at: (
        _on_file(at, r.target) and r.target < at and r.is_sort("passed", at)
    ),
    r"The king is inside the square of the pawn on SQ": lambda r, at: (
        square_distance(r.target, square_file(at)) <= square_rank(at)
    ),
    r"The king takes the opposition": lambda r: r.king(False) == r.target + 16,
    r"The king escorts the passed pawn on SQ: it covers SQS": lambda r, at, path: (
        _is_passed(r.after, at) and path <= r.hits and _on_file(at, *path) and min(path) > at
    ),
    r"(?:With no queen to fear, the|The) king (?:reaches|heads for) the centre": lambda r: (
        r.nears(CENTRE) and not r.after.pieces(chess.QUEEN, False)
    ),
    r"The king closes in on MAN": lambda r, at: r.nears([at]),
    r"The king leaves an exposed (\w+)": lambda r, line: (
        r.clears_line(chess.ROOK if line == "file" else chess.BISHOP) == [True, False]
    ),
    r"The king steps off the back rank": lambda r: square_rank(r.start) == 0 != square_rank(r.target),
    r"The king leaves the centre files": lambda r: (
        square_file(r.start) in (3, 4) and square_file(r.target) not in (3, 4)
    ),
    r"The passed pawn (queens on|advances to) SQ": lambda r, verb, at: (
        at == r.target and _is_passed(r.before, r.start) and (verb == "queens on") == (at >= chess.A8)
    ),
    r"It loses a plain race: MAN queens first": lambda r, at: (
        min(square_rank(at), 5) < min(7 - square_rank(r.start), 5)
    ),
    r"It cannot be caught: MAN is outside its square": lambda r, _: (
        r.outruns() and not r.before.occupied_co[False] & ~r.before.pawns & ~r.before.kings
    ),
    r"It needs support: MAN is inside its square, and can catch it": lambda r, _: not r.outruns(),
    r"It outruns MAN, so a piece has to stop it": lambda r, _: r.outruns(),
    r"This pawn break challenges MAN": lambda r, at: at in r.hits,
    r"It makes a passed pawn": lambda r: _is_passed(r.after, r.target) and not _is_passed(r.before, r.start),
    r"It (?:prepares|supports) the break SQ, against MAN": lambda r, step, at: (
        step in r.after.attacks(at) and r.can_push_to(step)
    ),
    r"It (?:starts|continues) a pawn storm against MAN": lambda r, king: (
        abs(square_file(king) - square_file(r.target)) <= 2 and square_rank(r.target) >= 3
    ),
    r"It (?:brings out|finds a way out for) the bad bishop, which the pawns on SQS shut in": (
        Route.is_bad_bishop
    ),
    r"It offers to exchange the bad bishop, which the pawns on SQS shut in, for MAN": lambda r, pawns, at: (
        r.is_bad_bishop(pawns) and at in r.hits
    ),
    r"It improves the worst piece: the \w+ has (\d) free squares? on SQ, and (\d+) on SQ": Route.is_worst,
    r"It backs up MAN, so a piece can retake on that outpost": lambda r, at: (
        at in r.hits and r.is_outpost(at)
    ),
    r"It prepares to double the rooks on the (.)-file": lambda r, name: any(
        chess.parse_square(f"{name}1") in r.hits & set(r.after.attacks(other))
        for other in r.after.pieces(chess.ROOK, True)
        if other != r.target
    ),
    r"The rook comes in front of its pawns, to join an attack on MAN": lambda r, king: (
        abs(square_file(king) - square_file(r.target)) <= 1
        and min(r.pawns(True, [square_file(r.target)])) < r.target
    ),
    r"It threatens mate: \w*?x?SQ(?:=.)?#": Route.mates_on,
    r"The king walks into the attack: from SQ it supports \w*?x?SQ#": lambda r, _, at: r.mates_on(at),
    r"The king walks to safety: of the squares beside it, the other side then hits (\d), not (\d)": (
        lambda r, now, was: [int(was), int(now)] == [_hit_beside_king(r.before), _hit_beside_king(r.after)]
    ),
    r"It keeps \w+'s pieces out of SQS": lambda r, squares: squares <= r.hits,
    r"It gives the king a way off the back rank, by SQ": lambda r, at: (
        at in r.after.attacks(r.king(True)) and not r.after.piece_at(at)
    ),
}

_SLOTS = {
    "MAN": r"(the \w+ on [a-h][1-8])",
    "SQS": r"((?:[a-h][1-8](?:, | and | or )?)+?)",
    "SQ": r"([a-h][1-8])",
}
_PATTERNS = {
    claim: (
        re.compile(rf"(?:{re.sub('MAN|SQS|SQ', lambda slot: _SLOTS[slot[0]], claim)})\."),
        re.findall(r"MAN|SQS|SQ|\((?!\?)", claim),
    )
    for claim in CLAIMS
}


def verified(sentence, before, after, start, target):
    """The claim that the sentence makes. It fails if that is false, or if the sentence is unknown."""
    flip = 0 if before.turn else 56
    route = Route(
        *(board.mirror() if flip else board for board in (before, after)), start ^ flip, target ^ flip
    )
    for claim, (pattern, slots) in _PATTERNS.items():
        if found := pattern.fullmatch(sentence):
            values = [
                _value(slot, text, after, flip) for slot, text in zip(slots, found.groups(), strict=True)
            ]
            assert CLAIMS[claim](route, *values), f"{sentence} {before.fen()} -> {after.fen()}"
            return claim
    raise AssertionError(f"no check for: {sentence}")


def _value(slot, text, board, flip):
    if slot == "(":
        return text
    squares = [chess.parse_square(name) for name in re.findall(r"[a-h][1-8]", text)]
    if slot == "MAN":
        assert chess.piece_name(board.piece_type_at(squares[0])) == text.split()[1]
    return {at ^ flip for at in squares} if slot == "SQS" else squares[0] ^ flip
