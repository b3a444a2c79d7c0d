"""A whole game for python-chess, with its headers, comments and variations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import chess
import chess.pgn

from chessroute.model.errors import InputError, LimitError
from chessroute.model.limits import MAX_GAME_WORDS
from chessroute.notices import notify
from chessroute.reading.game_text import GameText
from chessroute.reading.moves.main_line import MainLine, MisreadError, Reader, first_position, move_name
from chessroute.reading.moves.tokens import GLYPHS, Token, standard_result


@dataclass
class _Branch:
    """The main line or a variation, as far as it has been read."""

    node: chess.pgn.GameNode
    board: chess.Board
    started: bool = False
    waiting: list[str] = field(default_factory=list)
    """Comments that come before a variation's first move."""
    waiting_glyphs: set[int] = field(default_factory=set)


def game_tree(record: GameText, line: MainLine, name: str) -> chess.pgn.Game:
    game = chess.pgn.Game()
    start = line.board.root()
    _copy_headers(record, start, game)
    branches = [_Branch(game, start, started=True)]
    tokens = iter(line.tokens)
    for token in tokens:
        branch = branches[-1]
        if token.kind == "open" and branch.node.parent and branch.started:
            board = branch.board.copy(stack=1)
            board.pop()
            branches.append(_Branch(branch.node.parent, board))
        elif token.kind == "open":
            _comment(branch, f"({_rest_of_variation(tokens)})")
        elif token.kind == "close":
            _close(branches)
        elif token.kind == "result" and len(branches) == 1:
            if game.headers["Result"] == "*":
                _set_result(game, token.text)
        else:
            try:
                _add(branch, token, line.reader)
            except MisreadError as error:  # Only in a variation: the main line has been read before.
                notify(f"{name}: the rest of a variation is kept as a comment: {error}")
                _comment(branch, f"{token.text} {_rest_of_variation(tokens)}")
                _close(branches)
    return game


def copied_game(original: chess.pgn.Game) -> chess.pgn.Game:
    """A copy of a caller's game, whose first position and moves are checked as those of a file are."""
    if original.errors:
        raise InputError(f"python-chess could not read all of this game: {original.errors[0]}")
    record, game = GameText(1, tagged=True, headers=dict(original.headers)), chess.pgn.Game()
    start = first_position(record)
    _copy_headers(record, start, game)
    waiting: list[tuple[chess.pgn.GameNode, chess.pgn.GameNode, chess.Board]] = [(original, game, start)]
    for _ in range(MAX_GAME_WORDS):
        node, copy, board = waiting.pop()
        copy.comments, copy.nags = list(node.comments), set(node.nags)
        for child in node.variations:
            if not board.is_legal(child.move) and (child.move or board.is_check()):
                raise InputError(f"at move {move_name(board)} of this game, {child.move} is illegal")
            branch, after = copy.add_variation(child.move), board.copy(stack=False)
            branch.starting_comments = list(child.starting_comments)
            branch.starting_nags = set(child.starting_nags)
            after.push(child.move)
            waiting.append((child, branch, after))
        if not waiting:
            return game
    raise LimitError(f"this game is past the limit of {MAX_GAME_WORDS:,} moves")


def _copy_headers(record: GameText, start: chess.Board, game: chess.pgn.Game) -> None:
    """The headers as written, but for those that python-chess would take to mean another first position."""
    for tag, value in record.headers.items():
        if name := re.sub(r"[^A-Za-z0-9_+#=:-]", "", tag).lstrip("_+#=:-"):
            game.headers[name] = " ".join(value.splitlines())
    _set_result(game, game.headers["Result"])
    try:
        understood = game.board()
    except ValueError:
        understood = None
    if not understood or (understood.fen(), understood.chess960) != (start.fen(), start.chess960):
        game.setup(start)
    elif "FEN" in game.headers:
        game.headers.setdefault("SetUp", "1")


def _add(branch: _Branch, token: Token, reader: Reader) -> None:
    if token.kind in ("move", "junk"):
        move = reader.move(branch.board, token)
        branch.board.push(move)
        branch.node = node = branch.node.add_variation(move)
        node.starting_comments, node.starting_nags = branch.waiting, branch.waiting_glyphs
        branch.started, branch.waiting, branch.waiting_glyphs = True, [], set()
    elif token.kind == "glyph":
        glyphs = branch.node.nags if branch.started else branch.waiting_glyphs
        glyphs.add(GLYPHS.get(token.text) or int(token.text[1:]))
    elif token.kind != "number":
        _comment(branch, _bare(token))


def _bare(token: Token) -> str:
    """A comment without the signs that set it off. One that a semicolon starts may hold braces."""
    return (
        token.text[1:] if token.text[0] == ";" else token.text.removeprefix("{").removesuffix("}")
    ).strip()


def _comment(branch: _Branch, text: str) -> None:
    if text := text.strip():
        (branch.node.comments if branch.started else branch.waiting).append(text)


def _close(branches: list[_Branch]) -> None:
    for text in branches.pop().waiting:
        _comment(branches[-1], text)


def _rest_of_variation(tokens: Iterator[Token]) -> str:
    words, depth = [], 1
    for token in tokens:
        depth += (token.kind == "open") - (token.kind == "close")
        if not depth:
            break
        words.append(_bare(token))
    return " ".join(words)


def _set_result(game: chess.pgn.Game, written: str) -> None:
    """Set the result to one of PGN's four. An arbiter's other scores are kept in a tag of their own."""
    game.headers["Result"] = result = standard_result(written)
    if result == "*" and written.strip("*? "):
        game.headers["WrittenResult"] = written
