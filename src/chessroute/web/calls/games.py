"""The Adviser view's games: reading one, and the positions along it."""

import re
from collections.abc import Sequence

import chess
import chess.pgn

from chessroute.api.reading import Pasted, game_from, games_in
from chessroute.api.serialize import to_json
from chessroute.explain.notes import game_over
from chessroute.files.tables import Record
from chessroute.model.errors import ChessrouteError, InputError, LimitError, quoted
from chessroute.model.limits import MAX_SHOWN_PLIES
from chessroute.model.messages import Message
from chessroute.model.step import color_name
from chessroute.notices import listening
from chessroute.positions.board import square_at
from chessroute.positions.manoeuvre import PositionStep
from chessroute.progress import report
from chessroute.reading.formats.fen import parse_fen
from chessroute.reading.formats.tags import tags_text
from chessroute.reading.position import players_in
from chessroute.render.pgn.export import pgn_text
from chessroute.web.calls.controls import controls_in, for_the_page, notices_json
from chessroute.web.calls.fields import Fields

_KEPT_TAGS = ("Event", "Date", "White", "Black", "Result", "Variant", "SetUp", "FEN")
# By their numbers in the PGN standard. The first few judge the move, and the rest the position.
_SIGNS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: " □", 10: " =", 13: " ∞"}
_SIGNS |= {14: " +=", 15: " =+", 16: " ±", 17: " ∓", 18: " +−", 19: " −+"}


def read_game(fields: Fields) -> Record:
    """One game of a file, and the titles of all. A bad one has a `fault`, and hides no other.

    `pgn` is the whole game, with the tags and variations that the page does not show.
    """
    source = Pasted(fields.file)
    encoding, language = (fields.text(key) or None for key in ("encoding", "language"))
    titles: list[str] = []
    with listening(lambda notice: None):  # They come again as the chosen game is read.
        for each in games_in(source, language=language, encoding=encoding):
            report("reading games", len(titles))
            titles.append(_title(each.headers))
    notices: list[Message] = []
    try:
        with listening(notices.append):
            game = game_from(source, number=fields.number("number"), language=language, encoding=encoding)
        return _game_json(game) | {"pgn": pgn_text(game), "titles": titles} | notices_json(notices)
    except ChessrouteError as error:
        if len(titles) == 1:
            raise
        fault = for_the_page(error.message)
        return {"titles": titles, "fault": fault, "controls": controls_in(error.message)}


def play_line(fields: Fields) -> Record:
    """The positions after each of some moves."""
    end = board_after(fields)
    return {"frames": frames_of(end.root(), end.move_stack)[1:]}


def board_after(fields: Fields) -> chess.Board:
    """The position that `moves`, in UCI, lead to from `fen`."""
    return after_moves(parse_fen(fields.text("fen"), chess960=fields.flag("chess960")), fields.text("moves"))


def after_moves(start: chess.Board, moves: str) -> chess.Board:
    board = start.copy(stack=False)
    for word in moves.split():
        try:
            move = board.parse_uci(word)
        except ValueError:
            move = None
        if move is None or (not move and board.is_check()):
            raise InputError(f"{quoted(word)} is not a legal move in {board.fen()}")
        board.push(move)
    return board


def game_along(fields: Fields) -> chess.pgn.Game:
    """The game in `pgn`, with `moves` as its main line. What they depart from becomes a variation."""
    end = board_after(fields)
    if not fields.text("pgn"):
        return chess.pgn.Game.from_board(end)
    game = game_from(Pasted(fields.text("pgn")))
    if game.board() != end.root():
        raise InputError("the moves are not from the start of that game")
    if list(game.mainline_moves()) == end.move_stack:
        return game
    node: chess.pgn.GameNode = game
    for move in end.move_stack:
        node = node.variation(move) if node.has_variation(move) else node.add_variation(move)
        assert node.parent
        node.parent.promote_to_main(move)
    node.variations.clear()
    game.headers["Result"] = end.result()
    return game


