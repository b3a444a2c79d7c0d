"""Men as the page draws them."""

from chessroute.files.tables import Record
from chessroute.render.picture import Man
from chessroute.web.assets import art_of


def man_json(man: Man) -> Record:
    return {"name": f"{man.color} {man.piece}", "color": man.color, "art": art_of(man)}
