import io
import pickle

import chess.pgn
import pytest

import chessroute
from chessroute.engine.lines import Line
from chessroute.engine.uci import UciSearcher
from chessroute.progress import watched
from tests.adviser.samples import RUY_LOPEZ, SCHOLARS_MATE, after

ANNOTATED = """[Event "Club night"]
[White "Müller"]
[Black "Novák"]
[Result "1-0"]
[Annotator "Müller"]

{ A short one. } 1. e4 e5 2. Bc4 ( 2. Nf3 { is sounder } 2... Nc6 ) 2... Nc6 3. Qh5 $6
3... Nf6 $2 { [%clk 0:04:10] Too quick. } ( 3... g6 4. Qf3 ) 4. Qxf7# 1-0
"""
OPERA = (
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8"
    " Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"
)


def test_a_blunder_is_shown_with_what_it_allows():
    review = chessroute.review(SCHOLARS_MATE)
    moment = review.moments[-1]
    assert (moment.title, moment.side, moment.kind) == ("3... Nf6", "black", "blunder")
    assert moment.comment.startswith(
        "This allows mate in 1: Qxf7#. Nf6 ignores White's threat of Qxf7#. Better"
    )
    assert moment.advice.best_move.san in ("g6", "Qe7", "Qf6")
    assert pickle.loads(pickle.dumps(review)) == review


def test_a_missed_win_counts_and_side_picks_the_player():
    game = "1. e4 e5 2. Nf3 Qg5 3. d3 Qg6"
    assert [each.title for each in chessroute.review(game, engine=None).moments][:2] == ["2... Qg5", "3. d3"]
    (moment,) = chessroute.review(game, side="white", engine=None).moments
    assert moment.claims[0].text == "This misses Nxg5, which wins the queen on g5."
    assert moment.motifs == ("hanging",)


def test_declining_a_gambit_is_no_mistake():
    assert chessroute.review("1. d4 d5 2. c4 e6", side="black", engine=None).moments == ()


def test_an_error_is_answered_with_a_move_and_not_a_route():
    game = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 b5 5. h3"
    (moment,) = chessroute.review(game, side="white", engine=None).moments
    assert [step.san for step in moment.advised_steps] == ["Bb3"]


def test_an_aimless_move_is_a_missed_plan():
    board = next(chessroute.read_positions(f"{RUY_LOPEZ} Nbd2 Bb7 Bc2 Re8"))
    moments = chessroute.review(f'[FEN "{board.fen()}"]\n\n13. Kh1').moments
    assert [(each.title, each.kind) for each in moments] == [("13. Kh1", "missed plan")]
    assert moments[0].advised in moments[0].comment


def test_at_most_top_moments_come_in_the_order_of_the_game():
    game = "1. e4 e5 2. Ba6 Ba3 3. Qg4 Qg5 4. Qe6+ Kd8 5. Qf6+ Ke8 6. Qc6 Qe3"
    moments = chessroute.review(game, top=3, engine=None).moments
    plies = [(each.move, each.side == "black") for each in moments]
    assert (len(plies), plies) == (3, sorted(plies))


def _kept(old, new):
    """The comments that are new, once all that was there has been found again."""
    comments = [" ".join(comment.split()) for comment in new.comments]
    assert (old.move, old.nags, old.comments) == (new.move, new.nags, comments[: len(old.comments)])
    added = comments[len(old.comments) :]
    for index, child in enumerate(old.variations):
        added += _kept(child, new.variations[index])
    return added


def test_annotating_keeps_all_that_was_there_and_adds_nothing_twice():
    text = chessroute.review(ANNOTATED, engine=None).pgn
    old, new = (chess.pgn.read_game(io.StringIO(each)) for each in (ANNOTATED, text))
    assert dict(old.headers) == dict(new.headers)
    (comment,) = _kept(old, new)
    assert "[%cal Rg8f6,G" in comment
    assert chessroute.review(text, engine=None).pgn == text


def test_the_opera_game_has_moments_and_none_is_one_of_morphys_sacrifices():
    moments = chessroute.review(OPERA).moments
    assert len(moments) >= 3
    assert not [each for each in moments if each.side == "white" and each.kind in ("blunder", "mistake")]
    for moment in moments:
        assert moment.evaluation is not None or moment.mate_in
        assert moment.line[0] == moment.played


def test_a_bare_king_that_is_lost_cannot_blunder():
    game = '[FEN "8/8/8/8/3n4/8/5k1r/1K6 w - - 0 70"]\n\n70. Ka1 Ke3 71. Kb1 Kd3 72. Ka1 Kc3 73. Kb1 Kb3'
    assert chessroute.review(game, side="white").moments == ()


def test_a_refutation_goes_on_to_a_quiet_end_and_names_its_motif():
    game = '[FEN "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 b - - 0 30"]\n\n30... h6'
    (moment,) = chessroute.review(game).moments
    sans = [step.san for step in moment.line]
    assert (sans[:2], sans[3], moment.motifs) == (["h6", "Nc7+"], "Nxa8", ("fork",))
    assert moment.better[0] == moment.advice.best_move


