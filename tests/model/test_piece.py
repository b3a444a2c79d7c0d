import random
import re
from collections import Counter

import numpy as np
import pyffish
import pytest
from hypothesis import given
from hypothesis import strategies as st

import chessroute
from chessroute import Board, ChessrouteError, InputError, LimitError, Piece, Square
from chessroute.model.piece_names import NAMED_PIECES, OTHER_NAMES
from chessroute.model.ray import jump

BETZA = """
    W F D N A H C Z G L J K R B Q WW FF NN BN RN QN KN WF WD FA NAD WAD FC CZ NC BW RF RNN BNN R2 R3 R4
    B2 B3 Q2 Q3 W2 F3 N2 N0 W0 R4F fW bW lW rW sW vW fsW frW flW bsW fbW rlW fF bF lF rF frF flF brF blF
    rfF fsF fN bN lN rN ffN fsN bsN fhN bhN rhN lhN frN rfN flN lfN brN lbN vN sN rvN ffsN fbN fC fsC
    fhZ rfZ fK bK sK vK frK fsK fhK fQ sQ fR vR sR fB bB frB fNN fsNN fD sH fA brG WfF FfW fRbW fFvW mW
    cW mWcF mNcB mRcpR fmWfcF mfWcfF nN nA nD nZ fnN nAW pR pB pQ fpR gQ gR gB fgQ gQW pRN fhW K2 fR2bB
    fmWfceF KifmnD fmWfceFifmnD ifmW2 iW iN iB3 hrN hlN hrC hlZ hrNN fhrN pR2 pR3 pR5 pR1 gR2 gR3 pB4
    pQ3 mR2cpR4 pW gW pK gF RR BB QQ KK nNN nN2 nR eF
""".split()  # noqa: SIM905
THEIR_NAMES = """
    fers alfil fersAlfil silver aiwok bers archbishop chancellor amazon knibis biskni kniroo rookni shogiPawn
    lance shogiKnight gold dragonHorse clobber breakthrough cannon janggiCannon soldier horse elephant
    janggiElephant banner wazir commoner centaur
""".split()  # noqa: SIM905
PIECES = BETZA + THEIR_NAMES


@pytest.fixture(scope="module")
def variants():
    """One Fairy-Stockfish variant for each string. Its largest board is 12x10."""
    settings = "maxRank = 10\nmaxFile = l\nking = -\nimmobile = x\ncastling = false\nchecking = false"
    lines = [f"customPiece1 = a:{betza}" for betza in BETZA] + [f"{name} = a" for name in THEIR_NAMES]
    start = "startFen = " + "/".join(["12"] * 9) + "/A10x w - - 0 1"
    pyffish.load_variant_config(
        "".join(f"[v{index}]\n{settings}\n{line}\n{start}\n" for index, line in enumerate(lines))
    )
    assert f"v{len(PIECES) - 1}" in pyffish.variants()


@pytest.mark.usefixtures("variants")
@pytest.mark.parametrize("betza", PIECES)
def test_moves_agree_with_fairy_stockfish(betza):
    rng = random.Random(betza)
    for rank in (1, 1, *rng.sample(range(10), 6)):
        start = (rng.randrange(12), rank)
        blocked = {(rng.randrange(12), rng.randrange(10)) for _ in range(rng.choice([4, 25]))} - {start}
        theirs, enemies = their_targets(betza, start, blocked), {str(Square(*each)) for each in blocked}
        found = chessroute.distance_map(betza, start, board=Board(12, 10, blocked=blocked), max_moves=1)
        assert {str(Square(x, y)) for y, x in np.argwhere(found.array == 1).tolist()} == theirs - enemies
        rays, area = Piece.parse(betza).capture_rays, Board(12, 10)
        taken = {str(end) for ray in rays for end in ray.walk(start, area, blocked) if end in blocked}
        assert taken == theirs & enemies


def their_targets(piece, start, enemies):
    rows = (
        "".join("A" if (x, y) == start else "x" if (x, y) in enemies else "." for x in range(12))
        for y in reversed(range(10))
    )
    fen = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(rows)) + " w - - 0 1"
    moves = pyffish.legal_moves(f"v{PIECES.index(piece)}", fen, [])
    return {re.findall(r"[a-l]\d+", move)[1] for move in moves}


