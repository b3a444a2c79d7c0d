"""Whole numbers, read strictly and written at any length."""

import operator
import re
from typing import Any

from chessroute.model.errors import InputError, LimitError, quoted
from chessroute.model.limits import MAX_DIGITS

TOO_LARGE: int = 10**MAX_DIGITS
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def parse_integer(value: Any, what: str, *, least: int | None = None) -> int:
    """An integer, or its decimal text. Floats are refused: 1e18 has already lost its last digits."""
    if isinstance(value, str):
        number = _parse_digits(value.strip().replace("−", "-"), what)
    else:
        try:
            number = operator.index(None if isinstance(value, bool) else value)  # type: ignore[arg-type]
        except TypeError:
            raise InputError(f"{what} must be a whole number, not {quoted(value)}") from None
    if abs(number) >= TOO_LARGE:
        raise too_many_digits(what)
    if least is not None and number < least:
        raise InputError(f"{what} must be at least {least}, not {number}")
    return number


def parse_power(text: str, what: str) -> int:
    """`parse_integer`, which also takes 10^18, 10**18 and 10¹⁸, since those lose no digit."""
    power = re.fullmatch(r"([0-9]+)(?:\^|\*\*|(?=[⁰¹²³⁴-⁹]))(.+)", text)
    if power is None:
        return parse_integer(text, what)
    base, exponent = (parse_integer(each.translate(_SUPERSCRIPTS), what) for each in power.groups())
    if (base.bit_length() - 1) * exponent > TOO_LARGE.bit_length():
        raise too_many_digits(what)
    return parse_integer(base**exponent, what)


def _parse_digits(text: str, what: str) -> int:
    digits = text[1:] if text[:1] in "+-" else text
    if not (digits.isascii() and digits.isdigit()):
        refuse_rounded(text)
        raise InputError(f"{what} must be a whole number, not {quoted(text)}")
    digits = digits.lstrip("0") or "0"
    if len(digits) > MAX_DIGITS:
        raise too_many_digits(what)
    return -int(digits) if text[0] == "-" else int(digits)


def refuse_rounded(text: str) -> None:
    """Name the cause if `text` holds a number such as 1E+18, whose digits a spreadsheet has dropped."""
    if re.search(r"[0-9][eE]\+?[0-9]", text):
        raise InputError(
            f"{quoted(text)} is in exponent form and may have lost digits; write the number out in full"
            " (in a spreadsheet, format the column as text)"
        )


def too_many_digits(what: str) -> LimitError:
    return LimitError(f"{what} is past the limit of {MAX_DIGITS} digits")


def decimal_text(number: int) -> str:
    """Like `str`, which refuses numbers of more than 4,300 digits."""
    if abs(number) < TOO_LARGE:
        return str(number)
    from decimal import Decimal

    return str(Decimal(number))


def plural(number: int, noun: str) -> str:
    return f"{decimal_text(number)} {noun}{'' if number == 1 else 's'}"
