"""A place in a stream of lines."""

import re
from collections import deque
from collections.abc import Iterable
from itertools import islice

from chessroute.progress import report

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"))
_SPACE = re.compile(r"\s*")
_CALLS_BETWEEN_REPORTS = 4096


class Cursor:
    """Reads lines piece by piece. It moves along by index, since many games may stand on one line."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = (line if line.isascii() else line.translate(_INVISIBLE) for line in lines)
        self._ahead: deque[str] = deque()
        self._calls = 0
        self.line_number = 0
        self.line = ""
        self.at = 0

    def next_line(self) -> bool:
        """Go to the start of the next line. False if there is none."""
        line = self._ahead.popleft() if self._ahead else next(self._lines, None)
        self.line_number += 1
        self.replace_rest((line or "").strip())
        return line is not None

    def replace_rest(self, text: str) -> None:
        self.line, self.at = text, 0
        self._keep_in_touch()

    def skip_space(self) -> bool:
        """Go past any spaces. False if nothing else is left on the line."""
        space = _SPACE.match(self.line, self.at)
        self.at = space.end() if space else self.at
        self._keep_in_touch()
        return self.at < len(self.line)

    def take(self, end: int | None = None) -> str:
        """The text as far as the index, or the rest of the line."""
        start, self.at = self.at, len(self.line) if end is None else end
        return self.line[start:end]

    def lines_ahead(self, count: int) -> list[str]:
        self._ahead.extend(islice(self._lines, max(0, count - len(self._ahead))))
        return list(islice(self._ahead, count))

    def _keep_in_touch(self) -> None:
        self._calls += 1
        if self._calls % _CALLS_BETWEEN_REPORTS == 0:
            report("lines read", self.line_number)
