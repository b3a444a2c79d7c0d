"""Reading a plan as people write it: `Nd2-f1-g3`, `g3, Bf1–g2`, `Nbd2 Nf1 Ng3`, `d2f1 f1g3`."""

import re
from collections.abc import Iterator, Sequence

import chess

from chessroute.analysis.routes import Candidate
from chessroute.model.errors import InputError, LimitError, quoted
from chessroute.model.limits import MAX_PLAN_MOVES
from chessroute.positions.board import man_on, position_after, side_name, with_turn
from chessroute.reading.moves.notation import (
    ENGLISH,
    LANGUAGES,
    MOVE_PATTERN,
    Language,
    WrittenMove,
    legal_readings,
    written_move,
)

_DASH = r"[-‐‑–—−]"
_TIDYING = (
    (rf"(?i)\b[O0]{_DASH}[O0]{_DASH}[O0]\b", "OOO"),
    (rf"(?i)\b[O0]{_DASH}[O0]\b", "OO"),
    (r"(?<!\w)\d+\.+|\.+|…|;|&|\b(?:and|then)\b", ","),
    (r"[+#!?]", ""),
    (rf"\s*(?:{_DASH}*>|{_DASH}+|→|\bto\b)\s*", "-"),
    (r"(?<=[a-hA-H][1-8])[x×:]?(?=[a-hA-H][1-8])", "-"),
)
_LINKED_WORD = re.compile(r"([-,\s]*)([^-,\s]+)")
_MOVE = re.compile(MOVE_PATTERN, re.VERBOSE)


def read_plan(board: chess.Board, text: str, language: Language | None) -> Candidate:
    """The moves of the side to move that the text names. The plan is that of the man that moves last."""
    reader = _Reader(board, language)
    for link, word in _words(text):
        if not _MOVE.fullmatch(word) or written_move(word).body == "--":
            raise InputError(f"{quoted(word)} in the plan is not a move or a square; write it like Nd2-f1-g3")
        reader.read(link, word)
        if len(reader.moves) > MAX_PLAN_MOVES:
            raise LimitError(f"a plan may have {MAX_PLAN_MOVES} moves at most")
    if reader.unmoved is not None:
        raise InputError(f"the plan does not say where {man_on(reader.board, reader.unmoved)} goes")
    if not reader.moves:
        raise InputError("the plan has no moves; write it like Nd2-f1-g3")
    return Candidate(_home_of_last_mover(board, reader.moves), tuple(reader.moves))


def _words(text: str) -> Iterator[tuple[str, str]]:
    """Each word, after what joins it to the one before: a dash, a comma or a space."""
    for pattern, replacement in _TIDYING:
        text = re.sub(pattern, replacement, text)
    for link, word in _LINKED_WORD.findall(text):
        yield "," if "," in link else "-" if "-" in link else " ", word


