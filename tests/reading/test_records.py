import io
import itertools
import random

import chess
import chess.pgn
import pytest

from chessroute import ChessrouteError, InputError, LimitError, read_positions
from chessroute.api.reading import Pasted, game_from, games_in, position_from
from chessroute.reading.records import records_in
from tests.support import SHARED, cases

FILE = """\
[Event "Club night"]
[White "Müller"]
[Black "Ortega"]
[Result "1-0"]

{Before} 1. e4 {[%clk 0:05:00] 1-0 is
(not) near} e5 $1 (1... c5 {Sharp} 2. Nf3 (2. c3) 1-0) 2. Nf3 Nc6
3. Bb5 Nf6 4. O-O 1-0

[Event "Club night"]
[Result "*"]

1. d4 d5 *
"""
LINES = ["e4 e5 Nf3 Nc6 Bb5 Nf6 O-O", "d4 d5"]


def lines(source):
    return [
        " ".join(word for word in board.root().variation_san(board.move_stack).split() if "." not in word)
        for board in read_positions(source)
    ]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "latin-1"])
def test_encodings_and_line_endings(encoding, ending, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(FILE.replace("\n", ending).encode(encoding))
    assert lines(path) == lines(str(path)) == LINES
    assert next(games_in(path)).headers["White"] == "Müller"


def test_cyrillic_names_and_short_comments_survive_cp1251():
    game = game_from('[White "Таль"]\n[Black "Ян"]\n1. e4 {и} e5 *'.encode("cp1251"))
    assert (game.headers["Black"], game.next().comments) == ("Ян", ["и"])


@pytest.mark.parametrize(
    "text",
    [
        FILE.replace("\n\n", "\n"),
        FILE.replace("\n", "\n\n\n"),
        FILE.replace("\n", " "),
        FILE.replace("1-0\n\n[", "1-0["),
        FILE.replace("O-O 1-0", "0-0").replace(" *\n", ""),
        FILE.replace("\n", "  \n\t"),
        FILE.replace('"]', "”]").replace(' "', " “"),
        FILE.replace('"Ortega"]', '"Ortega'),
        FILE.replace('"Ortega"', '"The "Big" [O]"'),
        FILE.replace("Club night", "Club\nnight"),
        FILE.replace("[Black", '[White "Müller"]\n[Black'),
        FILE.replace("(not)", '[Event "quoted"]\n\n'),
        FILE.replace("3. Bb5", "% escaped\n; remark\n3. Bb5"),
        FILE.replace("O-O 1-0", "O-O\n-------\n"),
        FILE.replace("O-O 1-0", "O-O 1-0 {Well played}\n\nBb5 was best.\nRound 2 (of 5)"),
        f"Games of 2024/01/05 (club night {{unsorted\n1. Smith - Jones 1-0\n[see below]\n\n{FILE}",
        f"1. e4 openings, part 2\n{FILE}",
        f"{{A collection\nof 1. e4 games}}\n{FILE}\nSent from my phone\n\x1a",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 Nf6 4. O-O\n\n1. d4 d5",
        "My games:\n1. e4 e5 2. Nf3 Nc6\n\n3. Bb5 Nf6 4. O-O 1-0 1. d4 d5 *",
    ],
)
def test_layout_changes_nothing(text):
    assert lines(text) == LINES


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("3. Bb5", "3. Bb6", "game 1: at move 3w, 'Bb6' is illegal"),
        ("2. Nf3 Nc6\n", "", "'3. Bb5' is out of turn"),
        ("Nc6\n", "\n", "at move 2b, '3. Bb5' is out of turn"),
        ("Nc6\n", "Nc6 and then\n", "'and' is not a move"),
        ("1-0) 2.", "2.", "variation after 'e5' is never closed"),
        ("Nf6", "Nf6)", "bracket after 'Nf6' closes no variation"),
        ("Nf6", "Nf6 {oh", "comment that opens on line 8 is never closed"),
        ("Nc6\n", "Nc6 1-0\n", "moves follow its result"),
        ("Nf6 4. O-O 1-0", "Nf6; 4. O-O", "a semicolon starts a comment"),
        ("[Black", '[Variant "Crazyhouse"]\n[Black', "'Crazyhouse'"),
        ("[Black", '[variant "Chess960"]\n[Black', "no FEN tag"),
        ("[Black", '[SetUp "1"]\n[Black', "no FEN tag"),
        ("[Black", '[FEN "8/8/8"]\n[Black', "not a FEN"),
    ],
)
def test_a_damaged_game_is_refused_and_the_next_keeps_its_number(old, new, words):
    text = FILE.replace(old, new, 1)
    with pytest.raises(InputError, match=words):
        position_from(text)
    assert len(position_from(text, game=2).board.move_stack) == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "the text is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        ("It was a dark and stormy night.", "is not a position or a game"),
        ("12. Nf3 Nc6", "out of turn"),
        ("Moves: e4 e5\nNf3 Nc6", "line 1 mixes moves with other text"),
        ("missing.pgn", "cannot read missing.pgn: no such file"),
        (b"PK\x03\x04", "zip archive"),
    ],
)
def test_what_is_no_game_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        position_from(text)


