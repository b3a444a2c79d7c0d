import chess
import chess.pgn
import pytest

from chessroute import InputError
from chessroute.api.reading import game_from, games_in, position_from
from tests.support import run

BOTH_MAY_CASTLE = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5"
STRAY = '[Result "1-0"]\n\n1. e4 {[%clk 1:30:00]} e5 2. Nf3 Nc6 3. Bb5 a6 4. Ke4 Ke5 1-0'


def moves(text, **choices):
    return " ".join(node.san() for node in game_from(text, **choices).mainline())


@pytest.mark.parametrize("more", ["", " 4. d3"])
@pytest.mark.parametrize(
    "result",
    ["0-0.5", "0.5-0", "0-0,5", "0-1/2", "1/2-0", "0-½", "0.0-0.0", "0:0", "0F-0F", "-:-", "1-1", "0-0"],
)
def test_any_score_ends_the_game(result, more):
    text = f'[Result "{result}"]\n{BOTH_MAY_CASTLE}{more} {result} {{forfeit}}'
    assert moves(text) == moves(BOTH_MAY_CASTLE + more)
    assert [game_from(text).headers[tag] for tag in ("Result", "WrittenResult")] == ["*", result]


def test_with_no_tag_its_place_tells_a_forfeit_from_castling(caplog):
    assert moves(f"{BOTH_MAY_CASTLE} 0-0").endswith("Bc5")
    assert moves(f"{BOTH_MAY_CASTLE} 4. 0-0 0-0").endswith("O-O O-O")
    assert moves(f"{BOTH_MAY_CASTLE} 4. 0-0 0-0 0-0").endswith("Bc5 O-O O-O")
    assert moves(f'[Result "*"]\n{BOTH_MAY_CASTLE} 4. d3 0-0').endswith("O-O")
    assert "read as castling" in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3*",
        "0. e4 e5 1. Nf3 *",
        f'[FEN "{chess.STARTING_FEN[:-1]}0"]\n0. e4 0... e5 1. Nf3 *',
        "1. e4 RR {A note.} e5 ⊕ [#] 2. Nf3 ⟫ ² *",
        "1. Pe4 Pe5 2. Nf3",
        "```pgn\n1. e4 e5 2. Nf3\n```",
        "Here it is:\n```\n1. e4 e5\n2. Nf3\n```\nWhat now?",
        "`1. e4 e5 2. Nf3`",
        '[pgn][Event "Club"]\n1. e4 e5 2. Nf3[/pgn]',
    ],
)
def test_what_programs_and_people_add_is_read(text):
    assert moves(text) == "e4 e5 Nf3"


@pytest.mark.parametrize("written", ["exd6+ e.p.", "exd6+ep", "exd6 e.p.+", "exd6+!\ne.p."])
def test_en_passant_with_check(written):
    assert moves(f"1. e4 e6 2. e5 Ke7 3. f4 d5 4. {written} cxd6").endswith("exd6+ cxd6")


def test_a_sign_before_a_square_may_be_a_lost_piece():
    with pytest.raises(InputError, match="'¤' is not a move"):
        position_from("1. e4 e5 2. ¤ f3")


def test_p_is_a_pawn_only_where_it_is_no_dutch_knight():
    assert moves("1. Pf3 Pf6") == "Nf3 Nf6"
    assert moves("1. Pf3 Pf6", language="en") == "f3 f6"
    assert moves("1. Pe4 Pd5 2. Pxd5") == moves("1. e4 d5 2. ♙xd5") == "e4 d5 exd5"
    with pytest.raises(InputError, match="'pf3' is illegal"):
        position_from("1. pf3")


@pytest.mark.parametrize("text", [STRAY, STRAY.replace("N", "S").replace("Bb", "Lb")])
def test_the_moves_before_an_illegal_one_are_served(text, caplog):
    assert position_from(text, move="4w").board.ply() == 6
    assert "'Ke4' is illegal" in caplog.text
    assert str(game_from(text)).endswith("a6 { Ke4 Ke5 } 1-0")
    for move in (None, "4b"):
        with pytest.raises(InputError, match=r"'Ke4' is illegal.*; move='4w' gives the position before it"):
            position_from(text, move=move)


def test_a_reader_may_insist_on_the_whole_game():
    with pytest.raises(InputError, match="game 1: at move 4w"):
        next(games_in(STRAY)).read(whole=True)


def test_review_takes_the_legal_part():
    result = run("review", STRAY, "--engine", "none")
    assert result.exit_code == 0
    assert "only the moves before it are read" in result.stderr


@pytest.mark.parametrize("text", ["1. e4 e5 2. Ke3", "1. e4 e5 2. Re2 d6 3. Re5 *", "1. e4 e5 2. Yf3 *"])
def test_a_typed_slip_or_another_language_is_still_refused(text):
    with pytest.raises(InputError, match="at move 2w"):
        game_from(text)


def test_a_bad_game_hides_no_other():
    first, second = games_in('[White "Ada"]\n1. e9 *\n[White "Ben"]\n1. d4 *')
    assert (second.number, second.headers, second.read().next().san()) == (2, {"White": "Ben"}, "d4")
    with pytest.raises(InputError, match="game 1: at move 1w"):
        first.read()


def test_a_callers_game_is_copied_whole_and_checked():
    game = chess.pgn.Game()
    node = game.add_variation(chess.Move.from_uci("e2e4"))
    node.comments, node.nags = ["a {brace} and\na line"], {1}
    game.add_variation(chess.Move.from_uci("d2d4")).starting_comments = ["or"]
    copy = game_from(game)
    assert (str(copy), copy.next().comments) == (str(game), node.comments)
    assert copy.next().comments is not node.comments
    node.add_variation(chess.Move.from_uci("e8e6"))
    with pytest.raises(InputError, match="at move 1b of this game, e8e6 is illegal"):
        game_from(game)


SCIDS_SIGNS = r"~ ~= =/& &/- -/& +/& forced =,quiet zz ⊙ ↻↻ ⊞ ⇄ |^ /\ <=> >< _|_ [] @"


@pytest.mark.parametrize("sign", SCIDS_SIGNS.split())
def test_the_signs_of_evaluation_that_scid_writes_are_read(sign):
    assert moves(f"1. e4 {sign} e5 2. Nf3 {sign} Nc6 {sign} 3. Bb5 {sign} *") == "e4 e5 Nf3 Nc6 Bb5"


def test_a_sign_keeps_its_meaning_and_hides_no_piece():
    assert [node.nags for node in game_from("1. e4~ e5 D 2. Nf3").mainline()] == [{13}, {201}, set()]
    for lost in ("~f3", "D f3", "--- f3"):
        with pytest.raises(InputError, match="is not a move"):
            moves(f"1. e4 e5 2. {lost}")
