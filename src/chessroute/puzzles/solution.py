"""The answer to a puzzle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from chessroute.model.numbers import plural
from chessroute.model.result import Result
from chessroute.model.setup import Chessman, Setup
from chessroute.model.square import Square
from chessroute.model.step import Step


class Scene(NamedTuple):
    """The men, and the stars that are left. Stars `in_order` are plain squares to visit in turn."""

    setup: Setup
    stars: tuple[Square, ...] = ()
    in_order: bool = False

    @property
    def solid_stars(self) -> tuple[Square, ...]:
        """The stars that stand in the way, and are taken as men are."""
        return () if self.in_order else self.stars

    def settled(self) -> "Scene":
        """The scene without the stars that are due and have a white man on them."""
        own, stars = set(self.setup.squares_of("white")), self.stars
        if not self.in_order:
            return self._replace(stars=tuple(star for star in stars if star not in own))
        while stars and stars[0] in own:
            stars = stars[1:]
        return self._replace(stars=stars)

    def after(self, step: Step) -> "Scene":
        return self._replace(setup=self.setup.after(step)).settled()

    def notation(self, steps: Sequence[Step]) -> str:
        """Steps of one man from here, as in Nb1–c3×e4: a cross takes a man or a star."""
        scene, text = self, f"{self.setup.men[steps[0].start].letter}{steps[0].start}"
        for step in steps:
            before, scene = scene, scene.after(step)
            takes = step.target in before.setup.men or step.target in before.solid_stars
            text += f"{'×' if takes else '–'}{step.target}"
            text += f"={Chessman.of(step.promotion).letter}" if step.promotion else ""
        return text


class SolutionMove(NamedTuple):
    """One step of a solution, or one man's run of steps, with the scene that it starts from."""

    scene: Scene
    steps: tuple[Step, ...]

    def __str__(self) -> str:
        return self.scene.notation(self.steps)


@dataclass(frozen=True)
class Solution(Result):
    """A shortest solution. With `runs`, `moves` counts the runs and `steps` still holds every step."""

    moves: int
    steps: tuple[Step, ...]
    scene: Scene = field(repr=False)
    runs: bool = field(default=False, repr=False)

    def by_move(self, *, joined: bool = False) -> Iterator[SolutionMove]:
        """The solution move by move, or with each man's consecutive moves `joined`."""
        scene = self.scene.settled()
        for steps in as_runs(self.steps) if joined or self.runs else [(step,) for step in self.steps]:
            yield SolutionMove(scene, steps)
            for step in steps:
                scene = scene.after(step)

    @property
    def headline(self) -> str:
        if self.runs:
            return f"{plural(self.moves, 'run')} ({plural(len(self.steps), 'step')})"
        stars = f"{plural(len(self.scene.stars), 'star')} in " if self.scene.stars else ""
        return stars + plural(self.moves, "move")

    def __str__(self) -> str:
        lines, width = [self.headline], len(str(self.moves))
        for number, move in enumerate(self.by_move(), 1):
            scene, step = move.scene, move.steps[0]
            is_black = step.color == "black"
            visits = scene.in_order and scene.stars[0] == step.target
            lines.append(f"{number:>{width}}. {move}{' (black)' * is_black}{' *' * visits}")
        return "\n".join(lines)


def as_runs(steps: Sequence[Step]) -> list[tuple[Step, ...]]:
    """The steps, cut wherever another man takes over."""
    runs: list[list[Step]] = []
    for step in steps:
        if runs and runs[-1][-1].target == step.start:
            runs[-1].append(step)
        else:
            runs.append([step])
    return [tuple(run) for run in runs]
