"""A route query as a record, which `batch` and the HTTP interface share."""

from collections.abc import Callable
from functools import lru_cache

from chessroute.api.routes import route
from chessroute.api.serialize import json_value, to_json
from chessroute.files.tables import Record
from chessroute.model.board import Board, changed, parse_board, with_blocked, with_wrap
from chessroute.model.errors import InputError, quoted
from chessroute.model.limits import MAX_SQUARES

REQUIRED_KEYS = ("piece", "start", "target")
OPTIONAL_KEYS = ("board", "blocked", "cut_corners", "with_count", "mod", "exactly", "costs", "wrap")
KEYS = frozenset(REQUIRED_KEYS + OPTIONAL_KEYS)

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_MOST_REMEMBERED = 2**15


@lru_cache(maxsize=64)
def sized_board(size: str, costs: bool | None = None) -> Board:
    if costs:
        raise InputError('"costs" is for a grid file, which "board" names in a batch')
    return parse_board(size)


def answer_query(
    query: Record,
    *,
    max_squares: int = MAX_SQUARES,
    board_named: Callable[[str, bool | None], Board] = sized_board,
) -> Record:
    """The route's JSON, with the query's unknown keys under "extra". By default, no file is ever read."""
    given = {key: value for key, value in query.items() if value is not None}
    for key in REQUIRED_KEYS:
        if key not in given:
            raise InputError(f'"{key}" is missing')
    board = board_of_query(given, board_named)
    found = route(
        given["piece"],
        given["start"],
        given["target"],
        board=board,
        count=_flag(given, "with_count", default=False),
        mod=given.get("mod"),
        exactly=given.get("exactly"),
        max_squares=max_squares,
    )
    return to_json(found) | _extra(query)


def board_of_query(query: Record, board_named: Callable[[str, bool | None], Board]) -> Board:
    """The board of a query that has no null in it."""
    size = query.get("board", "8x8")
    costs = _flag(query, "costs", default=False) if "costs" in query else None
    board = board_named(size if isinstance(size, str) else str(parse_board(size)), costs)
    if "wrap" in query:
        board = with_wrap(board, str(query["wrap"]).strip().lower())
    if "blocked" in query:
        board = with_blocked(board, query["blocked"])
    return board if _flag(query, "cut_corners", default=True) else changed(board, cut_corners=False)


def remembering(answer: Callable[[Record], Record]) -> Callable[[Record], Record]:
    """`answer`, with short answers kept, since a long batch on a small board repeats its questions."""
    known: dict[str, Record] = {}

    def remembered(query: Record) -> Record:
        extra = _extra(query)
        question = {key: value for key, value in query.items() if key in KEYS} if extra else query
        text = repr(question)
        found = known.get(text) or answer(question)
        if len(known) < _MOST_REMEMBERED and len(text) < 200 and (found["moves"] or 0) in range(10):
            known[text] = found
        return found | extra

    return remembered


def _extra(query: Record) -> Record:
    if KEYS.issuperset(query):
        return {}
    return {"extra": json_value({key: value for key, value in query.items() if key not in KEYS})}


def _flag(query: Record, key: str, *, default: bool) -> bool:
    value = query.get(key, default)
    truth = value if isinstance(value, bool) else _TRUTH.get(str(value).strip().lower())
    if truth is None:
        raise InputError(f'"{key}" must be true or false, not {quoted(value)}')
    return truth
