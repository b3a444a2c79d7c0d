"""Rows of the lichess puzzle database. A row's FEN is not the puzzle: that begins one move later."""

import re

_UCI = r"[a-h][1-8][a-h][1-8][qrbn]?"
_GAP = r'"?\s*[,;\t|]\s*"?'
_MOVES = re.compile(rf'[,;\t|]\s*"?({_UCI})(?: {_UCI})+\s*"?\s*(?:[,;\t|]|$)|^"?({_UCI})(?: {_UCI})+{_GAP}')
_FIRST_COLUMNS = re.compile(
    rf'"?[A-Za-z0-9]{{1,6}}{_GAP}[\w/]+(?: [\w-]+){{5}}{_GAP}{_UCI}(?: {_UCI})+{_GAP}\d'
)
_ID_FEN_MOVES = re.compile(rf'"?[A-Za-z0-9]{{5}}{_GAP}[\w/]+(?: [\w-]+){{5}}{_GAP}{_UCI}(?: {_UCI})+"?$')
_OWN_COLUMNS = {
    "puzzleid",
    "rating",
    "ratingdeviation",
    "popularity",
    "nbplays",
    "themes",
    "gameurl",
    "openingtags",
}


def is_header(line: str) -> bool:
    columns = {re.sub(r"[\W_]", "", cell) for cell in re.split(r"[,;\t|]", line.lower())}
    return {"fen", "moves"} <= columns and bool(columns & _OWN_COLUMNS)


def first_move_in(row: str, *, under_header: bool) -> str | None:
    """The move that sets the puzzle. With no header, a row is known by the order of its columns."""
    is_puzzle = under_header or _FIRST_COLUMNS.match(row) or _ID_FEN_MOVES.match(row)
    moves = _MOVES.search(row) if is_puzzle else None
    return moves[1] or moves[2] if moves else None
