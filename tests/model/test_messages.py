import ast
import logging
import pickle
import re

import pytest

import chessroute
from chessroute.cli.console import in_flags
from chessroute.graph import OutOfStatesError
from chessroute.model.betza import BetzaError
from chessroute.model.messages import Command, Message, Option, Remedy
from chessroute.notices import listening, notify
from chessroute.web.calls.controls import for_the_page
from tests.support import ROOT

STUCK = Message(
    "no way to {x}",
    Remedy("{} allows one", Option("captures", True)),
    Remedy("{} raises the limit", Option("max_states")),
    Remedy("try {}", Command("reach")),
)


def test_each_shell_words_a_remedy_in_its_own_way():
    assert STUCK == "no way to {x}; captures=True allows one; max_states= raises the limit; try reach()"
    assert in_flags(STUCK) == (
        "no way to {x}; --captures allows one; --max-states raises the limit; try `chessroute reach`"
    )
    assert for_the_page(STUCK) == "no way to {x}; capturing on the way allows one"


def test_a_users_text_that_looks_like_a_flag_is_left_alone():
    assert for_the_page(Message("'a; use --board' is no piece")) == "'a; use --board' is no piece"


def test_a_python_caller_is_told_of_the_keyword():
    with pytest.raises(chessroute.InputError, match="h9 is off the 8x8 board; use board= for a larger one"):
        chessroute.route("knight", "a1", "h9")


def test_an_error_keeps_its_kind_and_remedies_through_a_place_and_a_pickle():
    error = pickle.loads(pickle.dumps(chessroute.LimitError(STUCK).about("line 3")))
    assert isinstance(error, chessroute.LimitError)
    assert (str(error), error.message.remedies) == (f"line 3: {STUCK}", STUCK.remedies)


def test_a_notice_reaches_both_the_shell_and_the_logger(caplog):
    heard = []
    with caplog.at_level(logging.WARNING, "chessroute"), listening(heard.append):
        notify(STUCK)
    assert [each.remedies for each in heard] == [STUCK.remedies]
    assert caplog.messages == [STUCK]


def test_no_text_below_the_shells_names_a_flag():
    source = ROOT / "src" / "chessroute"
    for path in set(source.rglob("*.py")) - set((source / "cli").rglob("*.py")):
        if "--" not in (code := path.read_text(encoding="utf-8")):
            continue
        nodes = list(ast.walk(ast.parse(code)))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
        # A style sheet's own properties look like flags, but for the colon after them.
        flags = [text for text in texts if re.search(r"(^| )--[a-z][a-z-]*\b(?![:-])", str(text))]
        assert not flags, path


def test_an_error_with_arguments_of_its_own_pickles():
    for error in (BetzaError("mXN", 1, "there is no atom X"), OutOfStatesError(100, 7)):
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))
        assert copy.message.remedies == error.message.remedies
