"""Parting a stream of lines into games and lines of FEN, without reading the moves."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from urllib.parse import unquote

from chessroute.model.errors import LimitError, quoted
from chessroute.model.limits import MAX_LINE_LENGTH
from chessroute.model.progress import notify, report
from chessroute.positions.fen import FoundFen, find_fen
from chessroute.positions.tokens import (
    RESULT_PATTERN,
    first_move_number,
    is_full_move,
    marks_black,
    tokens_in,
)

_NAMES = ("Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant")
_USUAL_NAMES = {name.lower(): name for name in _NAMES}
_QUOTES = "\"“”„«»'‘’"
_TAG_START = rf"\[\ *(?:[A-Za-z0-9][A-Za-z0-9_+\#=:-]{{0,80}}\s*[{_QUOTES}]|(?i:FEN|Variant)\s)"
_TAG_AHEAD = re.compile(_TAG_START)
_TAG = re.compile(
    rf"""\[\ *(?P<name>[^\s{_QUOTES}]+)\s*
        (?: "(?P<exact>(?:[^"\\]|\\.)*+)"\s*\] | (?P<loose>.*?)(?:[{_QUOTES}]\ *\]|$) )""",
    re.VERBOSE,
)
_MARK = re.compile(rf"(?=[{{;()\[*01½])(?:\{{|;|\(|\)|(?P<tag>{_TAG_START})|(?P<result>{RESULT_PATTERN}))")
_MOVES_IN_ADDRESS = re.compile(r"lichess\.org/analysis/pgn/([^\s?#]+)")
_UCI_START = re.compile(r"(?:position\s+)?startpos\b\s*(?:moves\b)?")
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"))
_LINES_LOOKED_AHEAD = 100
_LINES_BETWEEN_REPORTS = 4096


@dataclass
class Record:
    """A game as it is written, or one line of FEN, which has the header FEN and no moves."""

    line_number: int
    tagged: bool = False
    number: int = 0
    headers: dict[str, str] = field(default_factory=dict)
    pieces: list[str] = field(default_factory=list)
    """The text after the headers."""
    size: int = 0
    has_moves: bool = False
    has_result: bool = False
    fault: str | None = None
    """Why it cannot be read. It still has its number, so that the games after it keep theirs."""

    @property
    def is_game(self) -> bool:
        return self.tagged or self.has_moves

    def add(self, text: str) -> None:
        self.pieces.append(text)
        self.size += len(text)
        if self.size > MAX_LINE_LENGTH:
            limit = MAX_LINE_LENGTH >> 20
            raise LimitError(f"the game at line {self.line_number} is past the limit of {limit} MB")


def records_in(lines: Iterable[str]) -> Iterator[Record]:
    """Each record, numbered from 1, as soon as the next has begun."""
    for number, record in enumerate(_Splitter(lines).records(), 1):
        record.number = number
        yield record


