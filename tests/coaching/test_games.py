"""A player's games as they are read, before any search."""

import json

import chess
import pytest

import chessroute
from chessroute.api.practice import deck_or_games
from chessroute.api.reading import game_from
from chessroute.coaching.games import own_game
from tests.coaching.samples import HUNG_PIECES, SOUND, game, games

SHUFFLE = ["Nf3 {} Nf6", "Ng1 {} Ng8"] * 25
ONE_MOVE = "1. e4 e5"


def timed(command, times, **tags):
    """White's side of a game, with one of the times after each move."""
    moves = (move.format(f"{{[%{command} {time}]}}") for move, time in zip(SHUFFLE, times, strict=False))
    return own_game(1, game_from(game(" ".join(moves), **tags)), chess.WHITE)


def clocks(start, step, *last):
    seconds = [*(start - step * number for number in range(12)), *last]
    return [f"{each // 3600}:{each // 60 % 60:02}:{each % 60:02}" for each in seconds]


@pytest.mark.parametrize(
    ("control", "command", "times", "pace"),
    [
        ("1/86400", "clk", ["23:00:00", "20:00:00"] * 6 + ["19:59:00"], None),
        ("-", "clk", ["70:00:00", "60:00:00"] * 6 + ["1:00:00"], None),
        ("180+2", "clk", clocks(90, 5, 25), "unhurried"),  # Berserk.
        ("180+2", "clk", clocks(90, 5, 13), "short of time"),
        ("180+2", "clk", clocks(90, 5, 35), "hasty"),
        ("180+2", "clk", clocks(180, 5, 25), "short of time"),
        ("15+10", "clk", clocks(900, 50, 100), "short of time"),
        ("G/60;d5", "clk", clocks(3600, 200, 300), "short of time"),
        ("60+0", "clk", clocks(7200, 200, 300), "short of time"),
        ("3600", "clk", [*(f"0:{59 - 4 * n}" for n in range(12)), "0:03"], "short of time"),
        ("3600", "clk", [*(f"0:{59 - 4 * n}" for n in range(12)), "0:15"], "unhurried"),
        ("300", "clk", [*(f"4:{59 - 4 * n}" for n in range(12)), "0:09"], "short of time"),
        ("300+1", "emt", ["0:00:23"] * 12 + ["0:00:10"], "short of time"),
        ("5+1", "emt", ["9.5"] * 12 + ["0.3"], "hasty"),
        ("10/600:600", "emt", ["0:00:55"] * 13, "unhurried"),
    ],
)
def test_the_last_moves_pace_goes_by_the_clocks_before_the_tag(control, command, times, pace):
    assert timed(command, times, TimeControl=control).moves[-1].pace == pace


@pytest.mark.parametrize(
    ("tags", "times", "speed"),
    [
        ({"TimeControl": "120+1"}, [], "bullet"),
        ({"TimeControl": "15+0"}, [], "bullet"),
        ({"TimeControl": "3+2"}, [], "blitz"),
        ({"TimeControl": "600+0"}, clocks(300, 5), "rapid"),
        ({"TimeControl": "90+30"}, [], "classical"),
        ({"TimeControl": "90+30"}, clocks(90, 1), "rapid"),
        ({"TimeControl": "40/7200:3600"}, [], "classical"),
        ({"TimeControl": "60+10", "Event": "Rated Blitz game"}, [], "blitz"),
        ({"TimeControl": "60+10", "Event": "Club championship"}, [], "classical"),
        *(({"TimeControl": tag}, [], "classical") for tag in ("2 hours", "1h30", "G/1.5hr", "1:30:00+30")),
        ({"TimeControl": "15:00+10"}, [], "rapid"),
        ({"TimeControl": "G/5;inc10"}, [], "rapid"),
        ({"TimeControl": "3 days per move"}, [], "daily"),
        ({"TimeControl": "1/259200"}, [], "daily"),
        ({"TimeControl": "-"}, [], "daily"),
        ({"Event": "Club Rapid 2026"}, [], "rapid"),
        ({}, clocks(180, 3), "blitz"),
        ({}, [], None),
    ],
)
def test_a_games_speed(tags, times, speed):
    own = timed("clk", times, **tags) if times else own_game(1, game_from(game(SOUND, **tags)), chess.WHITE)
    assert own.clock.speed == speed


