"""`chessroute judge`."""

import os
import select
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import click

from chessroute.cli import options
from chessroute.cli.console import NO_ROUTE, complain, say, show
from chessroute.exercises.bishop import BISHOP
from chessroute.exercises.knight import KNIGHT
from chessroute.exercises.marking import Exercise, make_cases
from chessroute.files.encodings import parse_encoding
from chessroute.files.output import suffix_among, write_file
from chessroute.files.text import read_lines
from chessroute.model.errors import ChessrouteError, LimitError
from chessroute.model.limits import MAX_MARKED_CASES
from chessroute.model.square import spelled
from chessroute.notices import notify

_EXERCISES = {"knight": KNIGHT, "bishop": BISHOP}
_USUAL_CASES, _USUAL_SECONDS = 50, 5
_WAIT_FOR_MORE_SECONDS = 0.2


@click.command("judge")
@click.argument("name", type=click.Choice(list(_EXERCISES), case_sensitive=False), metavar="knight|bishop")
@click.option("--prompts", is_flag=True, help="Ask for the numbers, as on a terminal.")
@click.option("--check", type=click.Path(), metavar="FILE", help="Mark a pupil's output for this input.")
@click.option(
    "--run",
    multiple=True,
    type=click.Path(exists=True),
    metavar="FILE|FOLDER",
    help="Run and mark programs: Python, C, C++ or executables. May repeat.",
)
@options.number_option(
    "--cases", f"Print N test inputs, one a line. With --run, try N rather than {_USUAL_CASES}.", least=0
)
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same cases.")
@click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    help=f"A program's time for a case.  [default: {_USUAL_SECONDS}]",
)
@options.encoding_option
@options.json_option
@options.output_option(".svg or .png of the answer, or a .csv or .html of the marks")
def command(
    name: str, prompts: bool, check: str | None, run: tuple[str, ...], output: str | None, **flags: Any
) -> None:
    """Solve or mark two classic exercises, in their own formats. The numbers come from standard input.

    \b
    knight: n, the start's x y and the target's x y, from 0.
    bishop: ranks, files, the start's rank and file and the target's, from 1.

    --run marks a whole class. It is no sandbox: the programs can do all that you can,
    with your files and your network, so run only those that you trust.

    \b
    Example:
      echo 5 2 2 2 4 | chessroute judge knight
      chessroute judge bishop --cases 10 --seed 1
    """
    exercise = _EXERCISES[name]
    if run and (check is not None or prompts):
        raise click.UsageError("--run makes its own inputs, so it goes with neither --check nor --prompts.")
    if not run and (flags["as_json"] or flags["timeout"] is not None):
        raise click.UsageError("--json and --timeout go only with --run.")
    if output is not None:
        suffix_among(output, (".csv", ".html") if run else (".svg", ".png"))
    if run:
        passed = _run(name, run, output, **flags)
    elif flags["cases"] is not None:
        for case in make_cases(exercise, flags["cases"], flags["seed"]):
            say(case)
        return
    elif check == "-":
        raise click.UsageError("--check needs a file, since the input comes from standard input.")
    else:
        pupil = None if check is None else "\n".join(read_lines(check, flags["encoding"]))
        with spelled(exercise.spelling):
            passed = _answer(exercise, pupil, prompts, output)
    if not passed:
        raise SystemExit(NO_ROUTE)


def _answer(exercise: Exercise, pupil: str | None, prompts: bool, output: str | None) -> bool:
    """Answer the case on standard input, or mark the pupil's answer to it. False if that is wrong."""
    words = (word for line in read_lines("-") for word in line.split())
    is_typed = sys.stdin and sys.stdin.isatty()

    def ask(prompt: str, count: int) -> list[str]:
        if prompts or is_typed:
            click.echo(prompt, nl=False, err=exercise.prompts_on_stderr)
        return list(islice(words, count))

    found = exercise.solve(ask)
    if output is not None and found is None:
        complain("there is no picture for invalid input")
    elif output is not None and found is not None:
        from chessroute.api.drawing import draw

        draw(found, output)
    fault = None if pupil is None else exercise.fault_in(pupil, found)
    say(exercise.output(found) if pupil is None else f"wrong: {fault}" if fault else "correct")
    if not is_typed and _goes_on(words):
        notify("only the first case was read, and the rest of the input is ignored; give one case at a time")
    return not fault


def _goes_on(words: Iterator[str]) -> bool:
    """Whether standard input holds another word. A writer that keeps the pipe open is not waited for."""
    with ExitStack() as restore:
        with suppress(OSError, AttributeError):
            if not select.select([stdin := sys.stdin.fileno()], [], [], _WAIT_FOR_MORE_SECONDS)[0]:
                restore.callback(os.set_blocking, stdin, os.get_blocking(stdin))
                os.set_blocking(stdin, False)
        try:
            return next(words, None) is not None
        except ChessrouteError:
            return True


def _run(
    name: str,
    paths: Sequence[str],
    output: str | None,
    cases: int | None,
    seed: int | None,
    timeout: float | None,
    encoding: str | None,
    as_json: bool,
) -> bool:
    """Score the programs, printing each one's marks as they come. True if all passed every case."""
    from chessroute.exercises.programs import find_programs
    from chessroute.exercises.scoring import Examiner
    from chessroute.render.scores import ScoreTable, scores_csv, scores_html, summary_of

    number, seed = _USUAL_CASES if cases is None else cases, seed or 0
    seconds = _USUAL_SECONDS if timeout is None else timeout
    if not (number and seconds > 0):
        raise click.UsageError("With --run, --cases and --timeout must be more than 0.")
    if number > MAX_MARKED_CASES:
        raise LimitError(f"{number:,} cases are past the limit of {MAX_MARKED_CASES:,} for a program")
    encoding = parse_encoding(encoding) or "utf-8-sig"
    programs, exercise = find_programs(paths), _EXERCISES[name]
    examiner = Examiner(exercise, list(make_cases(exercise, number, seed)), seconds, encoding)
    table, scores = ScoreTable(list(map(str, programs)), number), []
    if not as_json:
        say(table.heading)
    for program in programs:
        scores.append(score := examiner.score(program))
        if as_json:
            show(score, as_json=True)
        else:
            say("\n".join(table.rows(score)))
    if output is not None:
        title = f"Marks for the {name} exercise, seed {seed}"
        is_csv = Path(output).suffix.lower() == ".csv"
        write_file(output, scores_csv(scores) if is_csv else scores_html(scores, title))
    if not as_json:
        say(summary_of(scores))
    return not any(score.fault for score in scores)