class _Reader:
    """Follows the words on a board at which the other side never moves."""

    def __init__(self, board: chess.Board, language: Language | None) -> None:
        self.board, self._language = board, language
        self.moves: list[chess.Move] = []
        self.unmoved: chess.Square | None = None
        """A man that has been named by its square, and has not moved since."""
        self._traveller: chess.Square | None = None
        self._is_walking = False
        """Whether the last word was a stop of a route, so that a bare square after a space is the next."""

    def read(self, link: str, word: str) -> None:
        written = written_move(word)
        square = (
            chess.SQUARE_NAMES.index(written.body[-2:]) if written.body[-2:] in chess.SQUARE_NAMES else None
        )
        letter = written.lead or written.body[:-2]
        is_own = square is not None and self.board.color_at(square) == self.board.turn
        if square is not None and is_own and link != "-" and self.unmoved is None:
            if not self._is_called(square, letter):
                raise InputError(f"the plan has {word}, but {man_on(self.board, square)} stands there")
            self._traveller, self.unmoved, self._is_walking = square, square, True
            return
        traveller, onward = self._traveller, []
        if traveller is not None and square is not None and self._is_called(traveller, letter):
            onward = self._steps_to(traveller, square, written)
            is_pawn = self.board.piece_type_at(traveller) == chess.PAWN
            must_go_on = link == "-" or (link == " " and self._is_walking and not letter)
            if self.unmoved is not None or (must_go_on and (onward or not is_pawn)):
                if not onward:
                    name = chess.square_name(square)
                    raise InputError(f"in the plan, {man_on(self.board, traveller)} cannot go to {name}")
                self._play(onward[0], is_walking=True)
                return
        if self.unmoved is not None:
            raise InputError(f"the plan does not say where {man_on(self.board, self.unmoved)} goes")
        readings = self._readings(written)
        if onward and (not readings or onward[0] in readings):
            self._play(onward[0], is_walking=not readings)
        elif len(readings) == 1:
            self._play(readings[0], is_walking=False)
        elif readings:
            raise InputError(
                f"{word} in the plan could be {' or '.join(sorted(map(self.board.san, readings)))}"
            )
        else:
            side = side_name(self.board.turn)
            raise InputError(f"{word} in the plan is no legal move for {side}; give only {side}'s moves")

    def _play(self, move: chess.Move, *, is_walking: bool) -> None:
        if self.board.piece_type_at(move.to_square) == chess.KING:
            raise InputError("the plan takes the king, which would have left the check")
        self.moves.append(move)
        self.board = with_turn(position_after(self.board, [move]), self.board.turn)
        self._traveller, self.unmoved, self._is_walking = move.to_square, None, is_walking
        if self.board.color_at(move.to_square) is None:  # Castling, in Chess960.
            self._traveller = None

    def _is_called(self, square: chess.Square, letter: str) -> bool:
        """Whether the man goes by this letter or figurine, in any language. No letter fits every man."""
        kind = self.board.piece_type_at(square) or 0
        symbol = chess.piece_symbol(kind).upper()
        names = {own for each in LANGUAGES for own, english in each.letters.items() if english == symbol}
        names |= {symbol, *(chess.Piece(kind, color).unicode_symbol() for color in chess.COLORS)}
        meant = (self._language or ENGLISH).letters.get(letter.capitalize())
        return not letter or (meant == symbol if meant else letter.capitalize() in names)

    def _steps_to(self, origin: chess.Square, target: chess.Square, written: WrittenMove) -> list[chess.Move]:
        """A pawn that reaches the last rank becomes a queen, unless the word says otherwise."""
        moves = [move for move in self.board.generate_legal_moves(1 << origin) if move.to_square == target]
        if len(moves) > 1 and written.promotion:
            spelt = written._replace(lead="", body=moves[0].uci()[:4], takes=False)
            return self._readings(spelt)
        return [move for move in moves if move.promotion in (None, chess.QUEEN)]

    def _readings(self, written: WrittenMove) -> list[chess.Move]:
        """In the language that was named, or else in English, or else in any."""
        for languages in ([self._language or ENGLISH], LANGUAGES):
            for any_case in (False, True):
                found = (legal_readings(self.board, written, each, any_case=any_case) for each in languages)
                if moves := list(dict.fromkeys(move for each in found for move in each)):
                    return moves
            if written.lead.upper() in languages[0].letters:
                break
        return []


def _home_of_last_mover(board: chess.Board, moves: Sequence[chess.Move]) -> chess.Square:
    color, homes = board.turn, {square: square for square in chess.SQUARES}
    for move in moves[:-1]:
        after = position_after(board, [move])
        for kind in (chess.KING, chess.ROOK) if board.is_castling(move) else ():
            was, now = board.pieces_mask(kind, color), after.pieces_mask(kind, color)
            if was != now:
                homes[chess.lsb(now & ~was)] = chess.lsb(was & ~now)
        if not board.is_castling(move):
            homes[move.to_square] = homes[move.from_square]
        board = with_turn(after, color)
    return homes[moves[-1].from_square]
