"""`chessroute judge --run`: the marks of a class's programs."""

from collections.abc import Sequence
from pathlib import Path

import click

from chessroute.cli.console import say, show
from chessroute.exercises.marking import Exercise, make_cases
from chessroute.exercises.programs import find_programs
from chessroute.exercises.scoring import Examiner
from chessroute.files.encodings import parse_encoding
from chessroute.files.output import write_file
from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_MARKED_CASES
from chessroute.render.scores import ScoreTable, scores_csv, scores_html, summary_of


def mark_programs(
    name: str,
    exercise: Exercise,
    paths: Sequence[str],
    output: str | None,
    *,
    number: int,
    seed: int,
    seconds: float,
    encoding: str | None,
    as_json: bool,
) -> bool:
    """Score the programs, printing each one's marks as they come. True if all passed every case."""
    if not (number and seconds > 0):
        raise click.UsageError("With --run, --cases and --timeout must be more than 0.")
    if number > MAX_MARKED_CASES:
        raise LimitError(f"{number:,} cases are past the limit of {MAX_MARKED_CASES:,} for a program")
    encoding = parse_encoding(encoding) or "utf-8-sig"
    programs = find_programs(paths)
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
