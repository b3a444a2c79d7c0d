"""What the page's menus offer."""

from chessroute.files.tables import Record
from chessroute.model.piece_names import NAMED_PIECES
from chessroute.puzzles.regroup.classics import CLASSICS
from chessroute.reading.moves.notation import LANGUAGES
from chessroute.web.calls.fields import Fields


def choices(_: Fields) -> Record:
    return {
        "pieces": [*NAMED_PIECES],
        "languages": [language.name for language in LANGUAGES],
        "classics": {key: each.name for key, each in CLASSICS.items()},
    }
