import functools

import chess
import chess.syzygy
import pytest

from chessroute.adviser.network.natural import log_chances
from chessroute.analysis.chances import INACCURACY, fall_between
from chessroute.analysis.proofs.prover import Prover
from chessroute.api.deck import read_card
from chessroute.api.practice import starter_deck
from chessroute.coaching.answers import MOST_ANSWERS
from chessroute.coaching.drill import MOVES_TO_HOLD, Drill, Ruling
from chessroute.engine.bundled import tell
from chessroute.engine.embedded import EmbeddedEngine
from tests.support import SHARED

STARTER = starter_deck().cards
BACK_RANK, _, OPPOSITION, FORK, SCHOLAR, ROOK_LIFT, KING_FIRST, *_ = STARTER
PROVER, SEARCHER = Prover(log_chances), EmbeddedEngine(functools.cache(tell))


@pytest.fixture
def cache():
    """These tests share their tables."""


def ruling(card, words):
    """On the last of these moves. It has the moves in SAN."""
    board = chess.Board(card.fen, chess960=card.chess960)
    *played, move = [board.push_san(word) for word in words.split()]
    board.pop()
    found = Drill(card, played, SEARCHER, PROVER).ruling_on(move)
    return found._replace(moves=" ".join(board.san_and_push(each) for each in found.moves))


def card_at(fen, kind="mistake", **fields):
    return read_card({"fen": fen, "kind": kind, **fields})


ROOK_MATE = card_at("4k3/8/8/3K4/8/8/8/7R w - - 0 70", "ending", accepted=["d5d6", "h1a1"], proved=True)
KNIGHT_TOUR = card_at(
    "r2qr1k1/1bp1bppp/p1np1n2/1p2p3/3PP3/2P2N1P/PPBN1PP1/R1BQR1K1 w - - 0 13",
    "manoeuvre",
    accepted=["d2f1", "a2a4"],
    route=["d2f1", "f1g3"],
)


def test_a_combination_is_played_to_its_end():
    assert ruling(BACK_RANK, "Qe8+") == Ruling(
        True, False, "Qe8+ Rxe8", "Right. Black answers Rxe8. Follow it up."
    )
    assert ruling(BACK_RANK, "Qe8+ Rxe8 Rxe8#") == Ruling(True, True, "Rxe8#", "Checkmate.")
    assert ruling(FORK, "Nf6+ Kg7 Nxd5")[:2] == (True, True)


def test_a_sacrifice_that_is_as_good_is_played_to_its_end_too():
    assert ruling(FORK, "Re8+") == Ruling(
        True, False, "Re8+ Rxe8", "Right. Black answers Rxe8. Follow it up."
    )
    assert not ruling(FORK, "Re8+ Rxe8 Ne3").is_right
    assert ruling(FORK, "Re8+ Rxe8 Nf6+ Kg7 Nxd5")[:2] == (True, True)


def test_every_first_move_is_judged_by_the_cards_list():
    board = chess.Board(SCHOLAR.fen)
    right = {san for san in map(board.san, board.legal_moves) if ruling(SCHOLAR, san).is_right}
    assert right == {"g6", "Qe7", "Qf6", "Nh6"}
    assert ruling(SCHOLAR, "Qe7").text == "Right: Qe7 is as good as g6."