@pytest.mark.parametrize(
    ("comments", "doubt"),
    [(["clk soon"], "'soon' is not a time"), (["emt 0:00:05"], "fit no TimeControl")],
)
def test_clocks_that_cannot_be_used_get_a_notice(comments, doubt):
    study = chessroute.study(game(f"1. e4 e5 {{[%{comments[0]}]}}"), player="Bo", engine=None)
    assert "the clocks of 1 game (1) are not used" in study.warnings[0]
    assert doubt in study.warnings[0]


def test_a_clock_that_rises_and_falls_is_unknown():
    own = timed("clk", ["0:40:00", "0:02:00"] * 7)
    assert {move.pace for move in own.moves} == {None}
    assert "rises" in own.clock.doubt


@pytest.mark.parametrize(
    ("tags", "count"),
    [
        ({"ECO": "C20", "Annotator": "Di", "Site": "lichess.org"}, 1),
        ({"white": "Ann Lee", "Date": "2026.??.??"}, 1),
        ({"Date": "2026-3-1", "Site": "https://lichess.org/abcdefgh/black"}, 1),
        ({"Date": "2026.03.02"}, 2),
        ({"white": "Lee, Cy"}, 2),
        ({"Site": "https://lichess.org/12345678"}, 2),
    ],
)
def test_a_copy_with_other_tags_is_the_same_game(tags, count):
    first = {"white": "Lee, Ann", "Date": "2026.03.01", "Site": "https://lichess.org/abcdefgh"}
    text = game(ONE_MOVE, **first) + game(ONE_MOVE, **first | tags)
    assert chessroute.study(text, player="Bo", engine=None).games == count


def named(*names):
    return "".join(game(ONE_MOVE, black=name, white=f"Rival {n}") for n, name in enumerate(names))


@pytest.mark.parametrize(
    ("names", "player", "studied"),
    [
        (["Król,E", "Ewa Król", "KROL, Ewa", "E. Król", "WFM Król, Ewa (POL)"], None, ("Ewa Król", 5)),
        (["Król, Ewa", "Król, Ewa Maria", "Król"], None, ("Król, Ewa Maria", 3)),
        (["Król,E", "Król,E."], "Ewa Król", ("Ewa Król", 2)),
        (["Król, Ewa", "Król,E", "Król, Emil"], "Ewa Król", ("Król, Ewa", 1)),
        (["Król, Ewa", "Król,E", "Król, Emil", "ewa99"], ["Ewa Król", "Król,E", "EWA99"], ("Król, Ewa", 3)),
        (["Król, Jan", "Król, Janina"], "Jan Król", ("Król, Jan", 1)),
    ],
)
def test_the_forms_of_a_name_are_one_player_where_no_other_fits(names, player, studied):
    study = chessroute.study(named(*names), player=player, engine=None)
    assert (study.player, study.games) == studied


def test_a_short_name_is_not_that_of_its_opponent():
    text = game(ONE_MOVE, white="Król, Emil", black="Król,E") + named("Król, Ewa")
    assert chessroute.study(text, engine=None).games == 2


ENTRIES = [{"url": "", "pgn": games(moves), "rules": "chess"} for moves in HUNG_PIECES[:2]]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"games": ENTRIES}),
        json.dumps({"games": [*ENTRIES, {"rules": "bughouse"}]}, indent=2),
        "".join(json.dumps({"games": [each]}) for each in ENTRIES),
        "\n".join(map(json.dumps, ENTRIES)),
    ],
    ids=["a month", "indented", "months joined", "a line for each"],
)
def test_games_in_json_are_read(text):
    ends = [game_from(moves).end().board() for moves in HUNG_PIECES[:2]]
    assert list(chessroute.read_positions(text)) == ends
    assert len(deck_or_games(text.encode("utf-16"), "archive.json").games) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"games": []}', 'no game in it has a "pgn"'),
        ('{"games": [{"pgn": "1. e4', "broken JSON"),
        ('{"games": [{"pgn": "1. e4", "rules": "threecheck"}]}', "threecheck"),
    ],
)
def test_json_with_no_game_of_chess_is_refused(text, message):
    with pytest.raises(chessroute.InputError, match=message):
        list(chessroute.read_positions(text))
