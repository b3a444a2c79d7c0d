"""Pictures of puzzles and their solutions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from chessroute.model.numbers import plural
from chessroute.model.square import Square
from chessroute.model.step import Step
from chessroute.puzzles.puzzle import Puzzle, Worksheet
from chessroute.puzzles.solution import Scene, Solution, as_runs
from chessroute.render.picture import Arrow, Diagram, Picture, Tint, columns_for, setup_diagram

_MOST_FRAMES = 48
_LONGEST_CAPTION = 24


def picture(result: object) -> Picture | None:
    if isinstance(result, Solution):
        return Picture(move_diagrams(result), result.headline, columns=columns_for(result.scene.setup))
    if isinstance(result, Puzzle):
        return Picture([scene_diagram(result.scene)], result.name or f"par {result.par}")
    if isinstance(result, Worksheet):
        diagrams = [
            replace(scene_diagram(puzzle.scene), caption=f"{number}. {plural(puzzle.par, 'move')}")
            for number, puzzle in enumerate(result, 1)
        ]
        return Picture(diagrams, result.title, columns=3)
    return None


def scene_diagram(scene: Scene) -> Diagram:
    """The men and the stars. Of stars in order only the next is shown, as a target."""
    stars = scene.stars[:1] if scene.in_order else scene.stars
    tints: dict[Square, Tint] = dict.fromkeys(stars, "target") if scene.in_order else {}
    return replace(setup_diagram(scene.setup), stars=frozenset(stars), tints=tints)


def answer_diagram(solution: Solution) -> Diagram:
    """The whole solution on the first position, with its stops numbered."""
    return replace(
        scene_diagram(solution.scene), arrows=_arrows(solution.steps), labels=_numbers(solution.steps)
    )


def _arrows(steps: Sequence[Step]) -> list[Arrow]:
    """An arrow for each step, in a colour of its own for each man."""
    series: dict[Square, int] = {}
    arrows = []
    for step in steps:
        series[step.target] = series.pop(step.start, len(series))
        arrows.append(Arrow(step.start, step.target, series[step.target]))
    return arrows


def _numbers(steps: Iterable[Step], first: int = 1) -> dict[Square, str]:
    """The number of the step that ends on each square. One that is visited twice keeps its first."""
    return dict(reversed([(step.target, str(number)) for number, step in enumerate(steps, first)]))


def move_diagrams(solution: Solution) -> list[Diagram]:
    """The position before each move, with its arrow, and then the last position."""
    scene, played, diagrams = solution.scene.settled(), 0, []
    for steps in _frames(solution):
        count = len(as_runs(steps)) if solution.runs else len(steps)
        caption = f"{played + 1}–{played + count}." if count > 1 else f"{played + 1}."
        if len(as_runs(steps)) == 1:
            worded = f"{caption} {scene.notation(steps)}"
            caption = worded if len(worded) <= _LONGEST_CAPTION else caption
        labels = _numbers(steps, 1 if solution.runs else played + 1) if len(steps) > 1 else {}
        diagrams.append(replace(scene_diagram(scene), arrows=_arrows(steps), labels=labels, caption=caption))
        played += count
        for step in steps:
            scene = scene.after(step)
    return [*diagrams, replace(scene_diagram(scene), caption="done")]


def _frames(solution: Solution) -> list[list[Step]]:
    """The steps of each diagram: one move, or the way to the next star in order; more in a long solution."""
    frames: list[list[Step]] = []
    stars_left = None
    for scene, steps in solution.by_move():
        if not scene.in_order or len(scene.stars) != stars_left:
            frames.append([])
        frames[-1] += steps
        stars_left = len(scene.stars)
    size = -(-len(frames) // _MOST_FRAMES) or 1
    return [list(chain(*frames[first : first + size])) for first in range(0, len(frames), size)]