@pytest.mark.parametrize(
    ("card", "words", "shown", "text"),
    [
        (SCHOLAR, "Nf6", "Nf6 Qxf7#", "This allows mate in 1: Qxf7#."),
        (BACK_RANK, "h3", "h3 h6", "This misses a mate."),
        (FORK, "Nf6+ Kg7 a4", "a4 Kxf6", "This misses a chance."),
        (KING_FIRST, "Kd2", "Kd2 K", "This gives up the win: after K"),
        (OPPOSITION, "Kd7 e6+ Kc7", "Kc7 K", "This gives up the draw: after K"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_move_is_refuted(card, words, shown, text):
    found = ruling(card, words)
    assert (found.is_right, found.is_solved, found.is_playable) == (False, False, False)
    assert found.moves.startswith(shown)
    assert found.text.startswith(text)


def test_a_card_with_nothing_but_its_answers_is_refuted_and_answered_by_the_search():
    card = card_at(SCHOLAR.fen, accepted=["g7g6"])
    assert ruling(card, "a6").moves == "a6 Qxf7#"
    assert len(ruling(card, "g6").moves.split()) == 2


def test_a_manoeuvre_goes_on_to_its_last_step_with_or_without_a_line():
    assert ruling(ROOK_LIFT, "Rf4").text == "Right. Black answers Nb6. Go on with the plan."
    first = ruling(KNIGHT_TOUR, "Nf1")
    assert (first.is_right, first.is_solved) == (True, False)
    assert ruling(KNIGHT_TOUR, f"{first.moves} Ng3")[:2] == (True, True)


def test_an_equally_good_move_does_not_end_a_manoeuvre():
    assert ruling(ROOK_LIFT, "Rf3")[:2] == ruling(STARTER[1], "Nd6")[:2] == (True, False)
    other = ruling(KNIGHT_TOUR, "a4")
    assert other[:2] == (True, False)
    assert other.text.endswith("Now find the square for the knight on d2.")
    assert ruling(KNIGHT_TOUR, "a4 h6 Nf1 Bf8 Ng3")[:2] == (True, True)
    late, astray = ruling(KNIGHT_TOUR, "a4 h6 Nf1 Bf8 Bd2 Qd7 Rc1"), ruling(KNIGHT_TOUR, "a3")
    assert "should have arrived" in late.text
    assert astray.text.startswith("It is playable, but in this plan the knight on d2 is the one to move.")
    assert [(each.is_right, each.is_playable) for each in (late, astray)] == [(False, True)] * 2


def test_a_step_that_the_answer_has_spoiled_is_not_asked_for():
    card = card_at(
        chess.STARTING_FEN, "manoeuvre", accepted=["g1f3"], route=["g1f3", "f3e5"], variations=["g1f3 d7d6"]
    )
    assert ruling(card, "Nf3") == Ruling(
        True,
        True,
        "Nf3 d6",
        "Right. Black's answer rules out the rest of the route.",
    )


def test_a_proved_win_takes_any_winning_move_but_must_be_won():
    assert ruling(ROOK_MATE, "Kd6 Kf7 Ra1")[:2] == (True, False)
    assert ruling(ROOK_MATE, "Kd6 Kf7 Rh7+ Kg8 Rh8+").text.startswith("This gives up the win")
    assert "three times" in ruling(ROOK_MATE, "Ra1 Kf8 Rb1 Ke8 " * 2 + "Ra1").text
    queening = card_at("8/k1P5/2K5/8/8/8/8/8 w - - 0 1", "ending", accepted=["c7c8r"], proved=True)
    assert ruling(queening, "c8=Q") == Ruling(False, False, "c8=Q", "This is stalemate.")
    assert ruling(queening, "c8=R")[:2] == (True, True)


def test_a_win_that_takes_fifty_moves_is_a_draw():
    board, kings = chess.Board(ROOK_MATE.fen), ["Kf8", "Ke8"]
    tour = ["Rb1", "Rc1", "Ra1"]
    played = [board.push_san(san) for count in range(50) for san in (tour[count % 3], kings[count % 2])]
    drill = Drill(ROOK_MATE, played, SEARCHER, PROVER)
    assert drill.ruling_on(drill.best_move).text.startswith("Fifty moves")


def test_an_ending_that_is_not_proved_is_played_for_some_moves_and_called_judged():
    card = card_at("r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - 0 1", "ending", accepted=["h2h3"])
    *played, last, _ = moves = Drill(card, [], SEARCHER, PROVER).solution()
    assert len(moves) == 2 * MOVES_TO_HOLD
    assert "judged" in Drill(card, played, SEARCHER, PROVER).ruling_on(last).text


def test_castling_in_chess960_is_a_right_move():
    card = card_at("1r2k3/8/8/8/8/8/5PPP/5K1R w H - 0 1", chess960=True, accepted=["f1h1"])
    assert ruling(card, "O-O").is_solved


@pytest.mark.parametrize("card", STARTER, ids=lambda card: card.line[0].san)
def test_the_solution_of_each_starter_card_solves_it(card):
    moves = Drill(card, [], SEARCHER, PROVER).solution()
    rulings = (Drill(card, moves[:ply], SEARCHER, PROVER).ruling_on(moves[ply]) for ply in range(0, 99, 2))
    assert next(each for each in rulings if each.is_solved or not each.is_right).is_solved
    assert len(card.variations) == chess.Board(card.fen).legal_moves.count()
    assert len(card.accepted) <= MOST_ANSWERS


@pytest.mark.outside
def test_the_starter_endings_accept_just_what_syzygy_does():
    endings = [card for card in STARTER if card.proved]
    assert len(endings) == 3
    with chess.syzygy.open_tablebase(next((SHARED / "files/tablebases").rglob("KPvK.rtbw")).parent) as tables:
        for card in endings:
            board, keeping = chess.Board(card.fen), set()
            result = tables.probe_wdl(board)
            for move in board.legal_moves:
                board.push(move)
                keeping |= {move.uci()} if -tables.probe_wdl(board) == result else set()
                board.pop()
            assert (set(card.accepted), result) == (keeping, 2 if "Win" in card.task else 0)


def test_the_engine_bears_the_starter_deck_out_and_judges_later_moves():
    for card in (card for card in STARTER if not card.proved):
        board = chess.Board(card.fen)
        best = SEARCHER.best_line(board, depth=12)
        wrong = [move for move in board.legal_moves if move.uci() not in card.accepted]
        assert best.moves[0].uci() in card.accepted
        assert fall_between(best, SEARCHER.best_line(board, depth=10, among=wrong)) > INACCURACY
    assert ruling(STARTER[1], "Nc5 h3 Ne4 h2 Nf2").is_right
    assert not ruling(STARTER[1], "Nc5 h3 Nb3+").is_right
