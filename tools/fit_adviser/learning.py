"""Fitting a network to choices: in each position, which rows did the master pick?"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from chessroute.adviser.network.weights import Network

KINDS = 6


class Choice(NamedTuple):
    """The options in one position. The master's pick is any of the rows marked in `picked`."""

    rows: np.ndarray
    kinds: np.ndarray
    picked: np.ndarray
    weight: float = 1.0


class Schedule(NamedTuple):
    epochs: int
    rate: float
    decay: float
    dropout: float
    batch: int


class Learner:
    """AdamW on a softmax over each position's rows.

    A kind of man's hidden layer is a part that all kinds share plus a part of its own, so that what
    knights teach about outposts carries over to bishops. `network` adds the two.
    """

    def __init__(self, choices: Sequence[Choice], units: int, seed: int = 0) -> None:
        self.random = np.random.default_rng(seed)
        self.mean, self.scale = _standard_form(choices)
        width = len(self.mean)
        shapes = {
            "shared": (width, units),
            "hidden": (KINDS, width, units),
            "bias": (KINDS, units),
            "output": (KINDS, units),
            "direct": (KINDS, width + 1),
        }
        self.layers = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()}
        self.layers["shared"] += self.random.normal(0, width**-0.5, shapes["shared"])
        self.layers["output"] += self.random.normal(0, 0.1, units)

    def start_from(self, teacher: "Learner") -> None:
        """Take over the hidden layer of a learner whose inputs are the first of ours."""
        width = len(teacher.mean)
        self.mean[:width], self.scale[:width] = teacher.mean, teacher.scale
        self.layers["shared"][width:] = 0
        for name in ("shared", "hidden"):
            self.layers[name][..., :width, :] = teacher.layers[name]
        self.layers["bias"][:] = teacher.layers["bias"]
        self.layers["output"][:] = teacher.layers["output"] / 2

    def network(self) -> Network:
        """With the standardising of inputs folded in."""
        hidden = (self.layers["shared"] + self.layers["hidden"]) * self.scale[:, None]
        direct = self.layers["direct"].copy()
        direct[:, :-1] *= self.scale
        direct[:, -1] -= direct[:, :-1] @ self.mean
        return Network(hidden, self.layers["bias"] - self.mean @ hidden, self.layers["output"].copy(), direct)

    def fit(self, choices: Sequence[Choice], schedule: Schedule, after_epoch: Callable[[], None]) -> None:
        moments = {name: (np.zeros_like(layer), np.zeros_like(layer)) for name, layer in self.layers.items()}
        starts = range(0, len(choices), schedule.batch)
        step, steps = 0, schedule.epochs * len(starts)
        for _ in range(schedule.epochs):
            order = self.random.permutation(len(choices))
            for start in starts:
                batch = [choices[index] for index in order[start : start + schedule.batch]]
                step += 1
                rate = schedule.rate * min(step / 30, 1 - (step - 1) / steps)
                for name, gradient in self._gradients(batch, schedule.dropout).items():
                    first, second = moments[name]
                    first += 0.1 * (gradient - first)
                    second += 0.01 * (gradient**2 - second)
                    own_part = name in ("hidden", "direct")
                    self.layers[name] *= 1 - rate * schedule.decay * (3 if own_part else 1)
                    self.layers[name] -= rate * (0.4 if own_part else 1) * first / (np.sqrt(second) + 1e-5)
            after_epoch()

    def _gradients(self, batch: Sequence[Choice], dropout: float) -> dict[str, np.ndarray]:
        rows, kinds = (np.concatenate([choice[column] for choice in batch]) for column in (0, 1))
        owners = np.repeat(np.arange(len(batch)), [len(choice.rows) for choice in batch])
        # All rows of one position lose the same units, or the noise would swamp their differences.
        kept = self.random.random((len(batch), self.layers["bias"].shape[1])) >= dropout
        kept = kept.astype(np.float32) / (1 - dropout)
        network, scores, passes = self.network(), np.zeros(len(rows), np.float32), []
        for kind in range(KINDS):
            index = np.flatnonzero(kinds == kind + 1)
            inputs = rows[index].astype(np.float32)
            sums = inputs @ network.hidden[kind] + network.bias[kind]
            gates = (sums > 0) * kept[owners[index]]
            units = sums * gates
            scores[index] = units @ network.output[kind] + inputs @ network.direct[kind, :-1]
            scores[index] += network.direct[kind, -1]
            passes.append((index, inputs, gates, units))
        errors = softmax_errors(scores, batch)
        gradients = {name: np.zeros_like(layer) for name, layer in self.layers.items()}
        for kind, (index, inputs, gates, units) in enumerate(passes):
            error = errors[index, None]
            back = np.hstack([error * network.output[kind] * gates, error])
            totals = back.sum(axis=0)
            by_input = (inputs.T @ back - np.outer(self.mean, totals)) * self.scale[:, None]
            gradients["hidden"][kind], gradients["bias"][kind] = by_input[:, :-1], totals[:-1]
            gradients["direct"][kind] = [*by_input[:, -1], totals[-1]]
            gradients["output"][kind] = errors[index] @ units
        gradients["shared"] = gradients["hidden"].sum(axis=0)
        return gradients


def _standard_form(choices: Sequence[Choice]) -> tuple[np.ndarray, np.ndarray]:
    """Each input's mean and scale. A rare input is not blown up, so that decay holds its weights down."""
    sample = np.concatenate([choice.rows for choice in choices[:: len(choices) // 1500 + 1]]).astype(
        np.float32
    )
    return sample.mean(axis=0), 1 / np.maximum(sample.std(axis=0), 0.6)


def softmax_errors(scores: np.ndarray, batch: Sequence[Choice]) -> np.ndarray:
    """The gradient, by score, of the mean of -log(chance of the picked rows)."""
    sizes = [len(choice.rows) for choice in batch]
    starts = np.cumsum([0, *sizes[:-1]])
    odds = np.exp(np.maximum(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes), -40))
    picked = odds * np.concatenate([choice.picked for choice in batch])
    everything, wanted = (each / np.repeat(np.add.reduceat(each, starts), sizes) for each in (odds, picked))
    weights = np.repeat([choice.weight / len(batch) for choice in batch], sizes)
    return ((everything - wanted) * weights).astype(np.float32)


def scores_of(network: Network, choice: Choice) -> np.ndarray:
    scores = np.zeros(len(choice.rows), np.float32)
    for kind in np.unique(choice.kinds):
        scores[choice.kinds == kind] = network.scores(kind, choice.rows[choice.kinds == kind])
    return scores


def mean_surprise(network: Network, choices: Sequence[Choice]) -> float:
    """-log(chance of the master's pick), in the mean: lower is better."""
    total = 0.0
    for choice in choices:
        scores = scores_of(network, choice)
        total += np.logaddexp.reduce(scores) - np.logaddexp.reduce(scores[choice.picked])
    return float(total / len(choices))
