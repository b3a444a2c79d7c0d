"""A game's words before any is played: its result, its numbering, and which are the main line's."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

import chess

from chessroute.model.errors import InputError, LimitError, quoted
from chessroute.model.limits import MAX_GAME_WORDS
from chessroute.notices import notify
from chessroute.reading.game_text import GameText
from chessroute.reading.moves.tokens import Token, is_full_move, marks_black, move_number_of, tokens_in


def tokens_of(record: GameText) -> list[Token]:
    tokens = list(islice(tokens_in("".join(record.pieces)), MAX_GAME_WORDS + 1))
    if len(tokens) > MAX_GAME_WORDS:
        raise LimitError(f"it is past the limit of {MAX_GAME_WORDS:,} moves, numbers and comments")
    words = [index for index, token in enumerate(tokens) if token.kind not in ("comment", "glyph", "symbol")]
    if words and _is_result(record, [tokens[index] for index in words]):
        tokens[words[-1]] = Token("result", tokens[words[-1]].text)
    return tokens


def _is_result(record: GameText, words: Sequence[Token]) -> bool:
    """Whether the last word is a result that reads as something else, as a double forfeit's `0-0` does."""
    last = re.sub("[–—−]", "-", words[-1].text)
    if last == re.sub("[–—−]", "-", record.headers.get("Result", "")):
        return True
    if last != "0-0":
        return False
    # After a number and two moves, White's castling would have had a number of its own.
    line = list(outside_variations(words))
    numbers = [index for index, word in enumerate(line) if word.kind == "number"]
    return bool(numbers) and len(line) - numbers[-1] == (3 if marks_black(line[numbers[-1]]) else 4)


def outside_variations(tokens: Sequence[Token]) -> Iterator[Token]:
    """The main line's numbers and moves, with any junk among them."""
    depth = 0
    last_word, hidden_moves = "the start", None
    for token in tokens:
        depth += (token.kind == "open") - (token.kind == "close")
        if depth < 0:
            raise InputError(f"the bracket after {last_word} closes no variation")
        if depth == 0 and token.kind in ("number", "move", "junk"):
            last_word, hidden_moves = quoted(token.text), None
            yield token
        elif depth == 0 and token.text[0] == ";" and _holds_only_moves(token.text):
            hidden_moves = token.text
    if depth:
        raise InputError(f"the variation after {last_word} is never closed")
    if hidden_moves:
        raise InputError(
            f"{quoted(hidden_moves, 30)} may be moves, but in PGN a semicolon starts a comment;"
            " part moves with spaces, or put the comment in braces"
        )


def _holds_only_moves(comment: str) -> bool:
    words = list(tokens_in(comment[:1000].replace(";", " ")))
    return any(map(is_full_move, words)) and all(word.kind != "junk" for word in words[:100])


def numbered_from_one(tokens: list[Token], start: chess.Board, name: str) -> list[Token]:
    """The tokens, renumbered if they count from 0, as some programs do after a FEN. There is no move 0."""
    first = next((token for token in tokens if token.kind == "number"), None)
    if first is None or move_number_of(first) != 0:
        return tokens
    shift = start.fullmove_number
    notify(f"{name} numbers its moves from 0, and they are counted from {shift}")
    return [
        Token("number", re.sub(r"\d+", lambda digits: str(int(digits[0]) + shift), token.text))
        if token.kind == "number"
        else token
        for token in tokens
    ]


def with_the_rest_as_comment(tokens: list[Token], first: Token) -> list[Token]:
    cut = index_of(first, tokens)
    result = [token for token in tokens[-1:] if token.kind == "result"]
    rest = " ".join(token.text.strip("{}") for token in tokens[cut : len(tokens) - len(result)])
    return [*tokens[:cut], Token("comment", f"{{{rest}}}"), *result]


def index_of(word: Token, words: Sequence[Token]) -> int:
    return next(index for index, each in enumerate(words) if each is word)
