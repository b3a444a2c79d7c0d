"""The optional rules of a regrouping."""

from typing import NamedTuple


class RegroupRules(NamedTuple):
    """The options of `regroup`. With both `alternate` and `runs`, the sides take turns to make a run."""

    alternate: bool = False
    no_attack: bool = False
    runs: bool = False
