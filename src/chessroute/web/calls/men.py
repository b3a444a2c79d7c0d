"""Men as the page draws them."""

from chessroute.files.tables import Record
from chessroute.model.piece_names import ORTHODOX_LETTERS
from chessroute.render.picture import Man


def man_json(man: Man) -> Record:
    return {"name": f"{man.color} {man.piece}", "color": man.color, "art": _art_of(man)}


def _art_of(man: Man) -> str:
    """The address of the man's picture."""
    name = man.piece if man.piece in ORTHODOX_LETTERS.values() else man.initial
    return f"men/{man.color}-{name if name.isalpha() else 'X'}.svg"
