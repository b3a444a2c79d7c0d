"""The Endings view's calls, made directly."""

import random

import pytest

from chessroute.endings.tables import store
from chessroute.model.errors import InputError
from chessroute.model.setup import parse_setup
from chessroute.model.square import Square, parse_square
from chessroute.web.calls.endings_classics import CLASSIC_ENDINGS
from tests.endings.plain_solver import DEFINITIONS, NO_WINNER, PlainSolver
from tests.endings.random_endings import PROMOTIONS, WINNERS
from tests.web.test_calls import ask

CLASSICS = [each for group in CLASSIC_ENDINGS.values() for each in group]


def solved_plainly(diagram, goal, start):
    """The plain solver, the first position as it holds it, and as the page does."""
    setup = parse_setup(diagram, define=DEFINITIONS)
    question = {"position": f"{diagram} w", "define": "W=wazir H=horse", "goal": goal}
    if start:
        question |= {"goal": "square", "start": start, "target": goal}
        goal = tuple(parse_square(goal))
    men = sorted((tuple(at), man.symbol, str(at) == start) for at, man in setup.men.items())
    plain, root = PlainSolver(setup.width, setup.height, setup.board.blocked, goal), (tuple(men), True, None)
    assert plain.solve(root, 10_000)
    return plain, root, question


def move_of(step):
    return tuple(step["start"]), tuple(step["target"]), PROMOTIONS[step["promotion"]]


def traps_in(plain, position):
    """For each drawing move that can be answered badly, how many good answers it leaves."""
    traps = {}
    for move, (ending, after) in plain.edges[position].items():
        answers = [] if ending else list(plain.options(after).values())
        if plain.options(position)[move] == NO_WINNER and answers.count(NO_WINNER) < len(answers):
            traps[move] = answers.count(NO_WINNER)
    return traps


def check_worths(found, plain, position):
    """It returns the kind of choice that the opponent had, if some choices were worse."""
    options, result = plain.options(position), plain.results.get(position, NO_WINNER)
    outcomes = {"win": position[1], "loss": not position[1], "draw": None}
    assert {move_of(each): (outcomes[each["outcome"]], each["moves"]) for each in found["options"]} == options
    assert all(each["spoils"] == (options[move_of(each)][0] != result[0]) for each in found["options"])
    best = next(move_of(each) for each in found["options"] if each["code"] == found["best"])
    assert options[best] == result
    if result == NO_WINNER and (traps := traps_in(plain, position)):
        assert traps[best] == min(traps.values())
        return len(set(traps.values())) > 1 and "trap"
    return result[0] == (not position[1]) and len(set(options.values())) > 1 and "defence"


def test_random_games_and_the_opponents_resistance_agree_with_the_plain_solver(monkeypatch):
    monkeypatch.setenv("CHESSROUTE_KERNELS", "always")
    endings = [
        ("1k1/3/R1K", "mate", None),
        ("k1/2/2/P1/K1", "promote", None),
        ("2w/3/1#1/KH1", "capture", None),
        ("2k/3/3/KN1", "c4", "b1"),
    ]
    choices, ends, rng = set(), set(), random.Random(0)
    for plain, root, question in [solved_plainly(*each) for each in endings] * 5:
        position, ending, moves = root, plain.standing_result(root), []
        while len(moves) < 10:
            frame = ask("ending-moves", **question, moves=" ".join(moves))
            shown = {(tuple(man["square"]), man["symbol"]) for man in frame["men"]}
            assert shown == {man[:2] for man in position[0]}
            assert (frame["end"] and (WINNERS[frame["end"]["winner"]], 0)) == (ending and (ending[0], 0))
            if ending:
                ends.add(ending[0] is None)
                break
            assert set(map(move_of, frame["legal"])) == plain.edges[position].keys()
            choices.add(check_worths(ask("ending", **question, moves=" ".join(moves)), plain, position))
            step = rng.choice(frame["legal"])
            moves.append(step["code"])
            ending, position = plain.edges[position][move_of(step)]
    assert choices >= {"trap", "defence"}
    assert ends == {True, False}