def test_a_good_manoeuvre_is_praised():
    fen = after(f"{RUY_LOPEZ} Nbd2 Bb7 Bc2 Re8").fen()
    review = chessroute.review(f'[FEN "{fen}"]\n\n13. Nf1 Bf8 14. Ng3', side="white")
    (moment,) = review.moments
    assert (moment.title, moment.kind, moment.advised) == ("13. Nf1", "good plan", "Nd2–f1–g3")
    assert "13. Nf1 $1" in review.pgn


def test_the_errors_shown_and_left_out_add_up():
    game = "1. e4 e5 2. Nf3 Qg5 3. d3 a6 4. a3"
    few, every = (chessroute.review(game, top=top, engine=None) for top in (1, 99))
    assert (len(few.moments), few.left_out, len(every.moments), every.left_out) == (1, 3, 4, 0)


def _ending(moves, engine=None, fen="8/8/4k3/8/8/3K4/4P3/8 w - - 0 60"):
    return chessroute.review(f'[FEN "{fen}"]\n\n{moves}').moments


def test_no_win_is_given_up_where_a_repetition_of_long_ago_bars_it():
    moves = "Kc7 Kf3 Kd8 Kg2 Kd7 Kg3 Kc7 Kf2 Kb8 Kg1 Ka8 Kh1 Ka7 Kg2 Kb7 Kf1 Kb8 Ke1 Kc8 g5"
    game = f'[FEN "8/3k4/8/8/6P1/6K1/8/8 b - - 0 1"]\n\n{moves}'
    moments = chessroute.review(game, side="white", top=99).moments
    assert not [each for each in moments if each.title.endswith("g5") and each.outcome_before]


def test_each_move_at_which_a_proved_result_changes_is_marked():
    moments = _ending("60. e4 Ke5 61. Ke3 Ke6 62. Kd4 Ke7 63. Ke5 Kd7 64. Kf6")
    assert [(each.title, each.kind, each.outcome_before, each.outcome) for each in moments] == [
        ("60. e4", "blunder", "win", "draw"),
        ("62... Ke7", "blunder", "draw", "loss"),
    ]
    assert moments[0].comment.startswith("This gives up the win: e4 only draws, to Ke5")
    assert "Ke7 loses, to Ke5, which takes the opposition. Only Kd6 draws." in moments[1].comment
    assert (moments[1].advice.outcome, moments[1].evaluation) == ("draw", None)
    assert moments[1].mate_in < 0


def test_a_slower_win_and_a_quicker_loss_are_no_errors():
    assert _ending("1. Ra2 Ke4 2. Ra1 Ke3 3. Ra2 Kf3", None, "8/8/8/4k3/8/8/8/R3K3 w - - 0 1") == ()


def test_a_stalemate_spoils_a_win():
    (moment,) = _ending("1. Qf7", fen="7k/8/6K1/8/8/8/8/5Q2 w - - 0 1")
    assert moment.comment == "This gives up the win: Qf7 is stalemate. Qf8# mates."


def test_the_past_that_a_search_is_given_does_not_grow_with_the_game():
    pasts = []

    class Idle(UciSearcher):
        run = None

        def best_line(self, board, **limits):
            pasts.append(len(board.move_stack))
            return Line(0, (next(iter(board.legal_moves)),))

        def lines(self, board, **limits):
            pasts.append(len(board.move_stack))
            return {move: Line(0, (move,)) for move in board.legal_moves}

    shuffle = "Nc3 Nc6 Nb1 Nb8 " * 50
    chessroute.review(f'[FEN "1n2k3/p7/8/8/8/8/P7/1N2K3 w - - 0 1"]\n\n{shuffle}', engine=Idle("Idle", 1))
    assert len(pasts) >= 200
    assert max(pasts) <= 101, "as far back as the fifty-move rule looks"


def test_progress_is_reported_for_each_move():
    seen = []
    with watched(lambda task, done, total: seen.append((done, total))):
        chessroute.review(SCHOLARS_MATE, engine=None)
    assert len(seen) >= 7
    assert seen == sorted(seen)
    assert all(done < total for done, total in seen)


@pytest.mark.parametrize(
    ("game", "flags", "message"),
    [
        (chess.STARTING_FEN, {}, "no moves to review"),
        (SCHOLARS_MATE, {"side": "red"}, "side must be"),
        (SCHOLARS_MATE, {"number": 2}, "there is no game 2"),
        ('[FEN "8/8/8/8/8/8/8/N7 w - - 0 1"]\n\n1. Nb3', {}, "a king on each side"),
    ],
)
def test_bad_arguments_are_named(game, flags, message):
    with pytest.raises(chessroute.InputError, match=message):
        chessroute.review(game, engine=None, **flags)
