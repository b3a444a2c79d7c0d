"""CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Sequence

# Squares and numbers, such as -5,2, which a spreadsheet can do no harm with.
_HARMLESS = re.compile(r"-?[0-9]+([.,] ?-?[0-9]+)?( -?[0-9]+,-?[0-9]+)*")
# A terminal would act on these. Tabs and line breaks are a cell's own.
_CONTROL_CODES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_NEEDS_QUOTES = re.compile(r'[,;"\t\r\n]')


def csv_line(cells: Sequence[str]) -> str:
    """One row, in which text that a spreadsheet would run as a formula is marked as text.

    Control codes become spaces.
    """
    return ",".join(map(_csv_cell, cells))


def _csv_cell(text: str) -> str:
    if not text.isprintable():
        text = _CONTROL_CODES.sub(" ", text)
    if text.lstrip()[:1] in ("=", "+", "-", "@") and not _HARMLESS.fullmatch(text):
        text = f"'{text}"
    # A semicolon or tab is quoted too, since some spreadsheets would split the cell there.
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
