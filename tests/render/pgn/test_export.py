from dataclasses import replace

import chess
import pytest

import chessroute
from chessroute.api.reading import game_from
from chessroute.positions.lines import steps_of
from tests.adviser.samples import SCHOLARS_MATE
from tests.coaching.samples import HUNG_PIECES, games, read_games


def reviewed(text):
    return chessroute.review(text, engine=None).pgn


def comments(text):
    return " ".join(
        word for node in game_from(text).mainline() for each in node.comments for word in each.split()
    )


def test_no_line_is_longer_than_the_standard_allows_and_no_word_is_lost():
    words = " ".join(f"word{number} 100% %x [see] [%clk 0:00:{number}]" for number in range(10, 40))
    text = reviewed(f"1. e4 {{{words}}} e5 {{{'象' * 200}}} 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#")
    movetext = text.split("\n\n")[1].splitlines()
    assert max(map(len, movetext)) <= 79
    assert not any(line[0] in "%[" for line in movetext)
    assert comments(text).startswith(words)
    assert text.count("象") == 200
    assert read_games(text)[0].next().clock() == 39
    assert reviewed(text) == text


def test_a_web_address_is_never_broken():
    address = f"https://example.org/{'a' * 90}"
    assert address in reviewed(f"1. e4 {{see {address}}} e5")


@pytest.mark.parametrize("comment", ["{a} or {b}", "a set {x", "smile :-} " + "and so on " * 12 + "{end}"])
def test_braces_in_a_comment_to_the_end_of_a_line_are_kept(comment):
    text = reviewed(f"1. e4 ; {comment}\ne5 2. Nf3")
    assert comments(text) == comment
    assert max(map(len, text.splitlines())) <= 79
    assert read_games(text)[0].end().san() == "Nf3"


def test_escape_codes_do_not_reach_the_file():
    text = reviewed('[White "A\x1b[2Jnn"]\n\n1. e4 {\x1b]0;title\x07 \x9b31m red} e5 ; \x1b[0m\n')
    assert not set(text) & set("\x1b\x07\x9b")
    assert "red" in text


def lines_of(node):
    if not node.variations:
        return [[]]
    return [[child.san(), *rest] for child in node.variations for rest in lines_of(child)]


def test_a_refutation_that_was_not_played_is_a_variation_and_never_lengthens_the_game():
    for moves in ("1. e4 e5 2. Nf3 Qg5", "1. e4 e5 2. Nf3 Qg5 3. a3"):
        text = reviewed(moves)
        main, *others = lines_of(read_games(text)[0])
        assert main == [word for word in moves.split() if word[-1] != "."]
        assert ["e4", "e5", "Nf3", "Qg5", "Nxg5"] in [line[:5] for line in others]
        assert reviewed(text) == text


def test_the_better_line_is_a_variation():
    review = chessroute.review(SCHOLARS_MATE, engine=None)
    _, better = lines_of(read_games(review.pgn)[0])
    assert better[5:] == [step.san for step in review.moments[0].better]


def test_a_chapter_ends_on_the_solvers_move(tmp_path):
    study = chessroute.study(games(HUNG_PIECES[0]), player="Bo", engine=None)
    board = chess.Board(study.cards[0].fen)
    card = replace(study.cards[0], line=steps_of(board, map(chess.Move.from_uci, ["b8c6", "f1b5"])))
    chessroute.draw(replace(study, cards=(card,)), tmp_path / "study.pgn")
    assert read_games((tmp_path / "study.pgn").read_text("utf-8"))[0].end().san() == "Nc6"


def test_each_card_is_a_chapter_whose_main_line_is_the_answer(tmp_path):
    study = chessroute.study(games(*HUNG_PIECES, black="Bo } 1. h4 {"), engine=None)
    chessroute.draw(study, tmp_path / "study.pgn")
    chapters = read_games((tmp_path / "study.pgn").read_text("utf-8"))
    assert len(chapters) == 3
    for card, chapter in zip(study.cards, chapters, strict=True):
        assert (chapter.headers["FEN"], chapter.headers["Orientation"]) == (card.fen, "black")
        assert card.task in " ".join(chapter.comments[0].split())
        main = [move.uci() for move in chapter.mainline_moves()]
        assert main == [step.uci for step in card.line][: len(main)]
        assert (len(main) % 2, len(card.line) - len(main) < 2) == (1, True)
        assert [node.uci() for node in chapter.variations] == [*card.accepted, card.refutation[0].uci]
