"""Answers published elsewhere."""

import json

import numpy as np
import pytest

import chessroute
from tests.support import SHARED, cases, run

pytestmark = pytest.mark.outside


@pytest.mark.parametrize("name", ["orthodox.jsonl", "leapers.jsonl", "counts.jsonl", "huge.jsonl"])
def test_cases_pass_through_batch(name):
    result = run("batch", SHARED / "cases" / name)
    assert result.exit_code == 0, result.stderr
    for case, line in zip(cases(name), result.stdout.splitlines(), strict=True):
        answer = json.loads(line)
        assert {key: str(answer[key]) for key in case["expect"]} == {
            key: str(value) for key, value in case["expect"].items()
        }, case


def sequence(name):
    return json.loads((SHARED / "cases" / "sequences.json").read_text())[name]["values"]


def test_knight_diameters():
    for side, diameter in enumerate(sequence("OEIS A232007")[:40], 1):
        report = chessroute.describe_piece("knight", board=side)
        assert (report.diameter if report.connected else -1) == diameter


def test_knight_rings():
    rings = sequence("OEIS A018842")
    array = chessroute.distance_map("knight", (0, 0), board="infinite", max_moves=len(rings) - 1).array
    assert np.bincount(array[array >= 0]).tolist() == rings
