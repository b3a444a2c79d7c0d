import chess
import chess.variant
import pytest

from chessroute import InputError, read_positions
from chessroute.api.reading import game_from, position_from

FEN = "rnbqkbnr/pppp1ppp/8/8/3pP3/8/PPP2PPP/RNBQKBNR b KQkq e3 0 3"
ROWS, EPD = FEN.split()[0], FEN.removesuffix(" 0 3")


def fens(text):
    return [board.fen() for board in read_positions(text)]


@pytest.mark.parametrize(
    "text",
    [
        FEN,
        f"  {FEN}\t\n\n",
        f'"{FEN}"',
        f"FEN: {FEN}",
        f"1. {FEN}",
        f"{FEN} ; the Centre Game",
        f'[FEN "{FEN}"]',
        f"[fen “{FEN}”]",
        f"[FEN {FEN}]",
        f"position fen {FEN}",
        f"id,fen,moves\n7,{FEN},d4e3 c1e3",
        FEN.replace(" ", "\xa0"),
        FEN.replace(" ", ";"),
        FEN.replace(" b ", " B "),
        FEN.replace("KQkq", "kqKQ"),
        FEN.replace(" b ", "\nb "),
        f"https://lichess.org/analysis/{FEN.replace(' ', '_')}",
        f"lichess.org/analysis/standard/{FEN.replace(' ', '_')}?color=black#0",
        f"https://lichess.org/editor/{FEN.replace(' ', '%20')}",
        f"https://www.chess.com/analysis?fen={FEN.replace(' ', '+').replace('/', '%2F')}&flip=true",
    ],
)
def test_a_fen_however_it_is_wrapped(text):
    assert fens(text) == [FEN]


@pytest.mark.parametrize("text", [EPD, f'{EPD} bm dxe3; id "a/b; 1";', f"{EPD},1500,12"])
def test_epd(text):
    assert fens(text) == [f"{EPD} 0 1"]


def test_a_board_field_alone_is_white_to_move_and_says_so(caplog):
    assert fens(ROWS) == [f"{ROWS} w - - 0 1"]
    assert "White moves" in caplog.text
    assert fens(f"{ROWS}, Black to move") == [f"{ROWS} b - - 0 1"]


@pytest.mark.parametrize("moves", [" moves d4e3", " 3... dxe3", " {and now} dxe3", "\n3... dxe3 e.p."])
def test_moves_after_a_fen_are_played(moves):
    assert fens(FEN + moves) == ["rnbqkbnr/pppp1ppp/8/8/8/4p3/PPP2PPP/RNBQKBNR w KQkq - 0 4"]


def test_a_list_with_a_title_comments_and_a_stray_line(caplog):
    assert fens(f"Saturday's class\n# first\n{FEN}\n\nand then\nb7/8/8/8/8/8/8/8 w") == [
        FEN,
        "b7/8/8/8/8/8/8/8 w - - 0 1",
    ]
    assert "line 5 holds no position" in caplog.text


@pytest.mark.parametrize("rights", ["FCfc", "KQkq"])
def test_chess960(rights):
    board = position_from(f"nnrbkrbq/pppppppp/8/8/8/8/PPPPPPPP/NNRBKRBQ w {rights} - 0 1").board
    assert (board.chess960, board.castling_xfen()) == (True, "KQkq")


def test_rights_left_over_from_an_editor_are_dropped():
    board = position_from("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq e3 0 1").board
    assert (board.chess960, board.castling_rights, board.ep_square) == (False, 0, None)


