"""Fitting the weights that combine the network with a search, on games that are new to the network."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import chess
import numpy as np
import torch

from chessroute.adviser.network.layers import Network
from chessroute.adviser.network.weights import EvidenceWeights
from chessroute.adviser.plans.candidates import Prospects
from chessroute.adviser.plans.evidence import PLAN_EVIDENCE, Evidence
from chessroute.engine.lines import Line
from tools.fit_adviser.corpus import Case

_DECAY = 0.001


class Choice(NamedTuple):
    """The options in one position. What was chosen is any of the rows that are `picked`."""

    rows: np.ndarray
    picked: np.ndarray
    weight: float = 1.0


class Studied:
    """A case, with what the network makes of it. `best` is a deeper search's move."""

    def __init__(self, case: Case, network: Network, best: chess.Move) -> None:
        self.case, self.best, self.board = case, best, chess.Board(case.fen)
        prospects = Prospects(self.board, network)
        self.policy, self.prospects = prospects.policy, list(prospects.manoeuvres(chess.BB_ALL))

    def picked(self) -> np.ndarray:
        """The routes with the manoeuvre's ends, and those that start as it did if any do. Last is "none"."""
        played, candidates = self.case.played, [each.candidate for each in self.prospects]
        same_ends = np.array(
            [(each.start, each.target) == (played.from_square, self.case.end) for each in candidates], bool
        )
        same_start = same_ends & np.array([each.line[0] == played for each in candidates], bool)
        return np.append(same_start if same_start.any() else same_ends, self.case.end is None)


def evidence_weights(
    studies: Sequence[Studied], lines: Sequence[Mapping[chess.Move, Line]]
) -> EvidenceWeights:
    """The cases are manoeuvres, and positions taken at random, in which the right plan is "none".

    Both sorts weigh the same in all, so a plan's score is the log of its chance among manoeuvres, raised or
    lowered by how much the position is one for manoeuvring.
    """
    pairs = [
        (study, Evidence(study.board, study.policy, each)) for study, each in zip(studies, lines, strict=True)
    ]
    moves = _fitted(
        [_move_choice(evidence, evidence.move_rows, study.case.played) for study, evidence in pairs]
    )
    best_move = _fitted(
        [_move_choice(evidence, evidence.best_move_rows(), study.best) for study, evidence in pairs]
    )
    ordinary = sum(study.case.end is None for study in studies)
    choices = [
        Choice(
            np.vstack(
                [evidence.plan_rows(study.prospects, evidence.log_chances(moves)), [0] * len(PLAN_EVIDENCE)]
            ),
            study.picked(),
            1 / ordinary if study.case.end is None else 1 / (len(studies) - ordinary),
        )
        for study, evidence in pairs
    ]
    return EvidenceWeights(moves, best_move, _fitted(choices))


def _move_choice(evidence: Evidence, rows: np.ndarray, chosen: chess.Move) -> Choice:
    return Choice(rows, np.array([move == chosen for move in evidence.losses]))


def _fitted(choices: Sequence[Choice]) -> np.ndarray:
    """The weights under which the picked rows are likeliest, a row's odds being e to its weighted sum."""
    choices = [choice for choice in choices if choice.picked.any()]
    rows = torch.from_numpy(np.concatenate([choice.rows for choice in choices])).double()
    picked = torch.from_numpy(np.concatenate([choice.picked for choice in choices]))
    owners = torch.repeat_interleave(torch.tensor([len(choice.rows) for choice in choices]))
    shares = torch.tensor([choice.weight for choice in choices]).double()
    weights = torch.zeros(rows.shape[1], dtype=torch.double, requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def surprise() -> torch.Tensor:
        optimiser.zero_grad()
        odds = (rows @ weights).clamp(-300, 300).exp()
        every, wanted = (
            torch.zeros_like(shares).index_add(0, owners, each) for each in (odds, odds * picked)
        )
        loss = shares @ (every.log() - wanted.log()) / shares.sum() + _DECAY * weights @ weights
        loss.backward()
        return loss

    optimiser.step(surprise)
    return weights.detach().float().numpy()
