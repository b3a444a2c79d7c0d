"""Parting a stream of lines into games and lines of FEN, without reading the moves."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from urllib.parse import unquote

from chessroute.model.errors import quoted
from chessroute.notices import notify
from chessroute.reading.cursor import Cursor
from chessroute.reading.formats import lichess_puzzles
from chessroute.reading.formats.fen import FoundFen, find_fen
from chessroute.reading.formats.tags import TAG_AHEAD, TAG_START, Tag, malformed_tag_at, tag_at
from chessroute.reading.game_text import GameText
from chessroute.reading.moves.tokens import (
    RESULT_PATTERN,
    first_move_number,
    is_full_move,
    marks_black,
    tokens_in,
)

_MARK = re.compile(rf"(?=[{{;()\[*01½Ѕ+-])(?:\{{|;|\(|\)|(?P<tag>{TAG_START})|(?P<result>{RESULT_PATTERN}))")
_MOVES_IN_ADDRESS = re.compile(r"lichess\.org/analysis/pgn/")
_UCI_START = re.compile(r"(?:position\s+)?startpos\b\s*(?:moves\b)?")
_IDLE_LINE = re.compile(r"$|%|#|//|[-=_~*–—]{3,}$")
# How chats and forums mark off a game.
_OPENING_FENCE = re.compile(r"(?:`{3,}(?:[a-z]+$)?|`|\[/?(?i:pgn|code)\])\s*")
_CLOSING_FENCE = re.compile(r"(?:`+|\[/(?i:pgn|code)\])$")
_GARBLED_MOVE = re.compile(r"[^\x00-\x7f][a-h]?[1-8]\b")
_LINES_OF_A_SLIP = 3
_LINES_LOOKED_AHEAD = 100
_LONGEST_HEAD = 2000


def records_in(lines: Iterable[str]) -> Iterator[GameText]:
    """Each record, numbered from 1, as soon as the next has begun."""
    for number, record in enumerate(_Splitter(lines).records(), 1):
        record.number = number
        yield record


def _is_prose(text: str) -> bool:
    return not any(is_full_move(each) or each.kind == "result" for each in tokens_in(text))


def _before_any_game(text: str) -> str:
    """The text as far as a tag or a link to moves. After a FEN, those are only quoted."""
    return TAG_AHEAD.split(_MOVES_IN_ADDRESS.split(text, maxsplit=1)[0], maxsplit=1)[0]


class _Splitter:
    """Finds where each record ends: at its result or the next one's tags, and seldom at a blank line."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._cursor = Cursor(lines)
        self._record: GameText | None = None
        self._finished: GameText | None = None
        self._preface = GameText(1)
        """Holds comments that come before any record."""
        self._depth = 0
        self._after_gap = False
        self._prose_with_moves: int | None = None
        self._under_puzzle_header = False

    def records(self) -> Iterator[GameText]:
        cursor = self._cursor
        while cursor.next_line():
            blank = not cursor.line
            fence_follows = self._strip_fences()
            if _IDLE_LINE.match(cursor.line):
                cursor.take()
            while cursor.skip_space():
                self._read_on()
                self._after_gap = False
                if self._finished:
                    yield self._finished
                    self._finished = None
            self._after_gap = blank
            if fence_follows:
                self._end_moves()
        if self._record:
            yield self._record

    def _strip_fences(self) -> bool:
        """Take the fences off the line. True if one stood at its end, after its text."""
        line = self._cursor.line
        if opening := _OPENING_FENCE.match(line):
            self._end_moves()
            line = line[opening.end() :]
        closing = _CLOSING_FENCE.search(line, max(0, len(line) - 10))
        if opening or closing:
            self._cursor.replace_rest(line[: closing.start()] if closing else line)
        return bool(closing)

    def _end_moves(self) -> None:
        """End the game at a chat's code fence, as a result would: what follows it is not the game's."""
        if self._record and self._record.has_moves:
            self._record.has_result = True

    def _read_on(self) -> None:
        cursor, record = self._cursor, self._record
        if TAG_AHEAD.match(cursor.line, cursor.at):
            self._read_tag()
        elif self._read_slip_among_tags():
            pass
        elif record and record.is_game and not record.has_result and not self._starts_afresh(record):
            self._read_moves(record)
        else:
            self._read_outside(cursor.line[cursor.at : cursor.at + _LONGEST_HEAD])

    def _begin(self, *, tagged: bool = False) -> GameText:
        last = self._record
        if last and tagged and not last.tagged and not last.has_result:
            notify(f"line {last.line_number} is taken for a heading, as it has neither tags nor a result")
        else:
            self._finished = last
        preface = [] if last or tagged else self._preface.pieces
        self._record = GameText(self._cursor.line_number, tagged, pieces=preface)
        self._depth, self._prose_with_moves = 0, None
        return self._record

    def _starts_afresh(self, record: GameText) -> bool:
        """Whether a FEN or White's first move begins a new game here. Untagged games often lack results."""
        if record.tagged or self._cursor.at or self._depth or not record.pieces:
            return False
        head = self._cursor.line[:_LONGEST_HEAD]
        if first_move_number(head) == 1 and not marks_black(next(tokens_in(head))):
            moves = sum(map(is_full_move, islice(tokens_in("".join(record.pieces)), 1000)))
            return moves > (0 if self._after_gap else 1)
        return head[0] not in "{;(" and first_move_number(head) is None and find_fen(head) is not None

    def _read_tag(self) -> None:
        cursor = self._cursor
        if cursor.line.find("]", cursor.at) < 0 and re.fullmatch(
            r'[^\[]*"\]\s*', "".join(cursor.lines_ahead(1))
        ):
            first_half = cursor.take()
            cursor.next_line()
            cursor.replace_rest(f"{first_half} {cursor.line}")
        self._add_tag(tag_at(cursor.line, cursor.at))

    def _add_tag(self, tag: Tag) -> None:
        self._cursor.take(tag.end)
        record = self._record
        if not record or not record.tagged or self._has_ended(record, tag.name):
            record = self._begin(tagged=True)
        record.set_header(tag.name, tag.value)

    def _read_slip_among_tags(self) -> bool:
        """Take a malformed tag or a stray line, which as moves would part a game's tags in two."""
        cursor, record = self._cursor, self._record
        among_tags = record is not None and record.tagged and not (record.has_moves or record.has_result)
        if not among_tags and (cursor.at or cursor.line[0] != "["):
            return False
        head = cursor.line[cursor.at : cursor.at + _LONGEST_HEAD]
        if (
            head[0] in "{;0123456789"
            or first_move_number(head.lstrip("[(")) is not None
            or re.match(RESULT_PATTERN, head)
        ):
            return False
        following = takewhile(str.strip, cursor.lines_ahead(_LINES_OF_A_SLIP))
        before_tags = any(TAG_AHEAD.match(line.lstrip()) for line in following)
        tag = malformed_tag_at(cursor.line, cursor.at)
        if tag and (among_tags or before_tags):
            self._add_tag(tag)
            return True
        if record is None or not among_tags or self._after_gap:
            return False
        if not (head.endswith("]") or (before_tags and _is_prose(head))):
            return False
        cursor.take()
        slip = f"line {cursor.line_number}, among its tags, is no tag"
        if find_fen(head) or re.search(r"(?i)\bvariant\b", head):
            record.fault = f"{slip}: {quoted(head, 40)}"
        record.doubts.append(f"{slip}, and is passed over: {quoted(head, 40)}")
        return True

    def _has_ended(self, record: GameText, next_tag: str) -> bool:
        if record.has_moves or record.has_result:
            return True
        opens_again = len(record.headers) > 1 and next_tag == next(iter(record.headers))
        return opens_again or (self._after_gap and next_tag in record.headers)

    def _read_moves(self, record: GameText) -> None:
        """As far as the next comment, bracket, tag or result, which alone decide where the game ends."""
        cursor = self._cursor
        mark = _MARK.search(cursor.line, cursor.at)
        if plain := cursor.take(mark and mark.start()):
            record.add(plain if mark else f"{plain}\n")
            record.has_moves = True
        if mark is None or mark["tag"]:
            return
        if mark[0] == "{":
            self._read_comment(record)
        elif mark[0] == ";":
            record.add(f"{cursor.take()}\n")
        else:
            record.add(cursor.take(mark.end()) + ("" if mark[0] == "(" else " "))
            self._depth += {"(": 1, ")": -1}.get(mark[0], 0)
            record.has_result = bool(mark["result"]) and self._depth <= 0

    def _read_comment(self, record: GameText) -> None:
        cursor, first_line = self._cursor, self._cursor.line_number
        while (end := cursor.line.find("}", cursor.at)) < 0:
            record.add(f"{cursor.take()} ")
            if self._comment_is_left_open():
                record.fault = f"the comment that opens on line {first_line} is never closed"
                record.has_moves = True
                return
            cursor.next_line()
        record.add(cursor.take(end + 1))

    def _comment_is_left_open(self) -> bool:
        """Whether the comment runs into the next game. A tag is only quoted in it if a `}` comes soon."""
        following = self._cursor.lines_ahead(1)
        if following and not TAG_AHEAD.match(following[0].lstrip()):
            return False
        brace = re.search(r"[{}]", "".join(self._cursor.lines_ahead(_LINES_LOOKED_AHEAD)))
        return brace is None or brace[0] == "{"

    def _read_outside(self, head: str) -> None:
        """Text that no game has claimed: it begins a record, or it is prose."""
        cursor = self._cursor
        if head[0] == "{":
            self._read_comment(self._record or self._preface)
        elif head[0] == ";":
            cursor.take()
        elif self._under_puzzle_header and find_fen(head) and (found := find_fen(cursor.take())):
            self._read_fen(found, head)
        elif (number := first_move_number(head)) is not None and not self._is_afterword(head):
            self._begin_moves(number, head)
        elif find_fen(_before_any_game(head)) and (found := find_fen(cursor.take())):
            self._read_fen(found, head)
        elif address := _MOVES_IN_ADDRESS.search(head):
            self._begin().has_moves = True
            moves = re.split(r"[\s?#]", cursor.take()[address.end() :], maxsplit=1)[0]
            cursor.replace_rest(re.sub(r"[_+]", " ", unquote(moves)))
        elif start := _UCI_START.match(head):
            self._begin().has_moves = True
            cursor.take(cursor.at + start.end())
        elif tag := TAG_AHEAD.search(head):
            cursor.take(cursor.at + tag.start())
        elif lichess_puzzles.is_header(head):
            self._under_puzzle_header = True
            cursor.take()
        else:
            self._pass_over(head)

    def _is_afterword(self, head: str) -> bool:
        """Whether this is a remark after a game, which merely begins with a move."""
        finished = self._record is not None and self._record.has_result and first_move_number(head) != 1
        return finished and any(token.kind == "junk" for token in islice(tokens_in(head), 3))

    def _read_fen(self, found: FoundFen, line: str) -> None:
        record = self._begin()
        moves = re.sub(r"^ +moves\b", "", found.rest)
        is_operation = re.match(r' +c(?:1\s|\d\s+")', moves)  # EPD's comments are named like squares.
        record.has_moves = moves[:1] == " " and not is_operation and first_move_number(moves) is not None
        record.headers["FEN"] = found.fen if record.has_moves or not moves else found.fen + found.rest
        if not record.has_moves and (
            move := lichess_puzzles.first_move_in(line, under_header=self._under_puzzle_header)
        ):
            record.headers["FEN"], record.puzzle_move = found.fen, move
        if found.variant:
            record.headers["Variant"] = found.variant
        if record.has_moves:
            self._cursor.replace_rest(moves)

    def _begin_moves(self, number: int, head: str) -> None:
        record, prose = self._record, self._prose_with_moves
        if record and record.has_result and (number != 1 or not record.has_moves):
            record.fault = f"moves follow its result, on line {self._cursor.line_number}: {quoted(head, 30)}"
            self._cursor.take()
            return
        if not record or record.is_game:
            record = self._begin()
        if prose and (number != 1 or record.headers):
            record.fault = f"line {prose} mixes moves with other text; put comments in braces"
        record.has_moves = True
        self._read_moves(record)

    def _pass_over(self, head: str) -> None:
        self._cursor.take()
        record, line_number = self._record, self._cursor.line_number
        if re.search(r"[1-8]", head) and (
            _GARBLED_MOVE.search(head) or any(map(is_full_move, tokens_in(head)))
        ):
            self._prose_with_moves = line_number
        if not record or record.is_game or not any(map(str.isalnum, head)):
            return
        if " " not in record.headers["FEN"] and re.match(r"[wb]\b", head):  # The FEN's line was wrapped.
            record.headers["FEN"] += f" {head}"
        else:
            notify(f"line {line_number} holds no position, and is passed over: {quoted(head, 40)}")
