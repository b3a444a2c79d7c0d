"""Well-known regrouping puzzles. In each, White and Black change places."""

from functools import cache
from typing import NamedTuple

from chessroute.model.errors import InputError, quoted
from chessroute.model.setup import parse_setup
from chessroute.puzzles.puzzle import Puzzle
from chessroute.puzzles.regroup.rules import RegroupRules
from chessroute.puzzles.regroup.solve import regroup_men
from chessroute.puzzles.solution import Solution


class Classic(NamedTuple):
    name: str
    setup: str
    rules: RegroupRules = RegroupRules()


CLASSICS = {
    "guarini": Classic("Guarini's four knights", "n.n/.../N.N"),
    "guarini-runs": Classic("Guarini's knights, by runs", "n.n/.../N.N", RegroupRules(runs=True)),
    "six-knights": Classic("Six knights", "nnn/.../.../NNN"),
    "six-knights-apart": Classic(
        "Six knights that never attack", "nnn/.../.../NNN", RegroupRules(no_attack=True)
    ),
    "bishops": Classic("Dudeney's bishops", "bbbb/4/4/4/BBBB", RegroupRules(alternate=True, no_attack=True)),
    "ten-squares": Classic("Four knights on ten squares", "n###/...N/nN.#/..##"),
}


@cache
def classic(key: str) -> Puzzle:
    if key not in CLASSICS:
        raise InputError(f"unknown classic {quoted(key)}; choose from {', '.join(CLASSICS)}")
    name, text, rules = CLASSICS[key]
    setup = parse_setup(text)
    solution = regroup_men(setup, goal := setup.with_colors_swapped(), rules)
    assert isinstance(solution, Solution)
    return Puzzle("regroup", solution, name=name, goal=goal, rules=rules)
