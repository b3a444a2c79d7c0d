"""Scoring one program on an exercise's cases."""

import signal
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from chessroute.exercises.building.programs import prepare
from chessroute.exercises.marking import Exercise, Solved
from chessroute.exercises.running import Execution, Launch, execute
from chessroute.exercises.sources import is_main
from chessroute.exercises.submissions import Submission
from chessroute.files.text import cause_of, source_name
from chessroute.model.errors import ChessrouteError
from chessroute.model.limits import MAX_PROGRAM_OUTPUT, MAX_PUPILS_PROGRAMS
from chessroute.model.numbers import plural
from chessroute.model.result import Result
from chessroute.model.square import spelled
from chessroute.progress import report

_TIME_OUTS_IN_A_ROW = 5
# After a time-out, a case gets this share of the limit, or this multiple of the program's slowest finish.
_SHARE_OF_LIMIT, _TIMES_SLOWEST = 0.2, 4
_LONGEST_SHOWN = 1000
# Windows has no signals. A crash there is a status from this one up.
_WINDOWS_CRASH = 0xC0000000


@dataclass(frozen=True)
class Score(Result):
    """A program's marks. The fault and what follows it are of the smallest case that it failed."""

    program: str
    passed: int
    cases: int
    fault: str | None = None
    input: str | None = None
    printed: str | None = None
    expected: str | None = None


class _Try(NamedTuple):
    """One run on one case. `fault` is None if it was right."""

    case: str
    execution: Execution
    fault: str | None


