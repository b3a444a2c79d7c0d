import io
import pickle

import chess.pgn
import pytest

import chessroute
from chessroute.progress import watched
from tests.adviser.samples import RUY_LOPEZ, SCHOLARS_MATE

ANNOTATED = """[Event "Club night"]
[White "Müller"]
[Black "Novák"]
[Result "1-0"]
[Annotator "Müller"]

{ A short one. } 1. e4 e5 2. Bc4 ( 2. Nf3 { is sounder } 2... Nc6 ) 2... Nc6 3. Qh5 $6
3... Nf6 $2 { [%clk 0:04:10] Too quick. } ( 3... g6 4. Qf3 ) 4. Qxf7# 1-0
"""
ENGINES = [None, pytest.param("auto", marks=pytest.mark.engine)]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_blunder_is_shown_with_what_it_allows(engine):
    review = chessroute.review(SCHOLARS_MATE, engine=engine)
    (moment,) = review.moments
    assert (moment.title, moment.side, moment.kind) == ("3... Nf6", "black", "blunder")
    assert moment.comment.startswith("This allows mate in 1: Qxf7#. Better was ")
    assert moment.advice.best_move.san in ("g6", "Qe7", "Qf6")
    assert pickle.loads(pickle.dumps(review)) == review


def test_a_missed_win_counts_and_side_picks_the_player():
    game = "1. e4 e5 2. Nf3 Qg5 3. d3 Qg6"
    assert [each.title for each in chessroute.review(game, engine=None).moments][:2] == ["2... Qg5", "3. d3"]
    (moment,) = chessroute.review(game, side="white", engine=None).moments
    assert moment.comment.startswith("This misses a chance. Instead, Nxg5 wins the queen on g5.")


def test_without_an_engine_declining_a_gambit_is_no_mistake():
    assert chessroute.review("1. d4 d5 2. c4 e6", side="black", engine=None).moments == ()


def test_an_error_is_answered_with_a_move_and_not_a_route():
    game = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 b5 5. h3"
    (moment,) = chessroute.review(game, side="white", engine=None).moments
    assert [step.san for step in moment.advised_steps] == ["Bb3"]


@pytest.mark.parametrize("engine", ENGINES)
def test_an_aimless_move_is_a_missed_plan(engine):
    board = next(chessroute.read_positions(f"{RUY_LOPEZ} Nbd2 Bb7 Bc2 Re8"))
    moments = chessroute.review(f'[FEN "{board.fen()}"]\n\n13. Kh1', engine=engine).moments
    assert [(each.title, each.kind) for each in moments] == [("13. Kh1", "missed plan")]
    assert moments[0].advised in moments[0].comment


def test_at_most_top_moments_come_in_the_order_of_the_game():
    game = "1. e4 e5 2. Ba6 Ba3 3. Qg4 Qg5 4. Qe6+ Kd8 5. Qf6+ Ke8 6. Qc6 Qe3"
    moments = chessroute.review(game, top=3, engine=None).moments
    plies = [(each.move, each.side == "black") for each in moments]
    assert (len(plies), plies) == (3, sorted(plies))


def _nodes(node):
    yield node
    for child in node.variations:
        yield from _nodes(child)


def test_annotating_keeps_all_that_was_there_and_adds_nothing_twice():
    text = chessroute.review(ANNOTATED, engine=None).pgn
    old, new = (chess.pgn.read_game(io.StringIO(each)) for each in (ANNOTATED, text))
    assert dict(old.headers) == dict(new.headers)
    added = []
    for was, now in zip(_nodes(old), _nodes(new), strict=True):
        assert (was.move, was.nags, was.comments) == (now.move, now.nags, now.comments[: len(was.comments)])
        added += now.comments[len(was.comments) :]
    (comment,) = added
    assert "[%cal Rg8f6,G" in comment
    assert chessroute.review(text, engine=None).pgn == text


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
