"""A class's scores as a table: for the terminal, a spreadsheet or a browser. Pupils' text stays text."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, fields

from chessroute.exercises.scoring import Score, abridged
from chessroute.files.spreadsheet import csv_line
from chessroute.model.numbers import plural
from chessroute.model.printable import printable
from chessroute.render.html import html_page

_HEADINGS = ("program", "score", "smallest failing input")
_WIDEST_OUTPUT, _WIDEST_FAULT, _LONGEST_IN_A_CELL, _LINES_IN_A_CELL = 70, 160, 300, 8


class ScoreTable:
    """The terminal's table, whose rows can be printed as each program is scored."""

    def __init__(self, programs: Sequence[str], cases: int) -> None:
        self.widths = (
            max(map(len, [_HEADINGS[0], *programs])),
            max(len(_HEADINGS[1]), len(f"{cases}/{cases}")),
        )
        self.heading = self._row(*_HEADINGS)

    def _row(self, program: str, score: str, rest: str) -> str:
        return f"{printable(program):<{self.widths[0]}}  {score:>{self.widths[1]}}  {rest}".rstrip()

    def rows(self, score: Score) -> Iterator[str]:
        yield self._row(score.program, f"{score.passed}/{score.cases}", score.input or "")
        if score.input is not None:
            for label, text in (("printed:", score.printed or "(nothing)"), ("right:", score.expected or "")):
                yield f"    {label:<8} {abridged(' / '.join(text.splitlines()), _WIDEST_OUTPUT)}"
        if score.fault:
            yield f"    fault:   {abridged(printable(score.fault), _WIDEST_FAULT)}"


def summary_of(scores: Sequence[Score]) -> str:
    right = sum(score.passed == score.cases for score in scores)
    return f"{right} of {plural(len(scores), 'program')} passed all {plural(scores[0].cases, 'case')}"


def scores_csv(scores: Sequence[Score]) -> str:
    rows = [[field.name for field in fields(Score)], *(map(_plain, astuple(score)) for score in scores)]
    text = "".join(f"{csv_line(list(row))}\r\n" for row in rows)
    # Excel reads accents rightly only after a byte order mark.
    return text if text.isascii() else f"\ufeff{text}"


def scores_html(scores: Sequence[Score], title: str) -> str:
    return html_page("scores", title=title, summary=summary_of(scores), scores=scores, cell=_cell)


def _plain(value: object) -> str:
    return "" if value is None else "\n".join(map(printable, str(value).split("\n")))


def _cell(value: object) -> str:
    """The value, short enough to leave the page a table."""
    lines, half = abridged(_plain(value), _LONGEST_IN_A_CELL).split("\n"), _LINES_IN_A_CELL // 2
    return "\n".join(lines if len(lines) <= _LINES_IN_A_CELL else [*lines[:half], "…", *lines[-half:]])
