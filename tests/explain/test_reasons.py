"""Reasons are true, and the one that is given is the point."""

import chess
import pytest

import chessroute
from benchmarks.claim_checks import POSITIONAL, Arrival, is_well_formed
from chessroute.adviser.plans.shortlist import Shortlist
from chessroute.adviser.plans.written import read_plan
from chessroute.analysis.structure import Forces
from chessroute.engine.lines import Line
from chessroute.explain.reasons.choice import Explainer, is_aimless, route_reason
from chessroute.explain.reasons.context import PlanContext
from chessroute.explain.reasons.finders import reasons_for
from tests.adviser.samples import CARLSBAD, RUY_LOPEZ, after, wanderings

SICILIAN = "r2q1rk1/1p1nbppp/p2pbn2/4p3/4P1P1/1NN1BP2/PPPQ3P/2KR1B1R b"
KINGS_INDIAN = "r1bq1rk1/pppnn1bp/3p4/3Pp1p1/2P1Pp2/2N2P2/PP2BBPP/R2QNRK1 w"
FRENCH = "rn2kbnr/pp1b1ppp/1q2p3/2ppP3/3P4/2P2N2/PP2BPPP/RNBQK2R b"
SHORT_TIMMAN = "2r2rk1/1bpR1p2/1pq1pQp1/p3P2p/P1PR3P/5N2/2P2PPK/8 w"
FORK = "r2k1r2/ppp3p1/2nb3p/8/6P1/1B2B2P/PPP2P2/R3R1K1 b"
QUIET = "r2q1rk1/p2p1ppp/1p2pn2/8/2P5/4PN2/PP1Q1PPP/R4RK1 b"


class Silent:
    """A searcher that finds nothing, so that only the line that a test gives has a say."""

    def best_line(self, board, among=None, **limits):
        return Line(0, (next(iter(among or board.legal_moves)),))


def context_of(fen, plan):
    board = chess.Board(fen)
    return PlanContext(Forces(board, board.turn), read_plan(board, plan, None))


def told(fen, plan, foreseen=""):
    context, replay = context_of(fen, plan), chess.Board(fen)
    line = tuple(replay.push_san(san) for san in foreseen.split()) or context.line[:1]
    reason = Explainer(chess.Board(fen), {line[0]: Line(0, line)}, Silent()).reason(context)
    return context.claim_of(reason).text


def test_every_reason_passes_a_check_that_shares_no_code_with_it():
    kinds = set()
    for board in [*map(chess.Board, (SICILIAN, KINGS_INDIAN, FRENCH)), *wanderings(36)]:
        for move in board.legal_moves:
            context = PlanContext.of_move(board, move)
            for claim in map(context.claim_of, reasons_for(context)):
                assert is_well_formed(claim, board.fen()), claim
                assert claim.kind not in POSITIONAL or POSITIONAL[claim.kind](Arrival.of(claim)), claim
                kinds.add(claim.kind)
    assert len(kinds & set(POSITIONAL)) > 35


@pytest.mark.parametrize(
    ("fen", "plan", "words"),
    [
        (SICILIAN, "b5", "It starts a pawn storm against the king on c1."),
        (KINGS_INDIAN, "b4", "It prepares the break c5, against the pawn on d6"),
        (KINGS_INDIAN, "Bd3-c2", "It heads for a4, to get the bad bishop outside its own pawns"),
        (FRENCH, "Bb5", "It offers to exchange the bad bishop"),
        (
            after("e4 e5 Nf3 Nc6 Bc4 Nf6 d4 exd4 e5 d5 exf6 dxc4").fen(),
            "O-O, Re1",
            "It puts the rook on the open e-file",
        ),
        (FRENCH, "f6", "It is a pawn break against the pawn on e5"),
        (SHORT_TIMMAN, "Kg3-f4-g5-h6", "It walks the king into the attack: from h6 it supports Qg7#."),
        (after(CARLSBAD).fen(), "b4-b5", "It is a minority attack"),
        (after(RUY_LOPEZ).fen(), "Nbd2-f1-g3", "It heads for f5"),
        (after("d4 e6 c4 Bb4+").fen(), "Nc3", "It blocks the check from the bishop on b4."),
        (
            "r1bqkb1r/pp1n1ppp/2n1p3/3pP3/3P4/3B4/PP1NNPPP/R1BQK2R b",
            "Qb6",
            "It adds to the pressure on the pawn on d4",
        ),
        ("8/5pk1/6p1/7p/P6P/6P1/1r3PK1/3R4 w", "Ra1", "It puts the rook behind its own passed pawn on a4."),
        (
            "6k1/pp3ppp/8/8/8/8/PP3PPP/2R3K1 w",
            "Rc7",
            "It brings the rook to the seventh rank, against the pawn on b7.",
        ),
        (
            after("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6 Be2 Bg7").fen().replace(" w ", " b "),
            "a6",
            "It prepares b5",
        ),
        (after("e4 e5 Nf3 Nc6 d3 Bb4+ Nc3 Nf6 Bd2 O-O").fen(), "a3", "It attacks the bishop on b4, to drive"),
        ("6k1/pp3ppp/8/8/8/2P5/PP3PP1/6K1 w", "c4", "It advances the queenside majority, 3 pawns against 2"),
    ],
)
def test_the_point_comes_first(fen, plan, words):
    assert told(fen, plan).startswith(words)


