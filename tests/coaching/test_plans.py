"""Schemes in a player's games: as lessons, as cards, and among a review's moments."""

import pickle

import chess
import pytest

import chessroute
from chessroute import Scheme, SchemeRoute
from chessroute.adviser.network.natural import log_chances
from chessroute.analysis.proofs.prover import Prover
from chessroute.coaching.centres import centre_of
from chessroute.coaching.drill import Drill
from chessroute.reviewing.schemes import comparison_of
from tests.coaching.samples import game

CARLSBAD = "r1bqrnk1/pp2bppp/2p2n2/3p2B1/3P4/2NBPN2/PPQ2PPP/R4RK1 w - - 0 11"
USUAL = "11. Rab1 a5 12. h3 g6 13. a3 Ne6 14. Bh4 Ng7 15. b4 axb4 16. axb4 Bf5 17. Rfc1"
AIMLESS = "11. Kh1 Be6 12. Kg1 Rc8 13. Kh1 a6 14. Kg1 Kh8 15. Kh1 Kg8 16. Qd1 Kh8 17. Kg1 Kg8 18. Qc2 Rc7"


def test_a_structure_that_recurs_is_a_lesson_and_a_card_that_is_played_to_its_end(searcher, tmp_path):
    text = game(AIMLESS, FEN=CARLSBAD) + game(AIMLESS, black="Cy", FEN=CARLSBAD)
    study = chessroute.study(text, engine=None)
    (lesson,), (card, *_) = study.schemes, [card for card in study.cards if card.kind == "manoeuvre"]
    assert (lesson.structure, lesson.games, lesson.followed) == (study.structures[0].name, 2, 0)
    assert (lesson.structure, lesson.expected > 2) == ("Carlsbad", True)
    assert "Structure: Carlsbad. Where does the" in card.task
    assert {move[:2] for move in card.accepted} == {card.route[0][:2]}
    own = [move.uci() for move in Drill(card, [], searcher, Prover(log_chances)).solution()[::2]]
    assert [move for move in own if move in card.route] == list(card.route)
    assert pickle.loads(pickle.dumps(study)) == study
    chessroute.draw(study, tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "What you did" in report
    assert "master" not in report + str(study)  # The book may be of the user's own games.
    assert chessroute.study(text, engine=None, book="none").schemes == ()


@pytest.mark.parametrize(
    ("moves", "kind", "words"),
    [(USUAL, "good plan", "plays the usual scheme"), (AIMLESS, "missed plan", "none of this")],
)
def test_a_review_shows_a_scheme_that_was_played_or_missed(moves, kind, words, tmp_path):
    review = chessroute.review(game(moves, FEN=CARLSBAD), side="white", top=8, engine=None)
    (moment,) = (each for each in review.moments if each.advice.scheme)
    assert (moment.kind, words in moment.comment, "Carlsbad" in moment.comment) == (kind, True, True)
    assert {step.color for step in moment.advised_steps} == {"white"}
    chessroute.draw(review, tmp_path / "review.html")
    page = (tmp_path / "review.html").read_text("utf-8")
    assert (review.accuracies in page, page.count("</title></circle>")) == (True, len(review.moments))
    chessroute.draw(moment.advice, tmp_path / "advice.pgn")
    assert "Carlsbad" in (tmp_path / "advice.pgn").read_text("utf-8")


@pytest.mark.parametrize(
    ("moves", "way"),
    [("O-O-O h6", ["a1d1"]), ("O-O h6 Rfe1 h5 Rec1 h4", []), ("Kd2 h6 Rae1 h5 Rc1 h4", ["a1e1", "e1c1"])],
)
def test_only_the_kings_own_move_is_castling(moves, way):
    board = chess.Board(fen := "1k6/7p/8/8/8/8/8/R3K2R w KQ - 0 20")
    played = [board.push_san(word) for word in moves.split()]
    route = SchemeRoute("rook", (0, 0), (3, 0), ((0, 0), (3, 0)), "Ra1–d1", 0.5, (), ())
    comparison = comparison_of(Scheme(fen, None, 10, (route,), ()), played, 0)
    assert [move.uci() for move in comparison.way_of(route)] == way


@pytest.mark.parametrize(
    ("moves", "centre"),
    [
        ("e4 e5", "blocked e-pawns"),
        ("e4 c5 d4 cxd4", "a centre pawn fewer"),
        ("e4 d5 exd5 Qxd5", "little centre (d-pawn against e-pawn)"),
        ("e4 e6 d4 d5 exd5 exd5", "open e-file"),
    ],
)
def test_pawns_with_no_name_go_by_their_centre(moves, centre):
    board = chess.Board()
    for move in moves.split():
        board.push_san(move)
    assert centre_of(board) == centre