def variation_frames(start: chess.Board, steps: Sequence[PositionStep]) -> list[Record]:
    """The position after each step of both sides, with that step's own keys."""
    frames = frames_of(start, [chess.Move.from_uci(step.uci) for step in steps])
    return [frame | to_json(step) for frame, step in zip(frames[1:], steps, strict=True)]


def _title(headers: dict[str, str]) -> str:
    parts = [players_in(headers), _event(headers), headers.get("Result", "").strip("*")]
    return ", ".join(filter(None, parts)) or headers.get("FEN", "") or "moves"


def _event(headers: dict[str, str]) -> str:
    parts = (headers.get("Event", "")[:80], headers.get("Date", "")[:4])
    return " ".join(part for part in parts if part.strip("?"))


def _game_json(game: chess.pgn.Game) -> Record:
    start, nodes = game.board(), list(game.mainline())
    frames = frames_of(start, [node.move for node in nodes])
    for frame, node in zip(frames, [game, *nodes], strict=True):
        # Clock times and other commands for programs are not for reading.
        frame["comment"] = " ".join(re.sub(r"\[%[^\]]*\]", "", " ".join(node.comments)).split())
    for frame, node in zip(frames[1:], nodes, strict=True):
        frame["glyphs"] = sorted(node.nags & _SIGNS.keys())
        frame["signs"] = "".join(_SIGNS[glyph] for glyph in frame["glyphs"])
    headers = {tag: game.headers[tag] for tag in _KEPT_TAGS if game.headers.get(tag, "?").strip("?.*")}
    return {
        "text": _main_line_text(headers, frames),
        "chess960": start.chess960,
        "white": headers.get("White", ""),
        "black": headers.get("Black", ""),
        "event": _event(headers),
        "result": headers.get("Result", ""),
        "frames": frames,
    }


def _main_line_text(headers: dict[str, str], frames: list[Record]) -> str:
    """All that the page shows of a game, as short text for its address."""
    if len(frames) == 1 and not frames[0]["comment"] and headers.keys() <= {"SetUp", "FEN"}:
        return str(frames[0]["fen"])
    words = []
    for frame in frames:
        words += [frame["san"], *(f"${glyph}" for glyph in frame["glyphs"])] if "san" in frame else []
        words += [f"{{{frame['comment'].replace('}', ')')}}}"] if frame["comment"] else []
    return f"{tags_text(headers)}\n{' '.join(words)} {headers.get('Result', '*')}".strip()


def frames_of(start: chess.Board, moves: Sequence[chess.Move]) -> list[Record]:
    """The position as the page draws it, at the start and after each move."""
    if len(moves) > MAX_SHOWN_PLIES:
        raise LimitError(f"the game is past the page's limit of {MAX_SHOWN_PLIES // 2:,} moves")
    board = start.copy(stack=False)
    frames = [frame_of(board)]
    for move in moves:
        played = {
            "san": board.san(move),
            "uci": board.uci(move),
            "number": board.fullmove_number,
            "side": color_name(board.turn),
        }
        board.push(move)
        frames.append(frame_of(board) | played)
    return frames


def frame_of(board: chess.Board) -> Record:
    """`squares` has a letter or a dot for each square, rank by rank from a1."""
    king = board.king(board.turn) if board.is_check() else None
    return {
        "fen": board.fen(),
        "squares": "".join(str(board.piece_at(square) or ".") for square in chess.SQUARES),
        "turn": color_name(board.turn),
        "check": None if king is None else square_at(king),
        "legal": [board.uci(move) for move in board.legal_moves],
        "castlings": _castlings(board),
        "ending": (over := game_over(board)) and over.text if board.is_valid() else None,
    }


def _castlings(board: chess.Board) -> dict[str, str]:
    """Each castling in UCI, by how it is asked for: the king onto his rook, or to his square if not near."""
    gestures = {}
    for move in board.generate_castling_moves():
        landing = chess.square(
            6 if board.is_kingside_castling(move) else 2, chess.square_rank(move.from_square)
        )
        gestures[board.uci(move, chess960=True)] = board.uci(move)
        if chess.square_distance(move.from_square, landing) > 1:
            gestures[chess.Move(move.from_square, landing).uci()] = board.uci(move)
    return gestures
