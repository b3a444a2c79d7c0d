"""Users' text, made safe to show."""

import re


def printable(text: str) -> str:
    """The text with a space for each control code or line break, which a terminal or XML would act on."""
    return text if text.isprintable() else "".join(sign if sign.isprintable() else " " for sign in text)


def without_control_codes(text: str) -> str:
    """`printable` for a document: it keeps line breaks, and many scripts' joiners and direction marks."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)
