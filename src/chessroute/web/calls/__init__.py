"""The questions that the page asks. Each is answered in a worker, by calling the library."""

import json
from collections.abc import Callable
from importlib import import_module
from urllib.parse import parse_qsl

from chessroute.api.queries import KEYS, answer_query
from chessroute.files.tables import Record, parse_record
from chessroute.model.errors import ChessrouteError, InputError
from chessroute.web.calls.controls import controls_in, for_the_page
from chessroute.web.calls.fields import Fields
from chessroute.web.messages import Call, Reply, status_of

# A module of this package, and its function. It is imported on first use, with the packages that it needs.
_PAGE_CALLS = {
    "choices": "menus.choices",
    "piece": "routes.piece_moves",
    "resize": "routes.resized",
    "route": "routes.shortest",
    "count": "routes.count",
    "map": "routes.distances",
    "picture": "routes.picture",
    "game": "games.read_game",
    "line": "games.play_line",
    "advice": "advice.advice",
    "sketch": "advice.sketch",
    "reach": "advice.ways",
    "review": "advice.moments",
    "reply": "rival.reply",
    "ending-setup": "endings_setup.read_setup",
    "ending-moves": "endings_setup.play_moves",
    "ending": "endings.worths",
    "ending-squares": "endings.kings_squares",
    "puzzle": "training.play",
    "hint": "training.hint",
    "solution": "training.solution",
    "worksheet": "training.worksheet",
    "practice-starter": "practice.starter",
    "practice-file": "practice.read_file",
    "practice-study": "practice.study_game",
    "practice-report": "practice.report_file",
    "practice-schedule": "practice.schedule",
    "practice-card": "practice_cards.open_card",
    "practice-move": "practice_cards.play_move",
    "practice-hint": "practice_cards.hint",
    "practice-solution": "practice_cards.solution",
}


def answer(call: Call) -> Reply:
    is_public = call.path == "/api/route"
    try:
        if is_public:
            return Reply.of(answer_query(_record_in(call.body, KEYS)))
        name = call.path.removeprefix("/_ui/")
        if name not in _PAGE_CALLS:
            return Reply.refusal("not found", 404)
        found = _function_for(name)(_fields_of(call))
        return found if isinstance(found, Reply) else Reply.of(found)
    except ChessrouteError as error:
        details = {} if is_public else {"controls": controls_in(error.message)}
        return Reply.refusal(for_the_page(error.message), status_of(error), **details)
    except MemoryError:
        return Reply.refusal("out of memory", 422)


def import_calls() -> None:
    """So that no first call has to wait for its module."""
    for name in _PAGE_CALLS:
        _function_for(name)


def _function_for(name: str) -> Callable[[Fields], Record | Reply]:
    module, function = _PAGE_CALLS[name].split(".")
    found: Callable[[Fields], Record | Reply] = getattr(import_module(f"{__name__}.{module}"), function)
    return found


def _record_in(body: bytes, keys: frozenset[str] = frozenset()) -> Record:
    try:
        text = body.decode(json.detect_encoding(body))
    except UnicodeDecodeError:
        raise InputError("the request is not UTF-8 text") from None
    if not text.lstrip().startswith("{"):
        raise InputError("the request must be one JSON object, in braces")
    return parse_record(text, keys)


def _fields_of(call: Call) -> Fields:
    """With a query string, the body is a file as it was saved. Without one, it is JSON."""
    return Fields(dict(parse_qsl(call.query)), call.body) if call.query else Fields(_record_in(call.body))