def test_a_game_that_is_cut_short_is_pointed_out(caplog):
    position_from(FILE[: FILE.index("3. Bb5")])
    assert "may be cut short" in caplog.text


@pytest.mark.parametrize(("move", "plies"), [("1w", 0), ("2b", 3), ("3", 4), (3, 4), ("3...", 5), ("4B", 7)])
def test_move_is_the_position_before_it(move, plies):
    assert position_from(FILE, move=move).board.ply() == plies


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"move": "5w"}, "run from 1w to 4b"),
        ({"move": "0w"}, "is not a move"),
        ({"game": 3}, "there is no game 3: the text has 2 games"),
        ({"game": 0}, "at least 1"),
    ],
)
def test_a_choice_outside_the_file_is_refused(choices, words):
    with pytest.raises(InputError, match=words):
        position_from(FILE, **choices)


def test_moves_after_a_fen_keep_their_written_numbers():
    text = '[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 1"]\n24... Kd7 25. Ra7+ *'
    assert position_from(text, move="25w").board.fen() == "8/3k4/8/8/8/8/8/R3K3 w - - 1 25"
    assert "24... Kd7 25. Ra7+" in str(game_from(text))


def test_pasted_text_is_never_a_file(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(FILE)
    for name in (str(path), "-"):
        with pytest.raises(InputError, match="not a position or a game"):
            position_from(Pasted(name))


def test_the_first_game_comes_before_the_rest_is_read():
    endless = itertools.cycle(FILE.splitlines())
    assert next(records_in(endless)).headers["Black"] == "Ortega"


def test_a_game_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="100,000"):
        position_from("Nf3 Nf6 Ng1 Ng8 " * 30_000)


def test_a_game_keeps_its_headers_comments_and_variations_in_english():
    clean = FILE.replace(" 1-0)", ")").replace("is\n", "is ")
    german = clean.replace(" N", " S").replace("Bb5", "Lb5").replace("$1", "!")
    expected = chess.pgn.read_game(io.StringIO(clean))
    assert str(game_from(german)) == str(game_from(expected)) == str(expected)


def test_a_variation_that_cannot_be_played_becomes_a_comment(caplog):
    assert str(game_from("1. e4 e5 (an old move) 2. Nf3 *")).endswith("1. e4 e5 { an old move } 2. Nf3 *")
    assert "kept as a comment" in caplog.text


def test_a_double_forfeit_is_not_castling():
    assert str(game_from('[Result "0-0"]\n1. e4 0-0')).endswith("1. e4 *")


def test_mangled_text_raises_only_our_errors():
    dice = random.Random(0)
    scraps = [
        *'[]{}();"\n .-/*$1',
        "[FEN ",
        "8/8/8/8/",
        "--",
        "1. e4",
        "Sf3",
        "♘",
        "$999",
        "lichess.org/editor/",
    ]
    outcomes = set()
    for _ in range(300):
        text = FILE
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(text))
            text = text[:at] + dice.choice(scraps) + text[at + dice.randrange(3) :]
        try:
            outcomes.add(game_from(Pasted(text)).end().board() == position_from(Pasted(text)).board)
        except ChessrouteError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.outside
def test_outside_games():
    for case in cases("games.jsonl"):
        board = position_from(SHARED / case["file"], game=case["game"]).board
        assert board.fen().startswith(case["expect"]["final"])


@pytest.mark.outside
def test_outside_files_hold_what_they_should():
    assert len(list(read_positions(SHARED / "files/pgn/barnes-horton-variation.pgn"))) == 1
    assert len(list(games_in(SHARED / "files/masters.pgn"))) == 1734
    with pytest.raises(InputError, match="Crazyhouse"):
        position_from(SHARED / "files/pgn/saturs-jannlee-zh-lichess.pgn")