class _Splitter:
    """Blank lines mean next to nothing: a game ends at its result, or where the next one's tags begin."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = (line if line.isascii() else line.translate(_INVISIBLE) for line in lines)
        self._ahead: deque[str] = deque()
        self._line_number = 0
        self._record: Record | None = None
        self._done: list[Record] = []
        self._depth = 0
        self._after_gap = False
        self._prose_with_moves: int | None = None

    def records(self) -> Iterator[Record]:
        while (line := self._next_line()) is not None:
            text = line.strip()
            if text and not text.startswith(("%", "#", "//")):
                self._read_line(text)
                yield from self._done
                self._done.clear()
            self._after_gap = not text
        if self._record:
            yield self._record

    def _next_line(self) -> str | None:
        self._line_number += 1
        if self._line_number % _LINES_BETWEEN_REPORTS == 0:
            report("lines read", self._line_number)
        return self._ahead.popleft() if self._ahead else next(self._lines, None)

    def _peek(self, count: int) -> list[str]:
        self._ahead.extend(islice(self._lines, max(0, count - len(self._ahead))))
        return list(islice(self._ahead, count))

    def _begin(self, *, tagged: bool = False) -> Record:
        last = self._record
        if last and tagged and not last.tagged and not last.has_result:
            notify(f"line {last.line_number} is taken for a heading, as it has neither tags nor a result")
        elif last:
            self._done.append(last)
        self._record = Record(self._line_number, tagged)
        self._depth, self._prose_with_moves = 0, None
        return self._record

    def _read_line(self, text: str) -> None:
        """Each reader takes what is its own from the front of the text, and returns the rest."""
        if self._starts_afresh(text):
            text = self._read_outside(text)
        while text := text.lstrip():
            record = self._record
            if _TAG_AHEAD.match(text):
                text = self._read_tag(text)
            elif record and record.is_game and not record.has_result:
                text = self._read_moves(record, text)
            else:
                text = self._read_outside(text)

    def _starts_afresh(self, text: str) -> bool:
        """Games without tags often lack results too. A line with a FEN or White's first move parts them."""
        record = self._record
        if not record or record.tagged or not record.has_moves or self._depth or text[0] in "[{;(":
            return False
        if first_move_number(text) is None:
            return find_fen(text) is not None
        return first_move_number(text) == 1 and not marks_black(next(tokens_in(text)))

    def _read_tag(self, text: str) -> str:
        if "]" not in text and (wrapped := self._peek(1)) and re.fullmatch(r'[^\[]*"\]\s*', wrapped[0]):
            text = f"{text} {self._next_line()}"
        tag = _TAG.match(text)
        assert tag is not None
        name = _USUAL_NAMES.get(tag["name"].lower(), tag["name"])
        if tag["exact"] is None:
            value = tag["loose"].strip(f"{_QUOTES}] ")
        else:
            value = re.sub(r'\\(["\\])', r"\1", tag["exact"]) if "\\" in tag["exact"] else tag["exact"]
        record = self._record
        if not record or not record.tagged or self._has_ended(record, name):
            record = self._begin(tagged=True)
        if name in ("FEN", "Variant") and record.headers.get(name, value) != value:
            record.fault = f"it has two {name} tags that differ"
        record.headers[name] = value
        record.size += len(name) + len(value)
        record.add("")
        return text[tag.end() :]

    def _has_ended(self, record: Record, next_tag: str) -> bool:
        if record.has_moves or record.has_result:
            return True
        opens_again = len(record.headers) > 1 and next_tag == next(iter(record.headers))
        return opens_again or (self._after_gap and next_tag in record.headers)

    def _read_moves(self, record: Record, text: str) -> str:
        index = 0
        while True:
            mark = _MARK.search(text, index)
            plain = text[index : mark.start() if mark else None]
            record.has_moves = record.has_moves or bool(plain.strip())
            record.add(plain)
            if mark is None or mark[0] == ";":
                record.add(f"{text[mark.start() :] if mark else ''}\n")
                return ""
            if mark["tag"]:
                return text[mark.start() :]
            index = mark.end()
            if mark[0] == "{":
                end = text.find("}", index) + 1
                if not end:
                    return self._read_long_comment(record, text[mark.start() :])
                index = end
            record.add(text[mark.start() : index])
            self._depth += {"(": 1, ")": -1}.get(mark[0], 0)
            if mark["result"] and self._depth <= 0:
                record.has_result = True
                return text[index:]

    def _read_long_comment(self, record: Record, text: str) -> str:
        first_line = self._line_number
        while "}" not in text:
            record.add(f"{text}\n")
            if self._comment_is_left_open():
                record.fault = f"the comment that opens on line {first_line} is never closed"
                record.has_moves = True
                return ""
            text = self._next_line() or ""
        comment, _, rest = text.partition("}")
        record.add(f"{comment}}} ")
        return rest

    def _comment_is_left_open(self) -> bool:
        """A tag in a comment is quoted there if a closing brace comes soon. If not, it is the next game's."""
        following = self._peek(1)
        if following and not _TAG_AHEAD.match(following[0].lstrip()):
            return False
        brace = re.search(r"[{}]", "".join(self._peek(_LINES_LOOKED_AHEAD)))
        return brace is None or brace[0] == "{"

    def _read_outside(self, text: str) -> str:
        """Text that no game has claimed: it begins a record, or it is prose."""
        last = self._record
        if text[0] == ";":
            return ""
        if text[0] == "{":
            return self._read_long_comment(last if last and last.is_game else Record(self._line_number), text)
        if moves := _MOVES_IN_ADDRESS.search(text):
            self._begin().has_moves = True
            return re.sub(r"[_+]", " ", unquote(moves[1]))
        if start := _UCI_START.match(text):
            self._begin().has_moves = True
            return text[start.end() :]
        number = first_move_number(text)
        if number is None and (tag := _TAG_AHEAD.search(text)):
            return text[tag.start() :]
        if (found := find_fen(text.partition("{")[0])) and (number is None or found.fen in text):
            return self._read_fen(found)
        if number is not None:
            return self._begin_moves(number, text)
        self._pass_over(text)
        return ""

    def _read_fen(self, found: FoundFen) -> str:
        record = self._begin()
        moves = re.sub(r"^ +moves\b", "", found.rest)
        record.has_moves = moves[:1] == " " and first_move_number(moves) is not None
        record.headers["FEN"] = found.fen if record.has_moves or not moves else found.fen + found.rest
        if found.variant:
            record.headers["Variant"] = found.variant
        return moves if record.has_moves else ""

    def _begin_moves(self, number: int, text: str) -> str:
        record, prose = self._record, self._prose_with_moves
        if record and record.has_result and (number != 1 or not record.has_moves):
            record.fault = f"moves follow its result, on line {self._line_number}: {quoted(text, 30)}"
            return ""
        if not record or record.is_game:
            record = self._begin()
        if prose and (number != 1 or record.headers):
            record.fault = f"line {prose} mixes moves with other text; put comments in braces"
        record.has_moves = True
        return text

    def _pass_over(self, text: str) -> None:
        if any(map(is_full_move, tokens_in(text[:1000]))):
            self._prose_with_moves = self._line_number
        record = self._record
        if not record or record.is_game or not any(map(str.isalnum, text)):
            return
        if " " not in record.headers["FEN"] and re.match(r"[wb]\b", text):  # The FEN's line was wrapped.
            record.headers["FEN"] += f" {text}"
        else:
            notify(f"line {self._line_number} holds no position, and is passed over: {quoted(text, 40)}")
