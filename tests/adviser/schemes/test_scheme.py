import pickle
from functools import cache
from itertools import pairwise

import chess
import pytest

import chessroute
from chessroute.adviser.schemes.book import shipped_book
from chessroute.adviser.schemes.choice import Way, best_precedent
from chessroute.adviser.schemes.playout import played_out
from chessroute.adviser.schemes.results import CitedGame
from chessroute.adviser.schemes.scheme import scheme_for
from chessroute.render.artists import picture_of
from chessroute.render.handouts import advice_handout
from chessroute.render.pgn.chapters import advice_chapters
from chessroute.render.text import picture_text

KINGS_INDIAN = "r1bq1rk1/ppp1n1bp/3p1np1/2PPp3/4Pp2/2NN1P2/PP1BB1PP/R2Q1RK1 b - - 0 13"
SPANISH = "r1bn1rk1/2q1bppp/p2p1n2/1ppPp3/4P3/2P2N1P/PPBN1PP1/R1BQR1K1 w - - 1 14"


@cache
def advice_on(position):
    return chessroute.advise(position, top=1)


def test_the_kings_indian_gets_its_pawn_storm_and_the_other_side_its_own_play():
    advice = advice_on(KINGS_INDIAN)
    assert advice.scheme.structure == advice.their_scheme.structure == "King's Indian chain"
    assert any(route.notation.startswith("g6–g5") for route in advice.scheme.routes)
    assert any(route.piece == "pawn" and route.start.x < 3 for route in advice.their_scheme.routes)


@pytest.mark.parametrize("fen", [KINGS_INDIAN, SPANISH])
def test_the_line_is_legal_and_plays_each_route_whole(fen):
    scheme, board = advice_on(fen).scheme, chess.Board(fen)
    left = {route.start: list(pairwise(route.squares)) for route in scheme.routes}
    assert 2 <= len(left) == len(scheme.routes) <= 6
    assert all(route.reasons and 0 < route.share <= 1 and len(route.squares) <= 5 for route in scheme.routes)
    for ply, step in enumerate(scheme.line):
        board.push_uci(step.uci)
        assert (step.role == "reply") == bool(ply % 2)
        if step.role == "route":
            due, *rest = left.pop(step.start)
            assert due == (step.start, step.target)
            left |= {step.target: rest} if rest else {}
    assert not left


def test_a_route_that_loses_here_is_left_out(searcher):
    board = chess.Board(SPANISH)
    trips = best_precedent(board, shipped_book()).trips
    sound = trips[chess.A2, chess.A4]
    blunder = sound._replace(start=chess.F3, via=chess.F3, target=chess.D4)
    trial = played_out(board, [Way((blunder,), (0.9,)), Way((sound,), (0.5,))], searcher)
    assert [way.trip for way in trial.ways] == [sound]


def test_a_recapture_that_is_due_does_not_hide_the_scheme():
    scheme = advice_on("d4 d5 c4 e6 Nc3 Be7 e3 a6 cxd5").scheme
    assert (scheme.line[0].san, scheme.line[0].role, scheme.structure) == ("exd5", "waiting", "Carlsbad")


@pytest.mark.parametrize(
    "position",
    [
        "r2q1rk1/ppp1n1bp/3p1np1/2PPpb2/4Pp2/2NN1P2/PP1BB1PP/R2Q1RK1 w - - 0 14",
        "6k1/ppp1n2p/3p2p1/2PPp3/4Pp2/2N2P2/PP4PP/6K1 b - - 0 30",
        "rnbqkbnr/1p1p1p1p/p1p1p1p1/P1P1P1P1/8/8/1P1P1P1P/RNBQKBNR w KQkq - 0 14",
    ],
    ids=["a piece hangs", "an ending", "no game is alike"],
)
def test_there_is_no_scheme(position):
    advice = advice_on(position)
    assert advice.scheme is advice.their_scheme is None


def test_a_piece_is_saved_before_the_scheme_begins():
    advice = advice_on("r2q1rk1/2pn1p1p/b2p1bp1/1Q6/3PP3/N6P/1PB2PP1/R1B1R1K1 w - - 1 19")
    assert advice.scheme.line[0].uci == advice.best_move.uci
    assert chess.Board(advice.their_scheme.fen).piece_at(chess.B5) is None


def test_a_cited_game_has_its_year_once():
    cited = (CitedGame("A – B", event, 2019, None) for event in ("Open 2019", "Open", None))
    assert [*map(str, cited)] == ["A – B, Open 2019", "A – B, Open 2019", "A – B, 2019"]


def test_the_colours_get_the_same_scheme():
    white, black = (
        scheme_for(each, shipped_book()) for each in (chess.Board(SPANISH), chess.Board(SPANISH).mirror())
    )
    assert {(each.target.x, 7 - each.target.y, each.share) for each in black.routes} == {
        (*each.target, each.share) for each in white.routes
    }


def test_a_scheme_is_json_and_pickles_under_its_public_name():
    advice = advice_on(SPANISH)
    answer = chessroute.to_json(advice)
    assert answer["scheme"]["line"]
    assert "line" not in answer["their_scheme"]
    assert answer["scheme"]["examples"][0]["game"] is None
    assert b"schemes" not in pickle.dumps(advice.scheme)
    assert pickle.loads(pickle.dumps(advice)) == advice


def test_each_man_is_drawn_with_a_ghost_where_he_ends():
    advice = advice_on(SPANISH)
    ghosts = picture_of(advice.scheme).diagrams[0].ghosts
    assert {square: man.piece for square, man in ghosts.items()} == {
        route.target: route.piece for route in advice.scheme.routes
    }
    assert "(N)" in picture_text(picture_of(advice))
    assert advice.scheme._repr_svg_().count("<g opacity=") == len(ghosts)
    assert advice.scheme.title in " ".join(advice_chapters([advice]).split())
    assert all(route.notation in advice_handout([advice]) for route in advice.their_scheme.routes)
