"""The rules of a regrouping puzzle, which are those of `regroup`."""

from dataclasses import replace

from chessroute.graph import steps_from
from chessroute.model.route import NoRoute
from chessroute.model.setup import Setup
from chessroute.model.square import Square
from chessroute.model.step import Step
from chessroute.puzzles.attacks import any_attack
from chessroute.puzzles.referee import Kind, Playthrough
from chessroute.puzzles.regroup.solve import regroup_men
from chessroute.puzzles.solution import Solution


class RegroupKind(Kind):
    movers = ("white", "black")

    def is_solved(self, play: Playthrough) -> bool:
        now, goal = ({at: man[:2] for at, man in each.men.items()} for each in _ends(play))
        return now == goal

    def promotes(self, setup: Setup) -> bool:
        return False

    def danger(self, play: Playthrough, step: Step) -> str | None:
        attack = any_attack(play.scene.setup.after(step)) if play.puzzle.rules.no_attack else None
        return attack and f"then {attack}"

    def hint(self, play: Playthrough) -> Solution | NoRoute:
        """The fewest further moves. A run under way goes on for free, so each of its stops is tried."""
        stops = {play.steps[-1].target: play} if play.steps and play.puzzle.rules.runs else {}

        def run_on(square: Square) -> list[Square]:
            targets = stops[square].targets(square)
            stops.update({each: stops[square].play(square, each) for each in targets if each not in stops})
            return targets

        options = []
        for stop in [stops[square] for square in steps_from(stops, run_on)] or [play]:
            found = regroup_men(*_ends(stop), play.puzzle.rules, black_first=stop.to_move == "black")
            if isinstance(found, Solution):
                found = replace(found, steps=stop.steps[len(play.steps) :] + found.steps, scene=play.scene)
            options.append(found)
        return min(filter(None, options), key=lambda each: each.moves or 0, default=options[0])


def _ends(play: Playthrough) -> tuple[Setup, Setup]:
    assert play.puzzle.goal is not None
    return play.scene.setup, play.puzzle.goal


KIND = RegroupKind()
