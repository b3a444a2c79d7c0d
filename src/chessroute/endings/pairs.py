"""Numbers for corresponding squares, as in the books: two squares share a number just if they correspond."""

from collections import defaultdict
from collections.abc import Sequence
from math import dist
from typing import NamedTuple, TypeAlias

from chessroute.endings.state import COLORS, EndingState, is_royal, king_square
from chessroute.model.square import Square

Pair: TypeAlias = tuple[Square, Square]
"""The white king's square and the black king's."""

_MOST_NUMBERS = 16


class PairGroup(NamedTuple):
    """Squares that share a number: each of White's corresponds to each of Black's."""

    white: tuple[Square, ...]
    black: tuple[Square, ...]


def numbered_groups(pairs: Sequence[Pair], state: EndingState) -> tuple[PairGroup, ...]:
    """The first is where the kings are closest. Of too many, those nearest to the kings are kept."""
    by_white = [PairGroup(*each) for each in _grouped(pairs)]
    by_black = [PairGroup(*each[::-1]) for each in _grouped([(black, white) for white, black in pairs])]
    groups = min(by_white, by_black, key=lambda some: sum(len(white + black) for white, black in some))
    kings = [king_square(state, color) for color in COLORS]
    others = [square for square, man in state.setup.men.items() if not is_royal(man)]

    def remoteness(group: PairGroup) -> float:
        return sum(min(dist(king, at) for at in squares) for king, squares in zip(kings, group, strict=True))

    def depth(group: PairGroup) -> tuple[float, float]:
        gaps = ((dist(white, black), white, black) for white in group.white for black in group.black)
        gap, *closest = min(gaps)
        return gap, sum(dist(square, other) for square in closest for other in others)

    return tuple(sorted(sorted(groups, key=remoteness)[:_MOST_NUMBERS], key=depth))


def _grouped(pairs: Sequence[Pair]) -> list[tuple[tuple[Square, ...], tuple[Square, ...]]]:
    """The first squares that have the same partners, with those partners."""
    partners, groups = defaultdict(list), defaultdict(list)
    for square, partner in sorted(pairs):
        partners[square].append(partner)
    for square, its_partners in partners.items():
        groups[tuple(its_partners)].append(square)
    return [(tuple(squares), their_partners) for their_partners, squares in groups.items()]
