import pkgutil
from typing import get_args

import pytest

import chessroute.puzzles.kinds
from chessroute import InputError, Piece, make_puzzles
from chessroute.puzzles.kinds import SheetKind, kind_named
from chessroute.puzzles.tasks import SHEET_KINDS, TASKS, KindName


def test_each_kind_has_a_module_of_its_name():
    names = {module.name for module in pkgutil.iter_modules(chessroute.puzzles.kinds.__path__)}
    assert names == set(get_args(KindName)) == set(TASKS)
    assert {name for name in names if isinstance(kind_named(name), SheetKind)} == set(SHEET_KINDS)


@pytest.mark.parametrize("name", SHEET_KINDS)
@pytest.mark.parametrize("piece", ["rook", "pawn", "king", "zebra"])
def test_a_kind_makes_puzzles_for_just_the_pieces_that_it_accepts(name, piece):
    if kind_named(name).accepts(Piece.parse(piece)):
        assert make_puzzles(name, piece=piece, level=1, number=1, seed=1)[0].kind == name
    else:
        with pytest.raises(InputError, match=f"not {piece}"):
            make_puzzles(name, piece=piece, level=1, number=1, seed=1)
