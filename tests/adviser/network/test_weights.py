import chess
import numpy as np
import pytest

import chessroute
from chessroute.adviser.network.policy import policies
from chessroute.adviser.network.weights import read_weights, shipped_weights
from chessroute.adviser.plans.evidence import BEST_MOVE_EVIDENCE, MOVE_EVIDENCE, PLAN_EVIDENCE
from tests.adviser.samples import wanderings
from tools.fit_adviser.signature import signature


def test_the_features_have_the_values_that_the_weights_were_fitted_to():
    assert list(signature().items()) == list(shipped_weights().signature.items())


def test_each_piece_of_evidence_has_a_weight():
    weights = shipped_weights().evidence
    assert [*map(len, weights)] == [len(MOVE_EVIDENCE), len(BEST_MOVE_EVIDENCE), len(PLAN_EVIDENCE)]


def test_saved_weights_read_back_the_same(tmp_path):
    shipped_weights().save(tmp_path / "weights.npz")
    read = read_weights(tmp_path / "weights.npz")
    for name, layer in shipped_weights().network.layers.items():
        np.testing.assert_allclose(read.network.layers[name], layer, rtol=1e-5)


def test_weights_of_another_format_are_refused(tmp_path):
    np.savez(tmp_path / "weights.npz", version=99)
    with pytest.raises(chessroute.ChessrouteError, match="format 99"):
        read_weights(tmp_path / "weights.npz")


def test_chances_add_up_and_do_not_depend_on_the_other_positions_asked_about():
    boards, network = [chess.Board("8/2P2k2/8/8/8/8/8/K7 w"), *wanderings(12)], shipped_weights().network
    for board, policy in zip(boards, policies(boards, network, [chess.BB_ALL] * len(boards)), strict=True):
        assert set(policy.log_chances) == set(board.legal_moves)
        assert np.exp([*policy.log_chances.values()]).sum() == pytest.approx(1, abs=1e-4)
        assert np.exp([*policy.onward.values()]).sum(axis=1) == pytest.approx(1, abs=1e-4)
        (alone,) = policies([board], network, [0])
        assert alone.log_chances == pytest.approx(policy.log_chances, abs=1e-3)
