import re

import chess
import pytest

from chessroute import InputError
from chessroute.api.reading import position_from

RUY_LOPEZ = "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3"
# Every piece moves, a side castles, and a pawn promotes.
GAME = (
    "1. e4 d5 2. exd5 Nf6 3. Bb5+ c6 4. dxc6 Qb6 5. cxb7+ Kd8 6. bxa8=N Qc5 7. Nf3 e6 8. O-O Ke7 9. Re1 Rg8"
)
LETTERS = {
    "German": "K D T L S",
    "Polish": "K H W G S",
    "French": "R D T F C",
    "Spanish": "R D T A C",
    "Italian": "R D T A C",
    "Dutch": "K D T L P",
    "Russian": "Кр Ф Л С К",
    "Ukrainian": "Кр Ф Т С К",
}


def translated(letters):
    table = dict(zip("KQRBN", letters.split(), strict=True))
    return re.sub("[KQRBN]", lambda letter: table[letter[0]], GAME)


def fen(text, **choices):
    return position_from(text, **choices).board.fen()


def played(moves):
    board = chess.Board()
    for move in re.sub(r"\d+\.", "", moves).split():
        board.push_san(move)
    return board.fen()


@pytest.mark.parametrize("language", LETTERS)
def test_each_language_is_inferred_and_named(language, caplog):
    text = translated(LETTERS[language])
    assert fen(text, language=language) == played(GAME)
    assert not caplog.text
    assert fen(text) == played(GAME)
    assert language in caplog.text


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8", "utf-16"])
@pytest.mark.parametrize("letters", ["Кр Ф Л С К", "Kp Ф Л C K", "Кр Ф Т С К"])
@pytest.mark.parametrize("twins", ["acex", "асех", "ace:"])
def test_cyrillic_with_one_move_a_line(encoding, letters, twins):
    text = translated(letters).translate(str.maketrans("acex ", f"{twins}\n")).replace("O", "О")
    assert fen(text.encode(encoding)) == played(GAME)


@pytest.mark.parametrize("letters", ["♔ ♕ ♖ ♗ ♘", "♚\ufe0e ♛ ♜ ♝ ♞", "k q r b n"])
def test_figurines_and_small_letters(letters):
    assert fen(translated(letters)) == played(GAME)


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Sf3 Sc6 3. Gb5",
        "1.e4 e5 2.Nf3 Nc6 3.Bb5",
        "e4 e5 Nf3 Nc6 Bb5",
        "e4, e5, Nf3, Nc6, Bb5.",
        "1 e4 e5 2 Nf3 Nc6 3 Bb5",
        "1e4 e5 2Nf3 Nc6 3Bb5",
        "1. e4 1... e5 2. Nf3 2. ... Nc6 3. Bb5 *",
        "1. e4\n1. e5\n2. Nf3\n2… Nc6\n3. Bb5",
        "e2e4 e7e5 g1f3 b8c6 f1b5",
        "position startpos moves e2e4 e7e5 g1f3 b8c6 f1b5",
        "1. e2-e4 e7–e5 2. Ng1-f3 Nb8—c6 3. Bf1b5",
        "1. E4 E5 2. NF3 NC6 3. BB5",
        "1. ♙e4 ♟e5 2. ♘f3 ♞c6 3. ♗b5",
        "1. e4!! e5?! 2. Nf3+- $14 Nc6 = 3. Bb5 N ±",
        "1. e4 (0:01) e5 [%clk 0:05:00] 2. Nf3 ; develops\nNc6 3. Bb5 Black resigns ½–½",
        "1. e4 e5 2. Kf3 Kc6 3. Cb5",
        "https://lichess.org/analysis/pgn/e4_e5_Nf3_Nc6_Bb5?color=black",
    ],
)
def test_the_ruy_lopez_as_people_write_it(text):
    assert fen(text) == RUY_LOPEZ


@pytest.mark.parametrize(
    ("standard", "written"),
    [
        *(("O-O", each) for each in ("0-0", "o-o", "O–O", "0—0", "OO", "e1g1", "e1h1")),
        *(("bxa8=N", each) for each in ("bxa8N", "b7a8n", "bxa8(N)", "bxa8/N", "b:a8=♘", "ba8N")),
        *(("exd5", each) for each in ("ed5", "ed", "e×d5", "e4xd5", "ed5:")),
        *(("Bb5+", each) for each in ("Bb5", "Bb5†", "Bb5++", "Bb5+!?", "Bb5 +")),
    ],
)
def test_other_spellings_of_a_move(standard, written):
    assert fen(GAME.replace(standard, written)) == played(GAME)


def test_english_wins_whenever_it_is_legal(caplog):
    text = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Rf1"
    assert fen(text) == played(text)
    assert not caplog.text
    assert fen("4k3/8/8/8/8/8/8/4K2R w\n1. Rf1", language="fr").startswith("4k3/8/8/8/8/8/8/5K1R")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "1. e4 e5 2. Re2",
            "game 1: at move 2w, 'Re2' is illegal; .* French, Spanish or Italian, say so with language=",
        ),
        ("1. e4 e5 2. Kf3", "'Kf3' is illegal; .* Russian or Ukrainian"),
        ("1. e4 e5 2. Nf3 Sc6", "at move 2b, 'Sc6' is illegal"),
        ("1. e4 e5 2. Sf3 Sc6 3. Lb6", "at move 3w, 'Lb6' is illegal in German"),
        ("1. e4 e5 2. Xf3", "'Xf3' is illegal"),
        ("1. e4 e5 2. sf3", "'sf3' is illegal"),
        ("1. e4 e5 2. N f3", "'N' is not a move"),
        ("1. e4 e5 2. ?f3 ?c6", r"'\?f3' is not a move"),
        ("1. e4 e5 2. N.f3", "'N.f3' is not a move"),
        ("1. e4 e5 2. -f3", "'-f3' is not a move"),
        ("1. e4 d5 2. e*d5 Nf6", r"'e\*d5' is not a move"),
        ("1. e9 e5", "at move 1w, 'e9' is not a move"),
        ("1. e4 e5 2. bb4", "'bb4' is illegal"),
        ("1. e4 e5 2. xd4", "'xd4' is illegal"),
        ("1. e4 e5 2. Nf9", "'Nf9' is not a move"),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2", "'Nd2' is ambiguous: it may be Nbd2 or Nfd2"),
        ("1. nc3 e6 2. d3 bb4 3. bd2 bxc3 4. bxc3", "'bxc3' is ambiguous: it may be Bxc3 or bxc3"),
        (
            "4k3/8/8/8/8/8/8/4KBN1 w\n1. Ce2",
            "may be French, .* Russian or Ukrainian, and the readings differ",
        ),
        ("8/P7/8/8/8/8/8/8 w\n1. a8", "'a8' is illegal"),
        ("1. e4 e5 2. N@f3", "Crazyhouse"),
        ("1. e4 f5 2. Qh5+ -- 3. Qxe8", "at move 2b, '--' is illegal"),
    ],
)
def test_a_doubtful_move_is_named_and_never_guessed(text, words):
    with pytest.raises(InputError, match=words):
        fen(text)


@pytest.mark.parametrize(
    ("text", "words"), [("1. e4 e5 2. Nxf3", "'Nxf3' takes nothing"), ("1. e4 --", "is read as a pass")]
)
def test_what_is_legal_but_odd_is_pointed_out(text, words, caplog):
    fen(text)
    assert words in caplog.text


def test_an_unknown_language_is_refused():
    with pytest.raises(InputError, match=r"German \(de\)"):
        fen("e4", language="Klingon")
