"""What a line is worth, on a scale on which a loss means as much in a lopsided position as in a level one."""

import math

from chessroute.adviser.search.lines import Line

_DECISIVE, _MATE_WORTH, _SHORT_MATE = 300, 1000, 5


def worth(line: Line) -> float:
    """The score, with a lead beyond three pawns counted at a third: one win is much like another."""
    if line.mate_in:
        size: float = _MATE_WORTH + 100 * max(_SHORT_MATE - abs(line.mate_in), 0)
    else:
        size = min(abs(line.score), _DECISIVE + (abs(line.score) - _DECISIVE) / 3, _MATE_WORTH)
    return math.copysign(size, line.score)
