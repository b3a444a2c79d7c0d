import csv
import io
import json

import pytest

from tests.support import run

CLEAN = 'piece,start,target,board,note\nknight,a1,h8,,Zoë\nking,"-5,2","0,0",infinite,\n'


def answers(*lines, flags=()):
    result = run(
        "batch",
        *flags,
        stdin="\n".join(each if isinstance(each, str) else json.dumps(each) for each in lines),
    )
    return [json.loads(line) for line in result.stdout.splitlines()], result.exit_code


def rows(text):
    return list(csv.DictReader(io.StringIO(run("batch", stdin=text).stdout)))


def query(**keys):
    return {"piece": "knight", "start": "a1", "target": [7, 7]} | keys


def test_answers_keep_their_order_and_unknown_keys():
    (first, second), status = answers(query(id=7, with_count=True), "", query(piece="bishop", target="a2"))
    assert (first["moves"], first["count"], first["extra"]) == (6, "108", {"id": 7})
    assert (second["moves"], second["reason"], status) == (None, "wrong_color", 0)


def test_large_numbers_are_strings_both_ways():
    (answer,), _ = answers(query(board="infinite", target=[str(10**18), 2**53 - 1]))
    assert (answer["target"], answer["moves"]) == ([str(10**18), 2**53 - 1], "500000000000000001")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("not json", "not a JSON object"),
        ('{"piece": ', "not valid JSON"),
        ("[1, 2]", "one JSON object"),
        ("[" * 100_000, "nested"),
        ('{"piece": "N", "start": "a1", "Start": "a2"}', "twice"),
        ('{"x": NaN}', "not a number"),
        (query(target=None), '"target" is missing'),
        (query(target=[1e18, 0], board="infinite"), "whole number"),
        (query(with_count="perhaps"), "true or false"),
        (query(blocked=["a1"]), "start a1 is blocked"),
        (query(blocked=5), "list of squares"),
        (query(board=[8, 8]), "not a board"),
        (query(mod=0), "at least 1"),
    ],
    ids=range(13),
)
def test_a_bad_line_is_reported_and_the_others_still_run(line, message):
    (bad, good), status = answers(line, query())
    assert (bad["line_number"], good["moves"], status) == (1, 6, 2)
    assert message in bad["error"]


def test_the_status_is_3_when_only_limits_were_passed():
    too_long = query(board="1" + "0" * 100)
    assert (answers(too_long)[1], answers(too_long, "junk")[1]) == (3, 2)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        (
            "Queries;;;;\n;;;;\n Target ;PIECE;Start;Board;note\n"
            "h8; knight ;a1;;Zoë\n;;;;\n0,0;king;-5,2;infinite\n"
        ).encode(),
        "piece\tstart\ttarget\tboard\tnote\t\nknight\ta1\th8\t\tZoë\t\nking\t-5,2\t0,0\tinfinite\t\t\n".encode(),
    ],
)
def test_a_spreadsheets_csv_gives_the_same_answers(saved):
    clean = rows(CLEAN)
    assert [(row["moves"], row["start"], row["note"]) for row in clean] == [
        ("6", "a1", "Zoë"),
        ("5", "-5,2", ""),
    ]
    assert rows(saved) == clean


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("N,a1,b3,1E+18", "lost digits"),
        ('N,"1,5E+17",b3,', "lost digits"),
        ("N,0,0,1,2", "more cells"),
        ('N,a1,b3,"8\nN,a1,b3,8', "closing quote"),
    ],
)
def test_an_ambiguous_row_is_refused(row, message):
    (answer,) = rows(f"piece,start,target,board\n{row}\n")
    assert (answer["line_number"], answer["moves"]) == ("2", "")
    assert message in answer["error"]


def test_echoed_text_cannot_become_a_formula():
    (row,) = rows("piece,start,target,@name,moves\n=1+1,-2+3,+A1,@SUM(1),-7\n")
    assert [row[key] for key in ("piece", "start", "target", "'@name", "extra.moves")] == [
        "'=1+1",
        "'-2+3",
        "'+A1",
        "'@SUM(1)",
        "-7",
    ]


def test_a_missing_column_is_named():
    result = run("batch", stdin="piece,start,end\nN,a1,b3\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "no column target" in result.stderr


def test_a_board_may_be_a_file(tmp_path):
    (tmp_path / "gap.txt").write_text("#.\n.#\n")
    line = query(piece="king", target="b2", board=str(tmp_path / "gap.txt"))
    found, _ = answers(line, line | {"cut_corners": False})
    assert [each["moves"] for each in found] == [1, None]


@pytest.mark.parametrize(
    ("bad", "status"), [("x" * (16 * 2**20 + 1), 3), ("a\0b", 2)], ids=["long", "zero byte"]
)
@pytest.mark.parametrize("first", ["piece,start,target", json.dumps(query())], ids=["csv", "json"])
def test_an_unreadable_line_does_not_stop_the_rest(first, bad, status):
    good = first if first.startswith("{") else "N,a1,h8"
    found, exit_code = answers(first, bad, good, "{", flags=["--json"])
    assert [each.get("line_number") or each["moves"] for each in found[-3:]] == [2, 6, 4]
    assert (exit_code, answers(first, bad, flags=["--json"])[1]) == (2, status)


def test_a_repeated_query_keeps_its_own_extra_keys():
    found, _ = answers(query(id=1), query(), query(id=2), query(target=[7.0, 7]))
    assert [(each.get("moves"), each.get("extra")) for each in found] == [
        (6, {"id": 1}),
        (6, None),
        (6, {"id": 2}),
        (None, None),
    ]


def test_no_control_code_is_echoed():
    text = "piece,start,target,no\x1b[2Jte\nN\x1b]0;x\x07,a1,b3,\nN,a1,b3,\x9b31m\x08=1 é\n"
    for flags in ([], ["--json"]):
        result = run("batch", *flags, stdin=text)
        assert (result.stdout + result.stderr).replace("\n", "").isprintable()
    assert rows(text)[1]["no [2Jte"] == " 31m =1 é"


def test_the_grid_files_values_may_be_named(tmp_path):
    (tmp_path / "tiles").write_text("5,7,5\n5,5,5\n")
    line = query(piece="wazir", target="c1", board=str(tmp_path / "tiles"))
    assert answers(line, flags=["--walls", "7"])[0][0]["moves"] == 4


@pytest.mark.parametrize(("delimiter", "board", "notices"), [(";", 12, 1), (";", 10, 0), (",", 12, 0)])
def test_a_square_that_a_spreadsheet_may_have_cut_short_gets_a_notice(delimiter, board, notices):
    rows = ["piece;start;target;board", f'N;a1;"3,1";{board}', f'N;"2,1";a1;{board}']
    result = run("batch", stdin="\n".join(rows).replace(";", delimiter))
    assert (result.exit_code, len(result.stderr.splitlines())) == (0, notices)
    assert result.stderr.count("line 2: the square 3,1 may have been 3,10") == notices