class Examiner:
    """Scores programs on the same cases, with `seconds` for each case."""

    def __init__(self, exercise: Exercise, cases: Sequence[str], seconds: float, encoding: str) -> None:
        self.exercise, self.seconds, self.encoding = exercise, seconds, encoding
        # Smallest first, so the first failure is the one to show, and it has always had the full time.
        self.cases = sorted(cases, key=_size)
        self.answers: dict[str, Solved] = {}
        for case in [exercise.sample, *cases]:
            report("solving the cases", len(self.answers), len(cases))
            self.answers[case] = exercise.solved(case)

    def scores(self, submission: Submission) -> list[Score]:
        """The pupil's mark, and then those of any rivals: other programs that also answer the exercise."""
        starts = submission.starts
        if not 0 < len(starts) <= MAX_PUPILS_PROGRAMS:
            too_many = f"its {len(starts)} programs are past the limit of {MAX_PUPILS_PROGRAMS} for one pupil"
            fault = too_many if starts else abridged(submission.why_no_program, _LONGEST_SHOWN)
            return [Score(submission.name, 0, len(self.cases), fault)]
        rivals: list[Score] = []
        others: list[Score] = []
        for start in starts:
            score, answers = self._score(start, submission)
            # A main speaks for all that lies beside it and below it.
            if answers and is_main(start) and all(each.is_relative_to(start.parent) for each in starts):
                return [score]
            (rivals if answers else others).append(score)
        return sorted(rivals, key=lambda each: -each.passed) or [max(others, key=lambda each: each.passed)]

    def _score(self, start: PurePosixPath, submission: Submission) -> tuple[Score, bool]:
        """One program's score, and whether it is one of several and answers this exercise's easy case."""
        score = Score(str(submission.files[start]), 0, len(self.cases))
        try:
            with TemporaryDirectory(prefix="chessroute-", ignore_cleanup_errors=True) as scratch:
                report(f"preparing {source_name(score.program)}", 0, len(self.cases))
                launch = prepare(start, submission.files, Path(scratch))
                answers = len(submission.starts) > 1 and self._layout(launch, self.seconds)[1]
                return self._counted(score, self._tries(launch, source_name(score.program))), answers
        except ChessrouteError as error:
            return replace(score, fault=abridged(str(error), _LONGEST_SHOWN)), False
        except OSError as error:
            return replace(score, fault=f"it cannot be started: {cause_of(error)}"), False

    def _counted(self, score: Score, tries: Iterator[_Try]) -> Score:
        passed, made, first = 0, 0, None
        for each in tries:
            passed, made = passed + (not each.fault), made + 1
            first = first or (each if each.fault else None)
        if first is None:
            return replace(score, passed=passed)
        fault = first.fault
        if left := len(self.cases) - made:
            fault = f"{fault}; {_TIME_OUTS_IN_A_ROW} time-outs in a row left {plural(left, 'case')} untried"
        printed, expected = self._text(first.execution.stdout), self.exercise.output(self.answers[first.case])
        shown = (abridged(each, _LONGEST_SHOWN) for each in (printed, expected))
        return Score(score.program, passed, score.cases, fault, first.case, *shown)

    def _tries(self, launch: Launch, name: str) -> Iterator[_Try]:
        """A try at each case, until the program has been out of time too often."""
        layout: tuple[int, ...] | None = None
        limit, slowest, time_outs, has_hung = self.seconds, 0.0, 0, False
        for done, case in enumerate(self.cases):
            report(f"running {name}", done, len(self.cases))
            tried = self._try(launch, case, layout or (), limit)
            if tried.fault and not tried.execution.timed_out and layout is None:
                layout, _ = self._layout(launch, limit)
                tried = self._try(launch, case, layout, limit) if layout else tried
            yield tried
            if tried.execution.timed_out:
                time_outs, has_hung = time_outs + 1, True
            else:
                time_outs, slowest = 0, max(slowest, tried.execution.seconds)
            if time_outs == _TIME_OUTS_IN_A_ROW:
                return
            if has_hung:
                limit = min(self.seconds, max(_SHARE_OF_LIMIT * self.seconds, _TIMES_SLOWEST * slowest))

    def _layout(self, launch: Launch, limit: float) -> tuple[tuple[int, ...], bool]:
        """How many numbers it wants on each line (empty: all on one), and whether it gets an easy case."""
        sample, unbroken = self.exercise.sample, []
        for layout in ((), self.exercise.lines, (1,) * len(sample.split())):
            tried = self._try(launch, sample, layout, limit)
            if not tried.fault:
                return layout, True
            if tried.execution.timed_out:
                break
            unbroken += [layout] * (tried.execution.status == 0)
        return next(iter(unbroken), ()), False

    def _try(self, launch: Launch, case: str, layout: tuple[int, ...], limit: float) -> _Try:
        words = iter(case.split())
        lines = [*(" ".join(islice(words, count)) for count in layout), " ".join(words)]
        done = execute(launch, "".join(f"{line}\n" for line in lines if line), limit)
        return _Try(case, done, self._fault(case, done, limit))

    def _fault(self, case: str, done: Execution, limit: float) -> str | None:
        if done.flooded:
            return f"it printed more than the limit of {MAX_PROGRAM_OUTPUT >> 20} MB"
        if done.status is None:
            return f"it was out of time after {limit:g} s"
        if done.status < 0:
            return f"it crashed: {(signal.strsignal(-done.status) or 'a signal').lower()}"
        if _WINDOWS_CRASH <= done.status < _WINDOWS_CRASH + 2**28:
            return f"it crashed, with status {done.status:X}"
        with spelled(self.exercise.spelling):
            fault = self.exercise.fault_in(self._text(done.stdout), case, self.answers[case])
        # A right answer stands whatever the status, since many programs end by waiting for a key.
        if fault and done.status and (complaint := self._text(done.stderr)):
            # Python's last line says what happened. Java's does too, but for the indented calls after it.
            lines = [line for line in complaint.splitlines() if line[:1].strip()]
            return f"it stopped with an error: {abridged(lines[-1], _LONGEST_SHOWN)}"
        return fault

    def _text(self, output: bytes) -> str:
        return "\n".join(output.decode(self.encoding, "replace").splitlines()).strip()


def abridged(text: str, longest: int) -> str:
    """The text, without its middle if it is too long. An answer may stand at either end."""
    return text if len(text) <= longest else f"{text[: longest // 2]}…{text[1 - longest // 2 :]}"


def _size(case: str) -> tuple[int, int]:
    """Orders cases by their largest number, and then by the sum."""
    numbers = [abs(int(word)) for word in case.split() if word.lstrip("-").isdigit()]
    return max(numbers), sum(numbers)
