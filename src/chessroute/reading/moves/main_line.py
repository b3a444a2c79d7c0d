"""From a game's text to its moves: every word is accounted for, or the game is refused."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import chess

from chessroute.model.errors import InputError, quoted
from chessroute.model.messages import Option, Remedy
from chessroute.model.words import word_list
from chessroute.notices import notify
from chessroute.reading.formats.fen import is_chess960, parse_fen
from chessroute.reading.game_text import GameText
from chessroute.reading.moves.movetext import (
    index_of,
    numbered_from_one,
    outside_variations,
    tokens_of,
    with_the_rest_as_comment,
)
from chessroute.reading.moves.notation import ENGLISH, LANGUAGES, Language, legal_readings, written_move
from chessroute.reading.moves.tokens import Token, marks_black, move_number_of


class MisreadError(InputError):
    """A word that cannot be played. `ply` says how far the reading got."""

    def __init__(self, board: chess.Board, problem: str) -> None:
        super().__init__(f"at move {move_name(board)}, {problem}")
        self.ply = board.ply()


class IllegalMoveError(MisreadError):
    """A move that is well written but against the rules. The moves before it are sound."""

    def __init__(self, board: chess.Board, problem: str, word: Token) -> None:
        super().__init__(board, problem)
        self.word, self.move_name = word, move_name(board)


@dataclass(frozen=True)
class Reader:
    """Reads the words of one game in one language."""

    language: Language
    any_case: bool
    """Whether the writer also begins pieces' moves with small letters."""

    def move(self, board: chess.Board, token: Token) -> chess.Move:
        if token.kind != "move":
            hint = "a drop, as in Crazyhouse" if "@" in token.text else "not a move; comments go in braces"
            raise MisreadError(board, f"{quoted(token.text)} is {hint}")
        written = written_move(token.text)
        moves = legal_readings(board, written, self.language, any_case=self.any_case)
        if len(moves) > 1:
            choices = " or ".join(sorted(map(board.san, moves)))
            raise MisreadError(board, f"{quoted(token.text)} is ambiguous: it may be {choices}")
        if not moves:
            tongue = "" if self.language is ENGLISH else f" in {self.language.name}"
            problem = f"{quoted(token.text)} is illegal{tongue}"
            if written.letters <= self.language.letters.keys() and not written.ignores_case:
                raise IllegalMoveError(board, problem, token)
            raise MisreadError(board, problem)
        return moves[0]


@dataclass(frozen=True)
class MainLine:
    board: chess.Board
    """The last position, with every move on its stack."""
    reader: Reader
    tokens: Sequence[Token]
    """All the game's words, those of its comments and variations too."""


def move_name(board: chess.Board) -> str:
    """The move that is to be played, as `--move` spells it."""
    return f"{board.fullmove_number}{'w' if board.turn else 'b'}"


def read_main_line(
    record: GameText,
    language: Language | None,
    name: str,
    *,
    is_enough: Callable[[int], bool] = lambda ply: False,
) -> MainLine:
    """Play the record's moves. `name` is what notices call the game; errors leave that to the caller.

    The line stops before an illegal move, if `is_enough` is content with the half-moves so far.
    """
    start = _at_the_puzzle(first_position(record), record.puzzle_move, name)
    tokens = numbered_from_one(tokens_of(record), start, name)
    words = list(outside_variations(tokens))
    if "FEN" in record.headers and words and words[0].kind == "number":
        start.fullmove_number = move_number_of(words[0]) or start.fullmove_number
    moves = [written_move(word.text) for word in words if word.kind == "move"]

    def read(words: Sequence[Token]) -> tuple[Reader, chess.Board]:
        letters = {letter for move in moves for letter in move.letters}
        if language is None and not letters <= ENGLISH.letters.keys():
            return _inferred(start, words, letters, name)
        reader = Reader(language or ENGLISH, any(move.ignores_case for move in moves))
        return reader, _played_or_explained(start, words, reader, suggest=language is None)

    try:
        reader, board = read(words)
    except IllegalMoveError as error:
        if error.ply == start.ply() or not is_enough(error.ply):
            raise
        words, tokens = words[: index_of(error.word, words)], with_the_rest_as_comment(tokens, error.word)
        reader, board = read(words)
        notify(f"{name}: {error}, so only the moves before it are read")
    _note_doubts(record, board, words, name)
    return MainLine(board, reader, tokens)


def _at_the_puzzle(board: chess.Board, uci: str | None, name: str) -> chess.Board:
    if uci is None:
        return board
    move = Reader(ENGLISH, any_case=False).move(board, Token("move", uci))
    notify(f"{name} is a lichess puzzle, so the first of its moves, {board.variation_san([move])}, is played")
    board.push(move)
    return board.copy(stack=False)


