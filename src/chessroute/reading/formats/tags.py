"""PGN's tags, such as `[White "Tal"]`, well formed or not."""

import re
from collections.abc import Mapping
from typing import NamedTuple

_NAMES = ("Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN", "SetUp", "Variant")
_USUAL_NAMES = {name.lower(): name for name in _NAMES}
_QUOTES = "\"“”„«»'‘’"

TAG_START = rf"\[\ *(?:[A-Za-z0-9][A-Za-z0-9_+\#=:-]{{0,80}}\s*[{_QUOTES}]|(?i:FEN|Variant)\s)"
"""What is surely a tag, wherever it stands."""
TAG_AHEAD = re.compile(TAG_START)

_TAG = re.compile(
    rf"""\[\ *(?P<name>[^\s{_QUOTES}]+)\s*
        (?: "(?P<exact>(?:[^"\\]|\\.)*+)"\s*\] | (?P<loose>.*?)(?:[{_QUOTES}]\ *\]|$) )""",
    re.VERBOSE,
)
# Spaces or other letters in the name, no quotes, no opening bracket, or brackets of another shape.
_MALFORMED = re.compile(
    rf"""(?: [\[(<]*\ *(?P<words>[^\W\d][\w\ .:=/-]{{0,80}}?)\s*
             [{_QUOTES}](?P<quoted>[^"\]]*)[{_QUOTES}]\ *[\])>]+
           | \[+\ *(?P<word>[^\W\d]\w*)[\s:=]+(?P<bare>[^\[\]]*)\]+ )""",
    re.VERBOSE,
)


class Tag(NamedTuple):
    name: str
    value: str
    end: int
    """Its end in the line."""


def tag_at(line: str, at: int) -> Tag:
    """The tag where `TAG_AHEAD` has matched."""
    tag = _TAG.match(line, at)
    assert tag is not None
    if tag["exact"] is None:
        value = tag["loose"].strip(f"{_QUOTES}] ")
    else:
        value = re.sub(r'\\(["\\])', r"\1", tag["exact"]) if "\\" in tag["exact"] else tag["exact"]
    return Tag(_usual(tag["name"]), value, tag.end())


def malformed_tag_at(line: str, at: int) -> Tag | None:
    """What may be meant as a tag, if tags stand beside it."""
    tag = _MALFORMED.match(line, at)
    if tag is None:
        return None
    name = _usual(tag["word"] or tag["words"].replace(" ", ""))
    return Tag(name, tag["bare"].strip(f"{_QUOTES} ") if tag["word"] else tag["quoted"], tag.end())


def _usual(name: str) -> str:
    name = name.rstrip(":=")
    return _USUAL_NAMES.get(name.lower(), name)


def tags_text(headers: Mapping[str, str]) -> str:
    """A line for each tag."""
    escaped = {name: re.sub(r'(["\\])', r"\\\1", value) for name, value in headers.items()}
    return "".join(f'[{name} "{value}"]\n' for name, value in escaped.items())
