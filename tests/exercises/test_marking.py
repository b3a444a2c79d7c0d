import io
from contextlib import redirect_stdout, suppress

import pytest

from chessroute.exercises.bishop import BISHOP
from chessroute.exercises.knight import KNIGHT
from chessroute.exercises.marking import make_cases
from tests.exercises.pupils import RIGHT, WRONG

EXERCISES = {"knight": KNIGHT, "bishop": BISHOP}


def each_of(programs):
    listed = [
        pytest.param(EXERCISES[name], source, id=f"{name}, {label}")
        for name in programs
        for label, source in programs[name].items()
    ]
    return pytest.mark.parametrize(("exercise", "source"), listed)


def output_of(source, case):
    def typed(prompt=""):
        print(prompt, end="")
        return case

    with redirect_stdout(io.StringIO()) as printed, suppress(IndexError, ValueError):
        exec(source, {"input": typed})
    return printed.getvalue()


def first_failed(exercise, source, cases):
    return next(
        (case for case in cases if exercise.fault_in(output_of(source, case), case, exercise.solved(case))),
        None,
    )


@each_of(WRONG)
def test_the_cases_that_need_no_seed_fail_a_wrong_program(exercise, source):
    assert first_failed(exercise, source, exercise.traps)


@each_of(RIGHT)
def test_a_right_program_passes_the_default_cases(exercise, source):
    assert first_failed(exercise, source, make_cases(exercise, 50, 0)) is None


def test_the_two_right_bishops_do_take_different_routes():
    assert len({output_of(RIGHT["bishop"][each], "8 8 4 4 4 6") for each in ("search", "other routes")}) == 2


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_the_traps_come_first_whatever_the_seed(exercise):
    one, other = (list(make_cases(exercise, 50, seed)) for seed in (1, 2))
    assert one[: len(exercise.traps)] == other[: len(exercise.traps)] == list(exercise.traps)
    assert one != other


def test_the_knights_boards_stay_small_enough_for_plain_python():
    assert max(int(case.split()[0]) for case in make_cases(KNIGHT, 2000, 1)) == 100


@pytest.mark.parametrize("written", ["utf-8", "cp1250", "cp852", "iso-8859-2"])
@pytest.mark.parametrize("read", ["utf-8", "cp1250", "cp1252"])
def test_polish_accents_pass_in_any_code_page(written, read):
    def fault(text, case):
        return KNIGHT.fault_in(text.encode(written).decode(read, "replace"), case, KNIGHT.solved(case))

    assert fault("Nie można osiągnąć celu", "3 0 0 1 1") is None
    assert fault("Potrzebnych ruchów: 4", "8 0 0 1 1") is None
    assert fault("Potrzebnych ruchów: 2", "8 0 0 1 1")
    assert fault("Nie można osiągnąć celu", "8 0 0 1 1")
