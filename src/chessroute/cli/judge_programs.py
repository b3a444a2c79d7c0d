"""`chessroute judge --run`: the marks of a class's programs."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from chessroute.cli.console import say, show
from chessroute.exercises.marking import Exercise, make_cases
from chessroute.exercises.scoring import Examiner
from chessroute.exercises.submissions import MARKS_TITLE, find_submissions
from chessroute.files.encodings import parse_encoding
from chessroute.files.output import write_file
from chessroute.model.errors import LimitError
from chessroute.model.limits import MAX_MARKED_CASES
from chessroute.notices import notify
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
    with TemporaryDirectory(prefix="chessroute-", ignore_cleanup_errors=True) as scratch:
        submissions = find_submissions(paths, Path(scratch))
        examiner = Examiner(exercise, list(make_cases(exercise, number, seed)), seconds, encoding)
        table = ScoreTable([name for each in submissions for name in each.program_names], number)
        scores, all_passed = [], True
        if not as_json:
            say(table.heading)
        for submission in submissions:
            score, *rivals = examiner.scores(submission)
            scores.append(score)
            all_passed &= not any(each.fault for each in (score, *rivals))
            if as_json:
                show(score, as_json=True)
            else:
                say("\n".join(table.rows(score)))
            if score.program in submission.program_names and len(submission.starts) > 1:
                marks = {each.program: f" ({each.passed}/{number})" for each in rivals}
                others = [
                    each + marks.get(each, "") for each in submission.program_names if each != score.program
                ]
                notify(f"{score.program} gives its pupil's mark, rather than {', '.join(others)}")
    if output is not None:
        title = MARKS_TITLE.format(name, seed)
        is_csv = Path(output).suffix.lower() == ".csv"
        write_file(output, scores_csv(scores) if is_csv else scores_html(scores, title))
    if not as_json:
        say(summary_of(scores))
    return all_passed
