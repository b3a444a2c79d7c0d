"""A class's scores as a table: for the terminal, a spreadsheet or a browser. Pupils' text stays text."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, fields
from html import escape

from chessroute.exercises.scoring import Score, abridged
from chessroute.files.spreadsheet import csv_line
from chessroute.model.numbers import plural
from chessroute.model.printable import printable
from chessroute.render.html import html_page

_HEADINGS = ("program", "score", "smallest failing input", "it printed", "right answer", "fault")
_WIDEST_OUTPUT, _WIDEST_FAULT, _LONGEST_IN_A_CELL, _LINES_IN_A_CELL = 70, 160, 300, 8

_STYLE = """
body { margin: 2em; font: 15px/1.4 system-ui, sans-serif; color: #222; background: #fff }
h1 { font-size: 1.5em; margin-bottom: 0 }
table { border-collapse: collapse; width: 100% }
th, td { padding: .45em .7em; border-bottom: 1px solid #ccc; text-align: left; vertical-align: top }
thead th { border-bottom: 2px solid #222 }
tr { break-inside: avoid }
td { white-space: pre-wrap; overflow-wrap: anywhere; unicode-bidi: isolate }
td:nth-child(1) { min-width: 12em }
td:nth-child(2) { white-space: nowrap; font-weight: bold; color: #a01c1c }
td:nth-child(3), td:nth-child(5) { white-space: pre }
td:nth-child(4) { min-width: 18em }
td:nth-child(3), td:nth-child(4), td:nth-child(5) { font: 13px/1.6 ui-monospace, monospace }
.right td:nth-child(2) { color: #17692c }
"""


class ScoreTable:
    """The terminal's table, whose rows can be printed as each program is scored."""

    def __init__(self, programs: Sequence[str], cases: int) -> None:
        self.widths = (
            max(map(len, [_HEADINGS[0], *programs])),
            max(len(_HEADINGS[1]), len(f"{cases}/{cases}")),
        )
        self.heading = self._row(*_HEADINGS[:3])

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
    rows = []
    for score in scores:
        cells = (score.program, f"{score.passed}/{score.cases}", *astuple(score)[4:], score.fault)
        row = "".join(f"<td>{escape(_cell(each))}</td>" for each in cells)
        rows.append(f'<tr class="{"wrong" if score.fault else "right"}">{row}</tr>\n')
    headings = "".join(f'<th scope="col">{each.capitalize()}</th>' for each in _HEADINGS)
    table = f"<table>\n<thead><tr>{headings}</tr></thead>\n<tbody>\n{''.join(rows)}</tbody>\n</table>"
    return html_page(
        escape(title), _STYLE, f"<h1>{escape(title)}</h1>\n<p>{summary_of(scores)}.</p>\n{table}"
    )


def _plain(value: object) -> str:
    return "" if value is None else "\n".join(map(printable, str(value).split("\n")))


def _cell(value: object) -> str:
    """The value, short enough to leave the page a table."""
    lines, half = abridged(_plain(value), _LONGEST_IN_A_CELL).split("\n"), _LINES_IN_A_CELL // 2
    return "\n".join(lines if len(lines) <= _LINES_IN_A_CELL else [*lines[:half], "…", *lines[-half:]])
