"""What a search's lines say for or against a manoeuvre."""

import math
from collections import defaultdict
from collections.abc import Mapping

import chess

from chessroute.adviser.plans.candidates import Candidate
from chessroute.adviser.search.lines import Line

EVIDENCE = (
    "the ranker's own score",
    "pawns that the first move loses",
    "log of that loss",
    "the first move's line takes the piece to the target",
    "some line takes the piece to the target",
    "share of good lines that take the piece to the target",
    "share of good lines that move the piece",
    "share of good lines in which the piece starts this way",
)

_DECISIVE, _MATE_WORTH, _SHORT_MATE = 300, 1000, 5
_GOOD_LINE_MARGIN = 40


def worth(line: Line) -> float:
    """The score, with a lead beyond three pawns counted at a third: one win is much like another."""
    if line.mate_in:
        size: float = _MATE_WORTH + 100 * max(_SHORT_MATE - abs(line.mate_in), 0)
    else:
        size = min(abs(line.score), _DECISIVE + (abs(line.score) - _DECISIVE) / 3, _MATE_WORTH)
    return math.copysign(size, line.score)


class Evidence:
    """`losses` holds the centipawns by which each legal move falls short of the best."""

    def __init__(self, lines: Mapping[chess.Move, Line]) -> None:
        best = max(map(worth, lines.values()))
        self.losses = {move: best - worth(line) for move, line in lines.items()}
        self._visits = {move: _visits(line) for move, line in lines.items()}
        weights = {move: math.exp(-loss / _GOOD_LINE_MARGIN) for move, loss in self.losses.items()}
        total = sum(weights.values())
        self._shares: dict[tuple[object, ...], float] = defaultdict(float)
        for move, visits in self._visits.items():
            for start, stops in visits.items():
                events = [
                    ("moves", start),
                    ("starts", start, stops[0]),
                    *(("visits", start, stop) for stop in set(stops)),
                ]
                for event in events:
                    self._shares[event] += weights[move] / total

    def on(self, candidate: Candidate, score: float) -> tuple[float, ...]:
        """In the order of `EVIDENCE`."""
        start, first, shares = candidate.start, candidate.line[0], self._shares
        loss, arrivals = min(self.losses[first], 200), shares.get(("visits", start, candidate.target), 0)
        return (
            score,
            loss / 100,
            math.log1p(loss / 15),
            candidate.target in self._visits[first].get(start, ()),
            arrivals > 0,
            math.sqrt(arrivals),
            math.sqrt(shares.get(("moves", start), 0)),
            math.sqrt(shares.get(("starts", start, candidate.line[candidate.helped].to_square), 0)),
        )


def _visits(line: Line) -> dict[chess.Square, list[chess.Square]]:
    """Where each man of the side that starts goes in the line, by the square that it starts on."""
    homes: dict[chess.Square, chess.Square] = {}
    visits: dict[chess.Square, list[chess.Square]] = {}
    for move in line.moves[::2]:
        homes[move.to_square] = home = homes.pop(move.from_square, move.from_square)
        visits.setdefault(home, []).append(move.to_square)
    return visits