@pytest.mark.parametrize(
    ("opening", "line", "words"),
    [
        ("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6 dxc6", "after 4. Bxc6 dxc6, Black has doubled pawns on the c-file."),
        ("d4 d5 c4 e6 Nc3 Nf6", "cxd5 exd5", "after 4. cxd5 exd5, the c-file is half-open for a rook."),
        ("e4 e5 Nf3 Nf6 Nxe5 Nc6", "Nxf7 Kxf7", "It gives up the knight on e5 for the pawn on f7"),
        ("e4 a6 e5 d5", "exd6 cxd6", "It exchanges pawns on d6"),
        ("e4 e5 Nf3 Nc6 Bc4 Bc5", "O-O", "It shelters the king and brings a rook into play."),
    ],
)
def test_an_exchange_or_castling_is_explained(opening, line, words):
    assert words in told(after(opening).fen(), line.split()[0], line)


@pytest.mark.parametrize(
    ("fen", "plan", "line", "words"),
    [
        (FORK, "Ne5-f3", "Ne5 Re2 Nf3+", "It aims to fork the king and the rook on e1."),
        ("6k1/8/2r1r3/8/8/5N2/5PPP/5K2 w", "Nd4", "", "It forks the rook on c6 and the rook on e6"),
        ("3r2k1/Rpq3bp/2p2np1/4p3/2b1P1P1/2N1BP2/1PK2Q2/2N5 w", "Bb6", "", "It skewers the queen on c7 and"),
        ("3r4/p4k2/1p1r1pNp/2p2Qp1/8/1P4P1/P4P2/5K2 w", "Ne5", "", "It checks the king on f7 while the pawn"),
        ("r1k4r/pp2B3/6B1/3pp2P/3n2R1/P7/1P3KP1/RN6 b", "Kd7", "", "It attacks the bishop on e7, and"),
        ("6k1/4bppp/8/1q1P4/4N3/8/5PPP/3R2K1 w", "d6", "", "It attacks the bishop on e7, to drive"),
        (
            "6k1/5ppp/1r6/8/8/2p5/3B1PPP/6K1 w",
            "Be3",
            "",
            "It moves the bishop away from the pawn on c3, and attacks the rook on b6.",
        ),
    ],
)
def test_what_a_move_attacks_is_told_before_where_it_stands(fen, plan, line, words):
    assert told(fen, plan, line).startswith(words)


@pytest.mark.parametrize(
    ("fen", "line", "words"),
    [
        (
            "r3qrk1/5p1n/p2p2pQ/3P4/4B3/2p4P/PP3P2/2K1R2R w",
            "Bxg6 fxg6 Rxe8 Raxe8",
            ", and then takes the queen on e8: 1. Bxg6 fxg6 2. Rxe8 Raxe8.",
        ),
        (
            "5rk1/Rpq3bp/2p2np1/4p3/2b1P1P1/2N1BP2/1PK2Q2/2N5 b",
            "Nxg4 Qe1",
            "It takes the pawn on g4, as fxg4 would leave the queen on f2 to Rxf2+.",
        ),
    ],
)
def test_a_sacrifice_is_told_with_its_follow_up(fen, line, words):
    assert told(fen, line.split()[0], line).endswith(words)


def test_a_king_is_not_sheltered_from_a_file_that_a_pawn_closes():
    assert "file" not in told("r2q1r2/pp3ppk/2p4p/7P/8/2P5/PP2QPP1/R4RK1 b", "Kg8")


