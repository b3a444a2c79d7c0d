"""One move as people write it: SAN, long algebraic or UCI, in figurines or the letters of nine languages."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import chess

from chessroute.files.encodings import CODE_PAGES
from chessroute.model.errors import InputError, quoted


@dataclass(frozen=True)
class Language:
    name: str
    codes: tuple[str, ...]
    letters: dict[str, str] = field(compare=False)
    """From its piece letters to the English ones."""
    code_pages: tuple[str, ...]
    """Those in which its writers save a file that is not Unicode."""


def _language(name: str, codes: str, letters: str, *code_pages: str) -> Language:
    return Language(name, tuple(codes.split()), dict(zip(letters.split(), "KQRBN", strict=True)), code_pages)


def _with_latin_twins(language: Language) -> Language:
    """The language with the Latin letters that look like its Cyrillic ones, and are often typed for them."""
    twins = str.maketrans("КрСТ", "KpCT")
    latin = {letter.translate(twins): piece for letter, piece in language.letters.items()}
    return replace(language, letters=language.letters | latin | {"Kр": "K", "Кp": "K"})


ENGLISH = _language("English", "en", "K Q R B N", *CODE_PAGES)
LANGUAGES = (
    ENGLISH,
    _language("German", "de deutsch", "K D T L S", "cp1252"),
    _language("Polish", "pl polski", "K H W G S", "cp1250"),
    _language("French", "fr français", "R D T F C", "cp1252"),
    _language("Spanish", "es español", "R D T A C", "cp1252"),
    _language("Italian", "it italiano", "R D T A C", "cp1252"),
    _language("Dutch", "nl nederlands", "K D T L P", "cp1252"),
    _with_latin_twins(_language("Russian", "ru русский", "Кр Ф Л С К", "cp1251")),
    _with_latin_twins(_language("Ukrainian", "uk ua українська", "Кр Ф Т С К", "cp1251")),
)

_FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", [*"KQRBN", ""] * 2, strict=True))
_LATIN_SQUARES = str.maketrans("асех", "acex")
_LETTER = r"[КK][рp]|[^\W\d_]|[♔-♟]"
_FILE = r"[a-hасе]"
_TAKES = "xXх×:Ч"
"""The last is what Windows-1251 makes of ×."""
_DASH = r"[-‐‑–—−]"

MOVE_PATTERN = rf"""(?:
    (?P<castling>[O0oОо](?:{_DASH}[O0oОо]){{1,2}}|OOO?)
  | (?P<null>--(?!-)|Z0|0000|@@@@)
  | (?P<lead>{_LETTER})??(?P<file>{_FILE})?(?P<rank>[1-8])?(?P<sign>[{_TAKES}]|(?<=[\w♔-♟]){_DASH})?
    (?P<target>(?:{_FILE}|[A-H])[1-8]|(?<=[a-hасеx:]){_FILE})
    (?:(?<=[18])[=/]?(?P<promotion>{_LETTER})|(?<=[18])\((?P<bracketed>{_LETTER})\))?
    (?:[+\#]?\s?(?:e\.\s?p\.?|ep))?
)[+\#†‡×:]{{0,2}}?(?![\w♔-♟@]|[+\#†‡×:](?![-−–=/])|(?:{_DASH}|/)\w)"""
"""For `re.VERBOSE`. It matches a whole word or nothing, so no part of a move is ever dropped."""

_MOVE = re.compile(MOVE_PATTERN, re.VERBOSE)


class WrittenMove(NamedTuple):
    lead: str
    """A piece letter or a figurine; empty for a pawn, castling or a null move."""
    body: str
    """The rest, in the SAN that python-chess reads, up to any promotion."""
    promotion: str = ""
    takes: bool = False
    shouted: bool = False
    """Written in capitals, so that B may be the bishop or the file."""

    @property
    def letters(self) -> set[str]:
        """The letters that tell the language. A small letter of promotion is UCI's, and so English."""
        return {each for each in (self.lead, self.promotion) if each[:1].isupper() and not self.shouted}

    @property
    def ignores_case(self) -> bool:
        return self.shouted or self.lead.islower()


def parse_language(value: object) -> Language | None:
    if value is None:
        return None
    for language in LANGUAGES:
        if isinstance(value, str) and value.strip().lower() in (language.name.lower(), *language.codes):
            return language
    known = ", ".join(f"{each.name} ({each.codes[0]})" for each in LANGUAGES)
    raise InputError(f"the language {quoted(value)} is not one of {known}")


@lru_cache(maxsize=4096)
def written_move(word: str) -> WrittenMove:
    """Take apart a word that `MOVE_PATTERN` has matched."""
    parts = _MOVE.match(word)
    assert parts is not None
    if castling := parts["castling"]:
        return WrittenMove("", "O-O-O" if len(re.sub(_DASH, "", castling)) == 3 else "O-O")
    if parts["null"]:
        return WrittenMove("", "--")
    body = f"{parts['file'] or ''}{parts['rank'] or ''}{parts['target']}".translate(_LATIN_SQUARES)
    promotion = parts["promotion"] or parts["bracketed"] or ""
    takes = (parts["sign"] or "-") in _TAKES
    return WrittenMove(parts["lead"] or "", body.lower(), promotion, takes, shouted=not body.islower())


def legal_readings(
    board: chess.Board, move: WrittenMove, language: Language, *, any_case: bool = False
) -> list[chess.Move]:
    """Every legal move that may be meant. With `any_case`, bxc3 may be a bishop's move as well."""
    if move.body in ("O-O", "O-O-O", "--"):
        return [] if move.body == "--" and board.is_check() else _parsed(board, move.body)
    promotion = _piece(move.promotion, language) if move.promotion else ""
    if move.promotion in tuple("qrbn") and not move.lead:
        promotion = move.promotion.upper()
    if promotion is None or (move.takes and not move.lead and len(move.body) == 2 and move.body[1].isdigit()):
        return []
    spellings = _spellings(move, language, any_case)
    return [each for piece, body in spellings for each in _moves_spelt(board, piece, body, promotion)]


def _piece(letter: str, language: Language) -> str | None:
    return _FIGURINES.get(letter, language.letters.get(letter.capitalize()))


def _spellings(move: WrittenMove, language: Language, any_case: bool) -> list[tuple[str, str]]:
    """The ways to part the move into an English piece letter, which is empty for a pawn, and the rest."""
    lead, body = move.lead, move.body
    piece = _piece(lead, language) if lead else ""
    if lead == "P" and language is ENGLISH and not move.shouted:
        piece = ""
    if lead and piece == "" and move.takes and len(body) == 2:  # Pxd5 leaves the pawn's file unsaid.
        return [("", file + body) for file in chess.FILE_NAMES]
    options = [(piece, body)]
    if move.shouted and lead in tuple("ABCDEFGH"):
        options.append(("", lead.lower() + body))
    elif any_case and not lead and len(body) > 2 and body[1].isalpha():
        options.append((_piece(body[0], language), body[1:]))
    return [(piece, rest) for piece, rest in options if piece is not None]


def _moves_spelt(board: chess.Board, piece: str, body: str, promotion: str) -> list[chess.Move]:
    if not piece and body.isalpha():  # A pawn's capture by its files alone, as in `ed`.
        return [each for rank in chess.RANK_NAMES for each in _moves_spelt(board, "", body + rank, promotion)]
    if not piece and len(body) == 3 and (body[0] == body[1] or body[0].isdigit()):
        return []  # python-chess would take `bb5` for the pawn's `b5`.
    return _parsed(board, piece + body + promotion)


def _parsed(board: chess.Board, san: str) -> list[chess.Move]:
    try:
        return [board.parse_san(san)]
    except chess.AmbiguousMoveError:
        end = max(index for index, sign in enumerate(san) if sign.isdigit()) + 1
        return [
            move
            for move in board.generate_legal_moves(to_mask=1 << chess.parse_square(san[end - 2 : end]))
            if board.piece_type_at(move.from_square) == chess.Piece.from_symbol(san[0]).piece_type
        ]
    except ValueError:
        return []
