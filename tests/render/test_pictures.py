import struct
from xml.etree import ElementTree

import numpy as np
import pytest

import chessroute
from chessroute import Board, InputError
from chessroute.model.window import Window
from chessroute.render.artists import picture_of
from chessroute.render.picture import Diagram, Picture
from chessroute.render.png import svg_to_png
from chessroute.render.svg.document import picture_svg
from chessroute.render.text import picture_text

WALLS = Board.from_mask(np.eye(300, k=5, dtype=bool))
RESULTS = {
    "5x5": lambda: chessroute.route("knight", "c3", "c1", board=5),
    "3x40": lambda: chessroute.route("bishop", "a1", "c39", board="3x40"),
    "1x1": lambda: chessroute.route("zebra", "a1", "a1", board=1),
    "1000": lambda: chessroute.route("knight", (0, 0), (999, 999), board=1000),
    "infinite": lambda: chessroute.route("knight", (-(10**99), 3), (10**99, 5), board="infinite"),
    "long ride": lambda: chessroute.route("queen", (0, 0), (10**99, 10**50), board=Board.infinite()),
    "strip": lambda: chessroute.route("king", (0, 0), (10**18, 1), board=Board(10**19, 2, blocked=[(5, 0)])),
    "walls": lambda: chessroute.route("knight", (0, 200), (299, 0), board=WALLS),
    "no route": lambda: chessroute.route("bishop", (0, 0), (0, 10**9 + 1), board="infinite"),
    "map": lambda: chessroute.distance_map("camel", "d4", "a1"),
    "large map": lambda: chessroute.distance_map("bishop", "a1", board=WALLS),
    "check": lambda: chessroute.check_route("rook", ["a1", "a5", "j9"]),
    "piece": lambda: chessroute.describe_piece("cannon"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_picture_is_small_and_the_same_in_a_file_and_in_jupyter(name, tmp_path):
    result = RESULTS[name]()
    chessroute.draw(result, tmp_path / "picture.svg")
    chessroute.draw(result, tmp_path / "picture.PNG")
    svg = (tmp_path / "picture.svg").read_text("utf-8")
    assert svg == result._repr_svg_()
    assert len(svg) < 400_000
    size = [int(ElementTree.fromstring(svg).get(side)) for side in ("width", "height")]
    assert max(size) < 2500
    assert list(struct.unpack(">II", (tmp_path / "picture.PNG").read_bytes()[16:24])) == [
        2 * side for side in size
    ]


def test_a_route_shows_its_stops_the_first_moves_and_the_target():
    (diagram,) = picture_of(RESULTS["5x5"]()).diagrams
    assert sorted(diagram.labels.values()) == ["1", "2"]
    assert (list(diagram.tints.values()).count("reach"), diagram.tints[2, 0]) == (8, "target")


def test_all_routes_share_one_board():
    (diagram,) = picture_of(chessroute.all_routes("knight", "c3", "c1", board=5)).diagrams
    assert len(diagram.arrows) == 4


def test_a_mask_is_drawn_with_y_down():
    found = chessroute.distance_map("wazir", "a1", board=Board.from_mask([[0, 1], [0, 0]]))
    assert picture_text(picture_of(found)) == "1  W #\n2  1 2\n   a b"


def titled(title):
    return picture_svg(Picture([Diagram(Board(8, 8), Window(0, 0, 8, 8), caption=title)], title))


def test_text_stays_text():
    title = '<script>"&\x00'
    texts = ElementTree.fromstring(titled(title)).iter("{http://www.w3.org/2000/svg}text")
    assert next(texts).text.strip() == title[:-1]


def test_a_png_shows_text_without_system_fonts():
    assert svg_to_png(titled("one")) != svg_to_png(titled("two"))


def test_what_has_no_picture_is_refused(tmp_path):
    for thing in (5, "knight", []):
        with pytest.raises(InputError):
            chessroute.draw(thing, tmp_path / "picture.svg")