def test_a_piece_that_cannot_flee_is_not_said_to_be_driven_away():
    assert "which has no safe move" in told("6k1/5ppp/p7/1pp5/8/1B6/P1P2PPP/6K1 b", "c4")


def test_a_journey_with_no_other_point_is_a_transfer():
    found = reasons_for(context_of("6k1/pp3ppp/8/8/8/8/PP3PPP/2N3K1 w", "Ne2-g3"))
    assert "brings the knight over to the kingside" in [each.deed for each in found]


def test_a_diagonal_that_leads_to_nothing_is_not_the_point():
    assert "diagonal" not in told("3q2k1/p4p1p/1p4p1/8/4B3/2N1B3/PP2K1P1/8 w", "Bf3")


@pytest.mark.parametrize("plan", ["g4", "Kd3"])
def test_no_stock_phrase_is_given_while_a_piece_hangs(searcher, plan):
    context = context_of("6k1/7p/5Bp1/1P6/1r1b3P/p5P1/4K3/8 w", plan)
    board = context.before.board
    reason = Explainer(board, searcher.lines(board), searcher).reason(context)
    assert reason.deed == "does nothing for the bishop on f6, which hangs"


@pytest.mark.parametrize(
    ("fen", "threat"),
    [
        ("2r3k1/5pp1/p2p1n2/1p1P1q2/1P6/P5Pp/5PBP/3NQ1K1 w", "Black threatens hxg2"),
        ("8/4n3/2nk4/pR3p1p/3b3N/6P1/P4PKP/8 b", "White threatens Nxf5+"),
    ],
)
def test_a_threat_is_told_even_in_a_lost_game_and_no_plan_ignores_it(fen, threat):
    advice = chessroute.advise(fen, book="none")
    assert advice.warnings[0].startswith(threat)
    assert threat.split()[-1] not in [plan.line[1].san for plan in advice.plans]


def test_a_check_that_only_puts_a_threat_off_is_not_said_to_meet_it():
    advice = chessroute.advise("7k/4Q2p/3pP1p1/5pP1/1p2rP2/1P3K2/3b4/8 b")
    assert "meets" not in str(advice)
    assert (advice.their_plan.verdict, advice.their_plan.holds) == ("Rxf4+ only puts it off.", True)


def test_the_reason_follows_what_the_line_does_with_the_man():
    fen = "6k1/5ppp/8/2p5/8/8/5PPP/2N3K1 w"
    assert "attacks the passed pawn on c5" in told(fen, "Nd3", "Nd3 h6 Nxc5")
    assert "prepares Ne4, where it" in told(fen.replace("2N3K1", "3N2K1"), "Nc3", "Nc3 h6 Ne4 g6")
    assert "c5" not in told(fen, "Ne2-c3-a4", "Ne2 c4 Nc3 h6 Na4")


def test_a_bishop_that_has_been_out_and_back_is_not_developed():
    board = chess.Board("r1rq1bk1/1n1b1p1p/3p1np1/1p1Pp3/1Pp1P3/2P1BNNP/R2Q1PP1/1B2R1K1 w")
    assert "develops" not in str(route_reason(board, [chess.Move.from_uci("f8g7")]))
    assert "develops" in route_reason(after("e4 g6"), [chess.Move.from_uci("f8g7")]).text


@pytest.mark.parametrize(
    ("fen", "plan", "expected"),
    [(QUIET, "Rc8-c6", True), (QUIET, "Qe7", False), (after(RUY_LOPEZ).fen(), "Nbd2-f1-g3", False)],
)
def test_a_route_that_gains_nothing_after_an_earlier_stop_is_aimless(fen, plan, expected):
    assert is_aimless(context_of(fen, plan)) == expected


def test_a_thematic_plan_is_among_the_three():
    plans = chessroute.advise(FRENCH).plans
    assert any(plan.notation == "Bd7–b5" and "bad bishop" in plan.reasons[0] for plan in plans)


def test_a_route_goes_on_to_where_its_purpose_is_served(searcher):
    board = after("e4 c6 d4 d5 exd5 cxd5 c4 Nf6 Nc3 e6 Nf3 Be7 cxd5 Nxd5 Bd3 Nc6 O-O O-O Re1 Nf6 Be3")
    lines = searcher.lines(board)
    shortlist = Shortlist(board, lines, searcher, Explainer(board, lines, searcher), tested=False)
    assert shortlist.to_its_point(context_of(board.fen(), "Nb4")).place == "d5"
