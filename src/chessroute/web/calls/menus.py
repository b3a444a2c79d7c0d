"""What the page's menus offer."""

from chessroute.engine.budgets import STRENGTHS
from chessroute.files.tables import Record
from chessroute.model.limits import MAX_MAPPED_SIDE
from chessroute.model.piece import Piece
from chessroute.model.piece_names import NAMED_PIECES, ORTHODOX_LETTERS
from chessroute.puzzles.classics import CLASSICS
from chessroute.puzzles.kinds import SheetKind, kind_named
from chessroute.puzzles.tasks import SHEET_KINDS
from chessroute.reading.moves.notation import LANGUAGES
from chessroute.web.calls.endings_classics import CLASSIC_ENDINGS, TOO_LARGE_FOR_A_BROWSER
from chessroute.web.calls.fields import Fields


def choices(fields: Fields) -> Record:
    left_out = TOO_LARGE_FOR_A_BROWSER if fields.flag("in_browser") else set()
    endings = {
        group: [each._asdict() for each in members if each.name not in left_out]
        for group, members in CLASSIC_ENDINGS.items()
    }
    return {
        "pieces": [*NAMED_PIECES],
        "orthodox": [*ORTHODOX_LETTERS.values()],
        "languages": [language.name for language in LANGUAGES],
        "strengths": [*STRENGTHS],
        "most_side": MAX_MAPPED_SIDE,
        "puzzle_pieces": {name: _pieces_for(name) for name in SHEET_KINDS},
        "classics": {key: each.name for key, each in CLASSICS.items()},
        "endings": {group: members for group, members in endings.items() if members},
    }


def _pieces_for(kind_name: str) -> list[str]:
    kind = kind_named(kind_name)
    assert isinstance(kind, SheetKind)
    return [name for name in NAMED_PIECES if kind.accepts(Piece.parse(name))]
