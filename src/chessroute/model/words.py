"""Putting things into a sentence."""

from collections.abc import Iterable


def word_list(words: Iterable[str], conjunction: str = "and") -> str:
    """Such as `a, b and c`."""
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last
