"""Results that release 1.0.0 pickled, each beside the JSON that it gave for them then."""

import pickle
from pathlib import Path

import pytest

import chessroute

RELEASED = pickle.loads(Path(__file__).with_name("released-results.pickle").read_bytes())


def holds(now, then):
    """Objects may have gained keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", [name for name, (_, written) in RELEASED.items() if written])
def test_a_released_result_still_loads_prints_and_draws(name):
    result, written = RELEASED[name]
    assert holds(chessroute.to_json(result), written)
    assert str(result)
    assert result._repr_svg_() or not result
