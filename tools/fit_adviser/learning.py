"""Fitting the network with PyTorch."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor

from chessroute.adviser.network.inputs import Inputs
from chessroute.adviser.network.layers import HABITS, KIND_SQUARES, Network
from tools.fit_adviser.examples import Batch

MAN_UNITS, BOARD_UNITS, PLACE_UNITS, TOP_UNITS = 64, 128, 128, 64
RATE, DECAY = 0.005, 0.02
EMPHASIS = (1, 3, 1.5)
"""On each of the `surprises`. Manoeuvres are the aim, though few moves begin one."""
_KINDS = 6
_WARM_STEPS = 30
_REPORTS = 20


class TensorNetwork(Network):
    def _floats(self, table: np.ndarray) -> Tensor:
        return torch.from_numpy(table).float()

    def _take(self, rows: Tensor, indices: np.ndarray) -> Tensor:
        return rows.index_select(0, torch.from_numpy(indices))

    def _relu(self, sums: Tensor) -> Tensor:
        return sums.relu()

    def _joined(self, parts: Sequence[Tensor]) -> Tensor:
        return torch.cat(parts)


class Learner:
    """The network's weights in the form that learns fastest, from which `layers` makes the plain ones.

    Features are standardised. A kind of man's weights are a part that all kinds share plus a part of its
    own, so that what knights teach about outposts carries over to bishops. Likewise, a square's are those
    of its file and rank plus its own.
    """

    def __init__(self, sample: Inputs) -> None:
        torch.manual_seed(0)
        torch.set_num_threads(1)  # The matrices are too small to share out, and so the sums repeat exactly.
        width, routes = len(sample.man_table), len(sample.route_table)
        self._standards = {"man": _standard(sample.man_table), "place": _standard(sample.place_table)}
        self.matrices = {
            "man": _random(width, MAN_UNITS),
            "place": _random(width, PLACE_UNITS),
            "man by kind": torch.zeros(width, _KINDS * MAN_UNITS),
            "place by kind": torch.zeros(width, _KINDS * PLACE_UNITS),
            "man to place": _random(MAN_UNITS, PLACE_UNITS) / 2,
            "board to place": _random(BOARD_UNITS, PLACE_UNITS) / 2,
            "team": _random(MAN_UNITS, BOARD_UNITS),
            "move": _random(PLACE_UNITS, TOP_UNITS),
            "first": _random(PLACE_UNITS, TOP_UNITS),
            "end": _random(PLACE_UNITS, TOP_UNITS),
        }
        self.others = {
            "man square": torch.zeros(_KINDS, 8, 8, MAN_UNITS),
            "place square": torch.zeros(_KINDS, 8, 8, PLACE_UNITS),
            "man file": torch.zeros(_KINDS, 1, 8, MAN_UNITS),
            "place file": torch.zeros(_KINDS, 1, 8, PLACE_UNITS),
            "man rank": torch.zeros(_KINDS, 8, 1, MAN_UNITS),
            "place rank": torch.zeros(_KINDS, 8, 1, PLACE_UNITS),
            "board": _random(sample.board_rows.shape[1], BOARD_UNITS) * 2,
            "habit": torch.zeros(BOARD_UNITS, HABITS * KIND_SQUARES),
            "route": _random(routes, TOP_UNITS),
            "move bias": torch.zeros(TOP_UNITS),
            "first bias": torch.zeros(TOP_UNITS),
            "stay bias": torch.full([2], 5.0),
            "move score": _random(TOP_UNITS, 1),
            "stay score": _random(TOP_UNITS, 2),
            "end score": _random(TOP_UNITS, 2),
        }
        for weights in chain(self.matrices.values(), self.others.values()):
            weights.requires_grad_()

    def layers(self) -> dict[str, Tensor]:
        layers = self.matrices | self.others
        for name, (mean, scale) in self._standards.items():
            own = layers.pop(f"{name} by kind").unflatten(1, (_KINDS, -1)).transpose(0, 1)
            layers[name] = (layers[name] + own / 2) * scale[:, None]
            squares = layers[f"{name} square"] + layers.pop(f"{name} file") + layers.pop(f"{name} rank")
            layers[f"{name} square"] = (squares - (mean @ layers[name])[:, None, None]).flatten(0, 2)
        # These two sum many inputs that rise and fall together, so they must learn more slowly.
        return layers | {"team": layers["team"] / 12, "habit": layers["habit"] / 4}

    def network(self) -> Network:
        return Network({name: layer.detach().numpy() for name, layer in self.layers().items()})

    def fit(self, batches: Iterable[Batch], steps: int) -> Iterator[np.ndarray]:
        """Learn from each batch once. Now and then it yields the mean `surprises` of the latest batches."""
        optimisers = [
            torch.optim.Muon(self.matrices.values(), RATE, DECAY, adjust_lr_fn="match_rms_adamw", ns_steps=4),
            torch.optim.AdamW(self.others.values(), RATE, (0.9, 0.99), weight_decay=DECAY, fused=True),
        ]
        schedules = [
            torch.optim.lr_scheduler.LambdaLR(
                each, lambda step: min((step + 1) / _WARM_STEPS, 1 - step / steps)
            )
            for each in optimisers
        ]
        recent = []
        for step, batch in enumerate(batches, 1):
            losses = surprises(TensorNetwork(self.layers()), batch)
            (losses @ torch.tensor(EMPHASIS).double()).backward()
            for optimiser, schedule in zip(optimisers, schedules, strict=True):
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
            recent.append(losses.detach().numpy())
            if (steps - step) % (steps // _REPORTS + 1) == 0:
                yield np.mean(recent, axis=0)
                recent.clear()


def surprises(network: TensorNetwork, batch: Batch) -> Tensor:
    """-log(chance), for a position in the mean: of the move, of its manoeuvre, and of its run of moves."""
    inputs, weights = batch.inputs, torch.from_numpy(batch.weights / batch.weights.sum()).double()
    moves, stays, ends = (scores.double() for scores in network.scores(inputs))
    positions = torch.from_numpy(inputs.army.positions[inputs.men])
    odds = torch.zeros_like(weights).index_add(0, positions[inputs.steps], moves.exp())
    of_moves = weights @ (odds.log() - moves[batch.played])
    pairs, ended, stayed = map(torch.from_numpy, (inputs.pair_firsts, batch.ended, batch.stayed))
    chosen = (stays * stayed).index_add(0, pairs, ends * ended)
    # An end that was not on offer, such as a square that another man had yet to leave, teaches nothing.
    is_known = stayed.float().index_add(0, pairs, ended.float())
    of_ends = (stays.exp().index_add(0, pairs, ends.exp()).log() - chosen) * is_known
    return torch.cat([of_moves[None], weights[positions[inputs.firsts]] @ of_ends])


def _random(inputs: int, units: int) -> Tensor:
    return torch.randn(inputs, units) / inputs**0.5


def _standard(table: np.ndarray) -> tuple[Tensor, Tensor]:
    """Each feature's mean and scale. A rare feature is not blown up, so that decay holds its weights down."""
    rows = torch.from_numpy(table).float()
    return rows.mean(dim=1), 1 / rows.std(dim=1).clamp(min=0.4)
