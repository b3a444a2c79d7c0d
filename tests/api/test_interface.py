"""The public interface is pinned in interface.json. Run this module to rewrite that file."""

import dataclasses
import inspect
import json
import pickle
import re
from pathlib import Path

import pytest

import chessroute
from chessroute import Board, Piece
from chessroute.cli import commands
from chessroute.model.piece_names import NAMED_PIECES, OTHER_NAMES

PINNED = Path(__file__).with_name("interface.json")
RUY_LOPEZ = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6"
RESULTS = {
    "route": lambda: chessroute.route("knight", "a1", "h8", count=True),
    "no route": lambda: chessroute.route("bishop", "a1", "a2", count=True),
    "map": lambda: chessroute.distance_map("knight", "a1"),
    "check": lambda: chessroute.check_route("knight", ["a1", "b3"]),
    "piece": lambda: chessroute.describe_piece("knight"),
    "reach": lambda: chessroute.reach(RUY_LOPEZ, "f5"),
    "no reach": lambda: chessroute.reach(RUY_LOPEZ, "a2", start="c1"),
    "reach map": lambda: chessroute.reach(RUY_LOPEZ, start="b1"),
    "advise": lambda: chessroute.advise(RUY_LOPEZ, engine=None),
    "review": lambda: chessroute.review("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#", engine=None),
    "force": lambda: chessroute.force("Kf6,Ra1,kh8"),
    "ending": lambda: chessroute.describe_ending("KRvK"),
    "collect": lambda: chessroute.collect("Ra1", ["a5"]),
    "regroup": lambda: chessroute.regroup("n.n/.../N.N"),
    "puzzles": lambda: chessroute.make_puzzles("stars", number=1, seed=1),
}


def signature(function):
    plain = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in plain.parameters.values()]
    return str(plain.replace(parameters=parameters, return_annotation=plain.empty))


def key_paths(value, prefix=""):
    if isinstance(value, list):
        return {path for item in value for path in key_paths(item, prefix)}
    if not isinstance(value, dict):
        return set()
    return {
        path for key, item in value.items() for path in {prefix + key} | key_paths(item, f"{prefix}{key}.")
    }


def interface():
    public = {name: getattr(chessroute, name) for name in chessroute.__all__}
    callables = {name: value for name, value in public.items() if inspect.isfunction(value)} | {
        "Board": Board,
        "Board.infinite": Board.infinite,
        "Board.from_mask": Board.from_mask,
        "Piece.parse": Piece.parse,
        "Square": chessroute.Square,
    }
    flags = {
        name: " ".join(option for each in commands.get_command(None, name).params for option in each.opts)
        for name in commands.list_commands(None)
    }
    return {
        "names": sorted(public),
        "signatures": {name: signature(value) for name, value in callables.items()},
        "commands": flags,
        "json": {name: sorted(key_paths(chessroute.to_json(make()))) for name, make in RESULTS.items()},
        "pieces": " ".join(sorted([*NAMED_PIECES, *OTHER_NAMES])),
    }


def test_the_interface_is_as_pinned():
    assert interface() == json.loads(PINNED.read_text())


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_is_frozen_pickles_draws_and_has_its_json_keys_as_attributes(name):
    result = RESULTS[name]()
    keys = json.loads(json.dumps(chessroute.to_json(result)))
    assert [key for key in keys if not hasattr(result, key)] == []
    assert pickle.loads(pickle.dumps(result)) == result
    assert result._repr_svg_().startswith("<svg")
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(result, next(iter(keys)), None)


def test_type_checkers_see_every_public_name():
    stub = Path(chessroute.__file__).with_suffix(".pyi").read_text()
    assert sorted(re.findall(r" as (\w+)", stub)) == sorted(chessroute.__all__)


if __name__ == "__main__":
    PINNED.write_text(json.dumps(interface(), indent=1) + "\n")
