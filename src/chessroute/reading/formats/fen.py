"""One position from a line of FEN or EPD, however it is wrapped; and whether a position is possible."""

import re
from typing import NamedTuple
from urllib.parse import unquote

import chess

from chessroute.model.errors import InputError, quoted
from chessroute.notices import notify

# Loose on purpose: a FEN with a slip in it must be refused, not passed over as prose.
_ROWS = re.compile(r"(?<![\w/.~])[\w~.]{1,20}+(?:[/\\][\w~.]{0,20}+){4,}+")
_ADDRESS = re.compile(
    r"[?&]fen=|lichess\.org/(?:analysis|editor)/(?:(?P<variant>[a-zA-Z]{5,20}(?:960)?)/(?=[^/]*(?:/[^/]*){7}))?"
)
# Each field may have a cell of its own in a table. Otherwise, the next cell's number is no counter.
_FIELDS = re.compile(
    r"""(?: (?:(?P<cells>"?[,;\t][\s"]*)|\s+)
            (?P<turn>(?i:[wb]\b|(?:white|black)(?:\ to\ (?:move|play)|\s*$)))
        (?: [\s,;"]+ (?P<castling>-|[KQA-Hkqa-h]{1,4})(?!\w)
        (?: [\s,;"]* (?P<passed>-|[a-h][1-8])(?!\w)
        (?: (?(cells)[\s,;"]+|\ +) (?P<clock>\d++|-\d+(?=\ \d))(?![\w+]|\.+\s*[^\s\d])
        (?: (?(cells)[\s,;"]+|\ +) (?P<number>\d++)(?!\w|\.+\s*[^\s\d]) )?)?)?)?)?""",
    re.VERBOSE | re.ASCII,
)
# An EPD operation's text, and a comment.
_REMARK = re.compile(r"""(?<![^\s;])(?:[A-Za-z]\w*\s+"+[^"]*"+|c\d\s[^;]*|(?:\#|//).*)|\{[^{}]*\}""")
_EPD_COUNTERS = {"hmvc": "0", "fmvn": "1"}
_MOST_COUNTER_DIGITS = 9
"""Engines keep these counts in 32 bits."""
_UNPLAYED = re.compile(r"\d\.{1,3} ?\w{1,4}[1-8]\b.*|\b(?:[a-h][1-8]){2}[qrbn]? (?:[a-h][1-8]){2}.*")
_DASHES = str.maketrans("–—−‑\xa0", "---- ")
_STANDARD = {"", "standard", "chess", "normal", "classical", "orthodox", "fromposition"}
_SHUFFLED = re.compile(r"(chess)?960|fischer?random(chess)?|freestyle(chess)?|frc|wildfr")
_FAULTS = {
    chess.Status.EMPTY_BOARD: "the board is empty",
    chess.Status.TOO_MANY_KINGS: "a side has more than one king",
    chess.Status.PAWNS_ON_BACKRANK: "a pawn stands on the first or last rank",
    chess.Status.OPPOSITE_CHECK: "the side that is not to move is in check",
}
# Mazes and teaching diagrams lack a king, and need not come from a game.
_FAULTS_WITH_KINGS = {
    chess.Status.TOO_MUCH_MATERIAL: "a side has more men than promotions could give it",
    chess.Status.IMPOSSIBLE_CHECK: "no move could have given this check",
}


class FoundFen(NamedTuple):
    fen: str
    """As many of the six fields as were written."""
    variant: str
    rest: str
    """What follows on the line."""


def find_fen(line: str) -> FoundFen | None:
    """What is meant as a FEN: bare, in a web address, or in a row of a table."""
    variant = ""
    address = _ADDRESS.search(line)
    if address and not find_fen(line[: address.start()]):
        variant = address["variant"] or ""
        line = re.sub(r"[_+]", " ", unquote(re.split(r"[?&#]", line[address.end() :], maxsplit=1)[0]))
    line = line.translate(_DASHES).replace("_", " ")
    rows = next((each for each in _ROWS.finditer(line) if _is_meant_as_board(each[0])), None)
    if rows is None:
        return None
    fields = _FIELDS.match(line, rows.end())
    assert fields is not None
    _, turn, *others = fields.groups()
    written = [rows[0].rstrip("."), turn and turn[0].lower(), *others]
    return FoundFen(" ".join(filter(None, written)), variant, line[fields.end() :])


def _is_meant_as_board(text: str) -> bool:
    """Whether the text is a FEN's rows. A path or a list of dates has slashes too, but few signs of FEN."""
    signs = text.replace("/", "")
    return 4 * sum(sign in "pnbrqkPNBRQK12345678" for sign in signs) > 3 * len(signs) or "/8/" in text


def is_chess960(variant: str) -> bool:
    """Whether the variant is Chess960 rather than standard chess. Any other is refused by name."""
    name = re.sub(r"[\W_]", "", variant.lower())
    if name not in _STANDARD and not _SHUFFLED.fullmatch(name):
        raise InputError(f"the variant is {quoted(variant)}; only standard chess and Chess960 can be read")
    return name not in _STANDARD


