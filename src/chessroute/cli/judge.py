"""`chessroute judge`."""

import sys
from itertools import islice

import click

from chessroute.cli import options
from chessroute.cli.console import NO_ROUTE, complain, say
from chessroute.exercises.bishop import BISHOP
from chessroute.exercises.knight import KNIGHT
from chessroute.exercises.marking import make_cases
from chessroute.files.text import read_lines
from chessroute.model.square import spelled

_EXERCISES = {"knight": KNIGHT, "bishop": BISHOP}


@click.command("judge")
@click.argument("name", type=click.Choice(list(_EXERCISES), case_sensitive=False), metavar="knight|bishop")
@click.option("--prompts", is_flag=True, help="Ask for the numbers, as on a terminal.")
@click.option("--check", type=click.Path(), metavar="FILE", help="Mark a pupil's output for this input.")
@click.option("--cases", type=click.IntRange(min=0), metavar="N", help="Print N test inputs, one a line.")
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same cases.")
@options.encoding_option
@options.output_option()
@click.pass_context
def command(
    ctx: click.Context,
    name: str,
    prompts: bool,
    check: str | None,
    cases: int | None,
    seed: int | None,
    encoding: str | None,
    output: str | None,
) -> None:
    """Solve or mark two classic exercises, in their own formats. The numbers come from standard input.

    \b
    knight: n, the start's x y and the target's x y, from 0.
    bishop: ranks, files, the start's rank and file and the target's, from 1.

    \b
    Example:
      echo 5 2 2 2 4 | chessroute judge knight
      chessroute judge bishop --cases 10 --seed 1
    """
    exercise = _EXERCISES[name]
    if cases is not None:
        for case in make_cases(exercise, cases, seed):
            say(case)
        return
    if check == "-":
        raise click.UsageError("--check needs a file, since the input comes from standard input.")
    pupil = None if check is None else "\n".join(read_lines(check, encoding))
    words = (word for line in read_lines("-") for word in line.split())

    def ask(prompt: str, count: int) -> list[str]:
        if prompts or (sys.stdin and sys.stdin.isatty()):
            click.echo(prompt, nl=False, err=exercise.prompts_on_stderr)
        return list(islice(words, count))

    ctx.with_resource(spelled(exercise.spelling))
    found = exercise.solve(ask)
    if output is not None and found is None:
        complain("there is no picture for invalid input")
    elif output is not None and found is not None:
        from chessroute.api.drawing import draw

        draw(found, output)
    if pupil is None:
        say(exercise.output(found))
    elif fault := exercise.fault_in(pupil, found):
        say(f"wrong: {fault}")
        ctx.exit(NO_ROUTE)
    else:
        say("correct")