@pytest.mark.parametrize("betza", ["pR2W", "pQ4fW", "gR3F", "KifmnD", "fWiQ3", "NiW", "hrN"])
def test_ranged_hops_and_first_moves_are_routed_and_counted(betza):
    rng, piece = random.Random(betza), Piece.parse(betza)
    for _ in range(10):
        start, target, *blocked = rng.sample([(x, y) for x in range(7) for y in range(6)], 12)
        board = Board(7, 6, blocked=blocked)
        ways, seen, moves = Counter([start]), {*blocked}, 0
        while ways and target not in ways:
            seen |= ways.keys()
            last, ways, moves = ways, Counter(), moves + 1
            for square, count in last.items():
                for end in {end for ray in piece.rays for end in ray.walk(square, board, blocked)} - seen:
                    ways[end] += count
        found = chessroute.route(piece, start, target, board=board, count=True)
        assert (found.moves, found.count) == (moves if ways else None, ways[target])
        assert not found or chessroute.check_route(piece, found.squares, board=board)


def test_jumps_come_from_their_index():
    assert jump(0) == (2, 1)
    assert {jump(index) for index in range(8)} == {
        (x, y) for x in range(-2, 3) for y in range(-2, 3) if abs(x * y) == 2
    }


@pytest.mark.parametrize(
    "spellings",
    [
        ("knight", " Knight ", "N", "n", "leaper:1,2", "LEAPER:2,1"),
        ("archbishop", "BN", "bishop+knight", "knight + B", "princess"),
        ("rook", "WW", "W0", "rider:0,1", "R+W"),
        ("gold", "Gold General", "gold_general", "WfF"),
        ("pawn", "P", "fmWfceFifmnD"),
        ("camelrider", "camel rider", "CC", "rider:1,3"),
        ("mANN", "mA+NN"),
    ],
)
def test_spellings_of_one_piece_are_equal(spellings):
    assert len({Piece.parse(text) for text in spellings}) == 1


@pytest.mark.parametrize(
    "text", [*NAMED_PIECES, *OTHER_NAMES, "knight+knight", "wazir+W2", "giraffe+F", "rider:1,2"]
)
def test_the_betza_shown_reads_back_as_the_same_piece(text):
    piece = Piece.parse(text)
    assert Piece.parse(piece.name) == piece
    assert Piece.parse(piece.betza) == piece or text == "pawn"


def test_a_range_may_have_two_digits():
    assert chessroute.distance("R10", (0, 0), (21, 0), board="30x1") == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("knigt", "did you mean knight"),
        ("Bishp", "did you mean bishop"),
        ("teapot", "unknown piece"),
        ("NX", r"no atom X \(character 2\)"),
        ("WjN", r"modifier j is not supported \(character 2\)"),
        ("N(W)", "character 2"),
        ("Nf", "capital letter must follow"),
        ("nDD", "only a single leap"),
        ("pN", "needs a rider"),
        ("pgR", "cannot be combined"),
        ("mmW", "repeated"),
        ("hN", "h must follow"),
        ("hrW", "oblique"),
        ("iR", "a first move"),
        ("NN2", "character 3"),
        ("leaper:0,0", "does not move"),
        ("leaper:1", "two numbers"),
        ("leaper:-1,2", "at least 0"),
        ("knight+", "missing"),
    ],
)
def test_what_is_not_supported_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        Piece.parse(text)


def test_too_many_directions_are_refused():
    with pytest.raises(LimitError):
        Piece.parse("+".join(f"leaper:1,{length}" for length in range(2, 40)))
    with pytest.raises(LimitError):
        Piece.parse(f"pR{10**12}")


@given(st.text("WFDNAKRBQXfbvlrshmcnpgiej0129+:, (", max_size=10) | st.text(max_size=6))
def test_any_text_is_a_piece_that_can_be_routed_or_is_refused(text):
    try:
        piece = Piece.parse(text)
    except ChessrouteError:
        return
    found = chessroute.route(piece, "c3", "d5", board=Board(6, 6, blocked=["c4"]))
    assert not found or chessroute.check_route(piece, found.squares, board=found.board)
