"""The words of a game's moves. Nothing is passed over: what is no known word is `junk`."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from chessroute.reading.moves.notation import MOVE_PATTERN

# Ѕ is what Windows-1251 makes of ½.
_HALF = r"(?:1/2|[½Ѕ]|0[.,]5)"
_SCORE = rf"(?:{_HALF}|[01](?:[.,]0|F)?)"
_TO = r"[ ]?[-–—−:][ ]?"
_CASTLING = r"0[ ]?[-–—−][ ]?0(?![.,][05]|F)"
RESULT_PATTERN = (
    rf"(?:(?<![\w/$.:-])(?:(?!{_CASTLING}){_SCORE}{_TO}{_SCORE}|{_HALF}|[-+]:[-+]|-/-)(?![\w/:]|[-.]\w)"
    r"|(?<!\w)\*(?![\w*-])|\*(?![^\s\[{]))"
)
"""Any two scores, as arbiters may award them, but for `0-0`, which only its place tells from castling."""

GLYPHS = {
    glyph: code
    for code, glyphs in {
        1: "!",
        2: "?",
        3: "!! ‼",
        4: "?? ⁇",
        5: "!? ⁉",
        6: "?! ⁈",
        7: "□ ™ forced",
        9: "worst",
        10: "=",
        11: "quiet",
        12: "↹",
        13: "∞ ~",
        14: "⩲ ² += +/=",
        15: "⩱ ³ =+ =/+",
        16: "± +/- +/−",
        17: "∓ µ -/+ −/+",
        18: "+- +− +– +--",
        19: "-+ −+ –+ --+",
        22: "⨀ ⊙ zz",
        24: "◯",
        30: "↻",
        31: "↺",
        32: "⟳",
        36: "↑ ƒ",
        37: "↓",
        38: "⇑",
        39: "⇓",
        40: "→",
        41: "←",
        42: "&/-",
        43: "&/+",
        44: "=/∞ =∞ ~= =~ =/&",
        46: "+/&",
        47: "-/&",
        48: "⊞",
        54: "⟩",
        56: "⟫",
        58: "⋙",
        60: "⟨",
        62: "⟪",
        64: "⋘",
        92: "↗",
        93: "↖",
        96: "⇈",
        97: "⇊",
        130: "⇄",
        132: "⇆",
        136: "⊕",
        137: "⊖",
        140: "∆ Δ",
        141: "∇",
        142: "⌓",
        143: "≤",
        145: "RR",
        146: "N TN",
        201: "D",
    }.items()
    for glyph in glyphs.split()
}
"""Signs of judgement, with their numbers in PGN."""

_GLYPH = "|".join(re.escape(glyph) + r"\b" * glyph.isalpha() for glyph in sorted(GLYPHS, key=len)[::-1])
# No sign may be passed over just before a square: `?f3` is what a lossy save leaves of `♘f3`, and the N of
# a novelty or the D of a diagram may be a piece that has come loose. A `lone` sign, such as
# Scid's `|^`, can be no part of a move.
_TOKEN = re.compile(
    rf"""(?P<comment>\{{[^}}]*\}}|;.*|\[%[^\]\n]{{0,500}}\]|\[\#\]
          |(?i:(?:(?:white|black)\ )?(?:resign(?:s|ed)|wins)|(?:check|stale)?mate|drawn?)\b\.?)
      | (?P<open>\() | (?P<close>\))
      | (?P<result>{RESULT_PATTERN})
      | (?P<number>[1-9][0-9]{{0,5}}(?:(?:\s?[.…])+|(?![\d:/-]))|0(?:\s?[.…])+|(?:\s?[.…]){{2,}}|…)
      | (?P<lone>(?<!\S)(?!(?:{_GLYPH}|-+|[+_])(?!\S))(?:[-+=/\\~&^_|<>]{{1,6}}|@|\[\+?\])(?!\S))
      | (?P<glyph>(?![ND]\W*x?[a-h][1-8])(?:\$[0-9]{{1,3}}(?![0-9])|{_GLYPH})(?![a-hx]))
      | (?P<move>{MOVE_PATTERN})
      | (?P<filler>,|[+\#.!?](?![a-hx])|e\.\s?p\b\.?|ep\b)
      | (?P<symbol>[^\w\s\x00-\x7f♔-♟\ufffd]++(?!\W*[a-hxасе]|\w))
      | (?P<junk>[^\s(){{]+|\{{)""",
    re.VERBOSE,
)


class Token(NamedTuple):
    kind: str
    """comment, open, close, result, number, glyph, move, symbol (a glyph with no number) or junk."""
    text: str


def tokens_in(text: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(text):
        if found.lastgroup != "filler":
            yield Token("symbol" if found.lastgroup == "lone" else found.lastgroup or "", found[0])


def is_full_move(token: Token) -> bool:
    """Whether it can hardly be a word of prose, as `de` and `--` can."""
    return token.kind == "move" and bool(re.search(r"[1-8]|^O-O|^0-0", token.text))


def first_move_number(text: str) -> int | None:
    """The number of the move that the text begins with: 0 if it has none, None if it begins otherwise."""
    words = list(islice((each for each in tokens_in(text[:1000]) if each.kind != "comment"), 3))
    if words and words[0].kind == "number":
        # A slip in the first move does not make prose of the line.
        return (move_number_of(words[0]) or 0) if any(map(is_full_move, words)) else None
    return 0 if words and is_full_move(words[0]) else None


def move_number_of(token: Token) -> int | None:
    digits = re.match(r"[0-9]+", token.text)
    return int(digits[0]) if digits else None


def standard_result(text: str) -> str:
    """One of PGN's four: `*` stands for any that is no win and no draw."""
    won, lost = r"(?:1(?:[.,]0|F)?|\+)", r"(?:0(?:[.,]0|F)?|-)"
    patterns = {"1-0": won + _TO + lost, "0-1": lost + _TO + won, "1/2-1/2": f"{_HALF}(?:{_TO}{_HALF})?"}
    return next((result for result, pattern in patterns.items() if re.fullmatch(pattern, text.strip())), "*")


def marks_black(token: Token) -> bool:
    """Whether a move number is that of Black's move, as `12...` is."""
    return token.text.count(".") > 1 or "…" in token.text
