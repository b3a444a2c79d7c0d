import json

import chess
import numpy as np
import pytest
from xopen import xopen

from tests.adviser.samples import RUY_LOPEZ
from tests.support import SHARED
from tools.fit_adviser.corpus import Corpus, Sample
from tools.fit_adviser.games import read_plies
from tools.fit_adviser.mining import Miner

BREYER = f"{RUY_LOPEZ} Nbd2 Bb7 Bc2 Re8 Nf1 Bf8 Ng3 g6 a4 c5 d5 c4 Bg5 h6 Be3 Nc5"


def write_games(path, *games):
    path.parent.mkdir(exist_ok=True)
    with xopen(path, "w", threads=0) as stream:
        stream.writelines(f"{game} *\n\n" for game in games)
    return path


def manoeuvres_in(path):
    plies = read_plies(path)
    return Sample(plies, np.ones(len(plies), bool)).manoeuvres()


@pytest.mark.parametrize(
    ("game", "found"),
    [
        (BREYER, {"b1d2 g3"}),
        (BREYER.split(" d5")[0], set()),
        (f"{RUY_LOPEZ} Nbd2 Bb7 Bc2 Re8 a4 Bf8 Nf1 g6 b3 c6 Bb2 h6 Qd2 Kh7", set()),
        (f"{RUY_LOPEZ} a4 Nb6 Kh1 Nc4 Kg1 h6 Kh1 Kh8 Kg1 Kg8 Kh1 Kh8", {"b8d7 c4"}),
        (f"{RUY_LOPEZ} a4 Nb6 Kh1 Nc4 Bxc4 h6 Kg1 Kh8 Kh1 Kg8 Kg1 Kh8", set()),
        (f"{RUY_LOPEZ} a4 Nb6 Kh1 Nxa4 Kg1 h6 Kh1 Kh8 Kg1 Kg8 Kh1 Kh8", set()),
    ],
    ids=["prompt", "the game ends", "slow", "by Black", "taken", "a capture"],
)
def test_only_a_prompt_quiet_run_that_comes_to_rest_is_a_manoeuvre(tmp_path, game, found):
    cases = manoeuvres_in(write_games(tmp_path / "games.pgn", game))
    assert {f"{case.played} {chess.square_name(case.end)}" for case in cases} == found


def test_a_game_reads_back_as_it_was_played_and_only_once(tmp_path):
    game = "e4 a6 e5 d5 exd6 Nf6 dxc7 e6 cxb8=Q Be7 Nf3 O-O Rg1 Rxb8"
    plies, board = read_plies(write_games(tmp_path / "games.pgn", game, game)), chess.Board()
    assert len(plies) == len(game.split())
    for ply, move in enumerate(game.split()):
        assert plies.board(ply).epd() == board.epd()
        assert plies.move(ply) == board.push_san(move)


def test_no_position_of_the_test_was_fitted_or_tuned_on(tmp_path):
    write_games(tmp_path / "files" / "more-masters.pgn.xz", "Nf3 d5 d4 e6")
    write_games(tmp_path / "files" / "masters.pgn", "d4 d5 Nf3 Nf6 c4 c6 e3", "c4 Nf6 Nf3 d5 d4 e6")
    played = {str(case.played) for case in Corpus(tmp_path, None).test.positions(99)}
    assert played == {"d7d5", "g1f3", "c2c4", "e2e3"}


@pytest.mark.outside
def test_the_miner_agrees_with_the_published_list():
    plies = read_plies(SHARED / "files" / "masters.pgn")
    miner = Miner(plies)
    ends = miner.manoeuvre_ends()
    mined = {
        (plies.board(ply).board_fen(), plies.square(ply, plies.homes[ply]), plies.square(ply, ends[ply]))
        for ply in miner.whole_manoeuvres()
    }
    entries = map(json.loads, (SHARED / "cases" / "manoeuvres.jsonl").read_text().splitlines())
    listed = {
        (each["fen"].split()[0], *map(chess.parse_square, (each["played"][0], each["played"][-1])))
        for each in entries
    }
    assert len(mined & listed) > max(0.98 * len(listed), 0.9 * len(mined))