@pytest.mark.parametrize(
    ("position", "goal", "moves", "headline"),
    [
        ("Kf7,Ra1,kh7", "mate", "a1-h1", "Black is mated"),
        ("Kf7,Qg1,kh8", "mate", "g1-g6", "Draw: Black is stalemated"),
        ("Ra1,na8", "capture", "a1-a8", "White has won a man first"),
        ("Ra1,na8,rb8", "capture", "a1-a8", "No winner: Black can capture in reply"),
        ("Pa7,nh1", "capture", "a7-a8=rook", "No winner: a safe promotion ends the game"),
        ("Pa7,ph3", "promote", "a7-a8=queen", "White has promoted first"),
        ("Pa7,pg2", "promote", "a7-a8=queen", "No winner: Black can promote in reply"),
        ("Kc6,Pc7,ka7", "promote", "c7-c8=queen", "No winner: Black is stalemated"),
        ("Na1,rb8", "square", "a1-b3 b8-b3", "No winner: the man who had to get to c2 is taken"),
        ("Na1,rb8", "square", "a1-c2", "White's knight stands safely on c2"),
    ],
)
def test_each_end_of_a_game_is_named(position, goal, moves, headline):
    frame = ask("ending-moves", position=position, goal=goal, moves=moves, start="a1", target="c2")
    assert (frame["end"]["headline"], frame["legal"]) == (headline, [])


@pytest.mark.parametrize(
    ("position", "code", "remark"),
    [
        ("Kf6,Ra1,kh8", "f6-f7", "is as quick as can be"),
        ("Kf6,Ra1,kh8", "a1-a2", "still wins, but takes 1 move longer"),
        ("Kf6,Rg1,kh8", "g1-g7", "throws the win away"),
        ("8/4k3/8/8/4K3/4P3/8/8 b", "e7-e6", "is the only move that holds"),
        ("8/4k3/8/8/4K3/4P3/8/8 b", "e7-d6", "throws the draw away"),
        ("6k1/8/6K1/8/8/8/8/R7 b", "g8-h8", "loses 1 move sooner than need be"),
    ],
)
def test_a_move_is_told_what_it_did(position, code, remark):
    options = ask("ending", position=position, goal="mate")["options"]
    assert {option["code"]: option["remark"] for option in options}[code] == remark


@pytest.mark.parametrize(
    ("fields", "position", "define"),
    [
        ({"position": " 8/8/8/8/3pP3/8/8/K6k b - e3 0 40\n"}, "8/8/8/8/3pP3/8/8/K6k b - e3", ""),
        ({"position": '[FEN "7k/8/8/8/8/8/8/KR6 w - - 0 1"]\n\n1. Rb2 *'}, "7k/8/8/8/8/8/1R6/K7 b", ""),
        (
            {"position": "Ka1 gc2", "board": "3x2", "define": "g=leaper:1,4, F = W"},
            "2g/K2 w",
            "G=leaper:1,4 F=W",
        ),
        ({"position": "k#./..#/K.. b", "board": "9", "size": "2x4"}, "2/k#/2/K1 b", ""),
        ({"position": "K.k/", "define": "A=BN", "add": "amazon"}, "K1k/ w", "A=BN M=amazon"),
    ],
)
def test_a_position_is_written_as_a_link_holds_it(fields, position, define):
    found = ask("ending-setup", **fields)
    assert (found["position"], found["define"]) == (position, define)
    assert ask("ending-setup", position=position, define=define) == found | {"added": ""}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"position": " "}, "there is no position"),
        ({"position": "Ka1,Fb1"}, "name it, as in F=BN under Fairy men"),
        ({"position": "Ka1,kk9"}, "k9 is off the 8x8 board"),
        ({"position": "Ka1", "size": "infinite"}, "needs a board with edges"),
        ({"position": "Ka1", "size": "101"}, "past the limit of 10,000 squares"),
        ({"position": "Ka1", "define": "ferz"}, "does not define a letter"),
        ({"position": "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"}, "castling"),
    ],
)
def test_bad_text_names_its_cause(fields, cause):
    assert cause in ask("ending-setup", **fields)["error"]