def first_position(record: GameText) -> chess.Board:
    chess960 = is_chess960(record.headers.get("Variant", ""))
    if record.fault:
        raise InputError(record.fault)
    if fen := record.headers.get("FEN", "").strip():
        return parse_fen(fen, chess960=chess960)
    if chess960 or record.headers.get("SetUp") == "1":
        raise InputError("it starts from a position of its own, but has no FEN tag")
    return chess.Board()


def _played(start: chess.Board, words: Sequence[Token], reader: Reader) -> chess.Board:
    board = start.copy()
    number = None
    for word in words:
        if word.kind == "number":
            number = word
            continue
        if number and word.kind == "move":
            _check_number(board, number, word)
        board.push(reader.move(board, word))
        number = None
    return board


def _check_number(board: chess.Board, number: Token, move: Token) -> None:
    """Refuse a move whose number is out of turn. Nothing else may show that a move is missing or repeated."""
    if move_number_of(number) not in (None, board.fullmove_number) or (marks_black(number) and board.turn):
        written = quoted(f"{number.text.strip()} {move.text}")
        raise MisreadError(board, f"{written} is out of turn: a move is missing, repeated or misnumbered")


def _played_or_explained(
    start: chess.Board, words: Sequence[Token], reader: Reader, *, suggest: bool
) -> chess.Board:
    """Play the words, or raise an error that with `suggest` names any language in which they read better.

    The language of a game whose letters are all English ones is never guessed.
    """
    try:
        return _played(start, words, reader)
    except MisreadError as error:
        boards, errors = _readings(start, words, LANGUAGES[1:] if suggest else ())
        fitting = list(boards) or [reader for reader, each in errors.items() if each.ply > error.ply + 1]
        if not fitting:
            raise
        hint = f"if its piece letters are {_either([each.language for each in fitting])}, say so with {{}}"
        raise InputError(error.message, Remedy(hint, Option("language"))) from None


def _readings(
    start: chess.Board, words: Sequence[Token], languages: Sequence[Language]
) -> tuple[dict[Reader, chess.Board], dict[Reader, MisreadError]]:
    boards, errors = {}, {}
    for language in languages:
        reader = Reader(language, any_case=False)
        try:
            boards[reader] = _played(start, words, reader)
        except MisreadError as error:
            errors[reader] = error
    return boards, errors


def _inferred(
    start: chess.Board, words: Sequence[Token], letters: set[str], name: str
) -> tuple[Reader, chess.Board]:
    """The reading of a game that has a letter that English lacks, if all legal readings agree."""
    likely = [language for language in LANGUAGES if letters <= language.letters.keys()]
    boards, errors = _readings(start, words, likely or LANGUAGES)
    if (
        not boards and likely and letters <= {*ENGLISH.letters, "P"}
    ):  # Dutch knights come before English pawns.
        boards, errors = _readings(start, words, [ENGLISH, *likely])
    if not boards:
        raise max(errors.values(), key=lambda error: error.ply)
    languages = _either([reader.language for reader in boards])
    if len({tuple(board.move_stack) for board in boards.values()}) > 1:
        raise InputError(
            f"its piece letters may be {languages}, and the readings differ",
            Remedy("say which with {}", Option("language")),
        )
    notify(f"{name}: the piece letters are read as {languages}")
    return next(iter(boards.items()))


def _either(languages: Sequence[Language]) -> str:
    return word_list((language.name for language in languages), "or")


def _note_doubts(record: GameText, board: chess.Board, words: Sequence[Token], name: str) -> None:
    """Tell of what is legal, but may not be what the writer meant."""
    if record.tagged and not board.move_stack and "FEN" not in record.headers:
        notify(f"{name} has no moves")
    elif not record.has_result and record.headers.get("Result") in ("1-0", "0-1", "1/2-1/2"):
        notify(f"{name} stops without its result, so it may be cut short")
    elif record.tagged and not record.has_result and words and words[-1].text == "0-0":
        notify(f"{name} ends in '0-0', which is read as castling, and not as its result")
    for doubt in record.doubts:
        notify(f"{name}: {doubt}")
    replay = board.root()
    for word, move in zip((word for word in words if word.kind == "move"), board.move_stack, strict=True):
        if written_move(word.text).takes and not replay.is_capture(move):
            notify(f"{name}: at move {move_name(replay)}, {quoted(word.text)} takes nothing")
        if not move:
            notify(f"{name}: at move {move_name(replay)}, {quoted(word.text)} is read as a pass")
        replay.push(move)