def test_a_diagram_without_a_king_may_have_any_men():
    assert position_from("k7/pppppppp/pppppppp/8/8/8/8/N7 w").board.pawns.bit_count() == 16


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (FEN.replace("/8/8/", "/8/"), "has 7 ranks"),
        (FEN.replace("3pP3", "3pP4"), "rank 4 .* has 9 squares"),
        (FEN.replace("3pP3", "3pX3"), "has 'X'"),
        (FEN.replace("3pP3", "3pP21"), "not a FEN"),
        (FEN.replace(" b ", " s "), "'s' where it needs w or b"),
        (FEN.replace(" b ", " "), "'KQkq' where it needs w or b"),
        (FEN.replace("KQkq", "KQxq"), "castling rights"),
        (FEN.replace("e3", "e9"), "en passant square"),
        (f"{FEN} {FEN}", "two FENs"),
        (FEN.replace(" b", "[Qp] b"), "Crazyhouse"),
        (f"{FEN} +1+0", "Three-check"),
        (f"https://lichess.org/analysis/atomic/{FEN.replace(' ', '_')}", "'atomic'"),
        ("https://lichess.org/l95HJ3fQ", "export the game as PGN"),
        ("8/8/8/8/8/8/8/8 w", "the board is empty"),
        ("kk6/8/8/8/8/8/8/K7 w", "more than one king"),
        ("k6P/8/8/8/8/8/8/K7 w", "first or last rank"),
        ("k6R/8/8/8/8/8/8/K7 w", "not to move is in check"),
        ("k7/8/8/8/P7/PPPPPPPP/8/K7 w", "more men than"),
        ("k7/2N5/1N6/8/8/8/8/K7 b", "no move could have given this check"),
        (f"{FEN}\n{FEN}", "several positions"),
        (chess.variant.AtomicBoard(), "'Atomic'"),
        (chess.Board(None), "the board is empty"),
        (42, "not chess text"),
    ],
)
def test_what_is_no_position_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        position_from(text)


OTHER = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"


@pytest.mark.parametrize(
    "remark",
    [
        f'bm dxe3; c0 "compare {OTHER}";',
        f"c0 {OTHER}; id x;",
        f'c1 "https://lichess.org/analysis/{OTHER.replace(" ", "_")}";',
        'c1 "https://lichess.org/analysis/pgn/e4_e5";',
        "c0 \"[Event 'Club'] 1. e4 e5\";",
        f"# not {OTHER}",
    ],
)
def test_what_an_epd_quotes_is_not_its_position(remark):
    assert fens(f"{EPD} {remark}") == [f"{EPD} 0 1"]


def test_each_side_may_be_shuffled_its_own_way(caplog):
    rows = "bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQNR"
    board = position_from(f"{rows} w HBgd - 0 1\n1. e4 O-O").board
    assert (board.castling_shredder_fen(), board.king(chess.BLACK)) == ("HB", chess.G8)
    assert not caplog.text
    position_from(f"{rows} w KQkq - 0 1")
    assert "hold only in Chess960" in caplog.text


PUZZLE = "r5k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 30"


@pytest.mark.parametrize(
    "text",
    [
        f"PuzzleId,FEN,Moves,Rating,Themes\nab1Cd,{PUZZLE},a8a2 e1e8,600,mate",
        f"ab1Cd,{PUZZLE},a8a2 e1e8,600,80,90,100,mate,https://lichess.org/abcdefgh/black#60,",
        f'"8";"{PUZZLE}";"a8a2 e1e8";"600"',
        f"ab1Cd\t{PUZZLE}\ta8a2 e1e8",
        f"Moves,Themes,FEN\na8a2 e1e8,mate,{PUZZLE}",
        f"FEN,Rating,Moves\n{PUZZLE},600,a8a2 e1e8",
    ],
)
def test_a_lichess_puzzle_begins_after_its_first_move(text, caplog):
    assert fens(text) == ["6k1/5ppp/8/8/8/8/r4PPP/4R1K1 w - - 1 31"] == [game_from(text).board().fen()]
    assert "30... Ra2, is played" in caplog.text


def test_moves_in_another_table_are_pointed_out(caplog):
    assert fens(f"{PUZZLE},a8a2 e1e8") == [PUZZLE]
    assert "are not played" in caplog.text


@pytest.mark.parametrize("counts", ["9999999999 3", "9" * 5000, "0 12345678901", "-1 3", "hmvc 9999999999;"])
def test_a_count_that_no_game_reaches_is_refused(counts):
    with pytest.raises(InputError, match="which no game reaches"):
        fens(f"{EPD} {counts}")


def test_the_counts_of_epd_are_kept():
    assert fens('4k3/8/8/8/8/8/8/R3K3 w - - c0 "hmvc 5"; fmvn 80; hmvc 99;')[0].endswith(" 99 80")