def parse_fen(text: str, *, chess960: bool = False) -> chess.Board:
    """A possible position. What else follows the fields, such as EPD's remarks, is checked and dropped."""
    found = find_fen(text)
    if found is None:
        raise InputError(f"{quoted(text)} is not a FEN")
    _check_rest(found)
    rows, *fields = found.fen.split()
    _check_rows(rows)
    if len(fields) > 1:
        fields[1] = "".join(sorted(set(fields[1])))
    if len(fields) == 3:
        fields += _epd_counters(found.rest)
    for count, what in zip(fields[3:], ("halfmove count", "move number"), strict=False):
        if count.startswith("-") or len(count) > _MOST_COUNTER_DIGITS:
            raise InputError(f"the FEN's {what} is {quoted(count, 20)}, which no game reaches")
    try:
        board = chess.Board(" ".join([rows, *fields]), chess960=chess960)
    except ValueError as error:
        raise InputError(f"{quoted(found.fen, 100)} is not a FEN: {str(error).partition(':')[0]}") from None
    board.chess960 = chess960 or (len(fields) > 1 and _castles_as_chess960(board, fields[1]))
    if not fields:
        notify("the FEN does not say whose move it is, so White moves; add ' b' after it for Black")
    return possible(board)


def _epd_counters(operations: str) -> list[str]:
    """The two counts, which EPD gives as operations."""
    given = dict(re.findall(r"(?<![^\s;])(hmvc|fmvn)\s+(-?\d+)", _REMARK.sub("", operations), re.ASCII))
    return [given.get(name, default) for name, default in _EPD_COUNTERS.items()]


def _check_rest(found: FoundFen) -> None:
    if "~" in found.fen or re.match(r"\[[A-Za-z-]*\]", found.rest):
        raise InputError("the FEN is one of Crazyhouse; only standard chess and Chess960 can be read")
    if re.match(r"\s*\+?\d\+\d", found.rest):
        raise InputError("the FEN is one of Three-check; only standard chess and Chess960 can be read")
    rest = _REMARK.sub("", found.rest)
    if find_fen(rest):
        raise InputError("two FENs stand on one line; give each a line of its own")
    count = len(found.fen.split())
    if count < 4 and (word := re.match(r" *([\w-]\S*)", found.rest)):
        wanted = ("w or b, for the side to move", "the castling rights or -", "an en passant square or -")
        raise InputError(f"the FEN has {quoted(word[1])} where it needs {wanted[count - 1]}")
    if moves := _UNPLAYED.search(rest):
        notify(f"the moves after the FEN are taken for a remark, and are not played: {quoted(moves[0], 30)}")


def _check_rows(text: str) -> None:
    rows = text.split("/")
    if len(rows) != 8:
        raise InputError(f"the FEN {quoted(text, 80)} has {len(rows)} ranks, not 8")
    for rank, row in zip(range(8, 0, -1), rows, strict=True):
        if stray := re.search(r"[^pnbrqkPNBRQK1-8]", row):
            raise InputError(f"rank {rank} of the FEN has {quoted(stray[0])}, which is no man and no gap")
        width = sum(int(sign) if sign.isdigit() else 1 for sign in row)
        if width != 8:
            raise InputError(f"rank {rank} of the FEN, {quoted(row)}, has {width} squares, not 8")


def _castles_as_chess960(board: chess.Board, rights: str) -> bool:
    """Whether the castling rights show the game to be Chess960.

    Rooks that are named by file do. KQkq may be left over from an editor, so it does only if all of it holds.
    """
    shuffled = board.copy()
    shuffled.chess960 = True
    if not shuffled.has_chess960_castling_rights():
        return False
    if rights.strip("KQkq"):
        return True
    if shuffled.clean_castling_rights().bit_count() < len(rights):
        return False
    kings = [board.king(color) for color in chess.COLORS if shuffled.has_castling_rights(color)]
    if len({chess.square_file(king) for king in kings if king is not None}) == 1:
        return True
    notify("the FEN's castling rights hold only in Chess960; to keep them, name the rooks' files: HBgd")
    return False


def possible(board: chess.Board) -> chess.Board:
    """The same board, rid of rights that it cannot have. It is refused if its men cannot stand so."""
    board.castling_rights = board.clean_castling_rights()
    if board.ep_square is not None and board.status() & chess.Status.INVALID_EP_SQUARE:
        notify(f"no pawn has just passed {chess.square_name(board.ep_square)}, so en passant is left out")
        board.ep_square = None
    status = board.status()
    faults = _FAULTS if status & chess.Status.MISSING_KING else _FAULTS | _FAULTS_WITH_KINGS
    for flag, fault in faults.items():
        if status & flag:
            raise InputError(f"the position is impossible: {fault}")
    return board
