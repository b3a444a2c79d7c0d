"""`chessroute judge`."""

from typing import Any

import click

from chessroute.cli import options
from chessroute.cli.console import NO_ROUTE, say
from chessroute.cli.judge_case import answer_case
from chessroute.exercises.bishop import BISHOP
from chessroute.exercises.knight import KNIGHT
from chessroute.exercises.marking import make_cases
from chessroute.files.output import suffix_among
from chessroute.files.text import read_lines
from chessroute.model.square import spelled

_EXERCISES = {"knight": KNIGHT, "bishop": BISHOP}
_USUAL_CASES, _USUAL_SECONDS = 50, 5


@click.command("judge")
@click.argument("name", type=click.Choice(list(_EXERCISES), case_sensitive=False), metavar="knight|bishop")
@click.option("--prompts", is_flag=True, help="Ask for the numbers, as on a terminal.")
@click.option("--check", type=click.Path(), metavar="FILE", help="Mark a pupil's output for this input.")
@click.option(
    "--run",
    multiple=True,
    type=click.Path(exists=True),
    metavar="FILE|FOLDER|ZIP",
    help="Mark a program, or a class's folder or zip: Python, C, C++, Java or executables. May repeat.",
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
        from chessroute.cli.judge_programs import mark_programs

        passed = mark_programs(
            name,
            exercise,
            run,
            output,
            number=_USUAL_CASES if flags["cases"] is None else flags["cases"],
            seed=flags["seed"] or 0,
            seconds=_USUAL_SECONDS if flags["timeout"] is None else flags["timeout"],
            encoding=flags["encoding"],
            as_json=flags["as_json"],
        )
    elif flags["cases"] is not None:
        for case in make_cases(exercise, flags["cases"], flags["seed"]):
            say(case)
        return
    elif check == "-":
        raise click.UsageError("--check needs a file, since the input comes from standard input.")
    else:
        pupil = None if check is None else "\n".join(read_lines(check, flags["encoding"]))
        with spelled(exercise.spelling):
            passed = answer_case(exercise, pupil, prompts, output)
    if not passed:
        raise SystemExit(NO_ROUTE)