@pytest.mark.parametrize("name", ["k/K", "ending.fen"])
def test_a_position_is_never_a_files_name(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    without_file = ask("ending-setup", position=name)
    (tmp_path / "k").mkdir()
    (tmp_path / name).write_text("7k/8/8/8/8/8/8/KR6 w - - 0 1")
    assert ask("ending-setup", position=name) == without_file


def test_a_position_that_cannot_be_played_is_still_shown():
    frame = ask("ending-moves", position="Ka1,Rh1,kh8", goal="mate", moves="h1-h2")
    assert "Black is in check, but is not to move" in frame["obstacle"]
    assert (len(frame["men"]), frame["legal"], frame["record"]) == (3, [], [])


def test_an_opponent_with_no_trap_to_set_keeps_his_men_and_does_not_repeat():
    question, moves, seen = {"position": "k3/4/4/KB2 w", "goal": "mate"}, [], set()
    for _ in range(5):
        moves.append(ask("ending", **question, moves=" ".join(moves))["best"])
        frame = ask("ending-moves", **question, moves=" ".join(moves))
        squares = frozenset((*man["square"], man["symbol"]) for man in frame["men"])
        assert not frame["end"]
        assert squares not in seen
        assert not {tuple(step["target"]) for step in frame["legal"]} & {each[:2] for each in squares}
        seen.add(squares)
        moves.append(frame["legal"][0]["code"])


def test_an_opponent_whose_traps_have_failed_tries_another_and_pushes_his_pawn():
    question = {"position": "8/4k3/8/8/4K3/4P3/8/8 b", "goal": "mate"}
    circle = "e7-e6 e4-d4 e6-d6 d4-e4 d6-e6"
    assert ask("ending", **question, moves=circle)["best"] == "e4-f4"
    assert ask("ending", **question, moves=f"{circle} e4-f4 e6-f6")["best"] == "e3-e4"


@pytest.mark.parametrize(
    ("moves", "headline"),
    [
        ("d1-d2 a4-a3 d2-d1 a3-a4", "Draw: neither side can force mate"),
        ("d1-d2 a4-a3 d2-d1 a3-a4 " * 2, "Draw: the position has come three times"),
        ("a1-b3 a4-b3", "Draw: only the kings are left"),
    ],
)
def test_a_draw_that_is_held_is_called_one(moves, headline):
    assert ask("ending", position="k3/4/4/N2K w", goal="mate", moves=moves)["headline"] == headline


def test_a_refutation_that_ends_in_stalemate_says_so():
    line = ask("ending", position="Kc2,Pc7,ka1,rd4", goal="mate", moves="c7-c8=queen")["line"]
    assert line == ["1… Rc4+!", "2. Qxc4!", "(Draw: Black is stalemated)"]


def test_corresponding_squares_share_a_number():
    lasker = {"position": "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w", "goal": "promote"}
    numbers = {
        str(Square(*each["square"])): each["numbers"] for each in ask("ending-squares", **lasker)["squares"]
    }
    pairs = [("c4", "b6"), ("d3", "c7"), ("c3", "b7"), ("d2", "c8"), ("c2", "b8")]
    shared = [
        {*numbers[white]["white"].split(",")} & {*numbers[black]["black"].split(",")}
        for white, black in pairs
    ]
    assert len(set.union(*shared)) == len(pairs)


def test_too_many_men_are_refused_in_words_for_the_page():
    error = ask("ending", position="Ka1,Qb1,Rc1,kh8,qg8,rf8", goal="mate")["error"]
    assert error == "these 6 men are past the limit for this board; take men off, or make the board smaller"


@pytest.mark.parametrize("classic", CLASSICS, ids=lambda classic: classic.name)
def test_each_classic_has_the_result_that_its_task_supposes(classic):
    fields = classic._asdict()
    del fields["name"]
    assert (
        ask("ending-setup", **fields).items()
        >= {"position": classic.position, "define": classic.define}.items()
    )
    assert ask("ending", **fields)["winner"] == classic.winner


def test_the_site_offers_just_the_classics_that_a_browser_can_solve(monkeypatch, tmp_path):
    def start_solving(*_):
        raise InputError("it is within the limit")

    monkeypatch.setenv("CHESSROUTE_CACHE", str(tmp_path))
    monkeypatch.setattr(store, "_IS_IN_A_BROWSER", True)
    monkeypatch.setattr(store, "solve_slice", start_solving)
    offered = [
        each["name"] for group in ask("choices", in_browser=True)["endings"].values() for each in group
    ]
    for classic in CLASSICS:
        fields = {key: value for key, value in classic._asdict().items() if key != "name"}
        is_solvable = ask("ending", **fields).get("error") in (None, "it is within the limit")
        assert is_solvable == (classic.name in offered), classic.name


def test_a_side_with_no_king_is_named_and_a_bad_size_is_offered_only_what_would_do():
    assert "Black has no king" in ask("ending-moves", position="Ka1,Rb1", goal="mate")["obstacle"]
    assert "White has no king" in ask("ending", position="k2/3/2N w", goal="mate")["headline"]
    assert "infinite" not in ask("ending-setup", position="Ka1,kh8", size="big")["error"]
