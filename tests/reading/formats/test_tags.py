import pytest

from chessroute import InputError
from chessroute.api.reading import games_in, position_from

TAGS = ['[Event "Club"]', '[White "Ada"]', '[Black "Ben"]']
SECOND = '[Event "Club"]\n[White "Cy"]\n\n1. d4 d5 *\n'


@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize(
    "slip",
    [
        '[Time Control "5+0"]',
        "[Round 1]",
        'Round "1"]',
        '(Round "1")',
        '[Équipe "Paris"]',
        "[Opening 1. e4]",
        "[]",
    ],
)
def test_a_malformed_tag_does_not_split_its_game(slip, place):
    text = "\n".join([*TAGS[:place], slip, *TAGS[place:], "", "1. e4 e5 *", "", SECOND])
    games = [game.read() for game in games_in(text)]
    assert [(game.headers["White"], game.next().san()) for game in games] == [("Ada", "e4"), ("Cy", "d4")]


@pytest.mark.parametrize("tag", ['[FEN: "{}"]', '[FEN="{}"]', 'FEN "{}"]', '[F EN "{}"]'])
def test_a_malformed_fen_tag_still_sets_the_position(tag):
    fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
    assert position_from(f"{TAGS[0]}\n{tag.format(fen)}\n\n1. e4 *").board.root().fen() == fen


def test_a_stray_line_among_the_tags_is_pointed_out(caplog):
    assert position_from(f"{TAGS[0]}\nRapid section\n{TAGS[1]}\n\n1. e4 *\n{SECOND}").players == "Ada – ?"
    assert "line 2, among its tags, is no tag" in caplog.text


def test_a_position_among_the_tags_is_not_passed_over():
    with pytest.raises(InputError, match="line 2, among its tags"):
        position_from(f"{TAGS[0]}\nfrom 4k3/8/8/8/8/8/4P3/4K3 w\n{TAGS[1]}\n\n1. e4 *")
