"""Pictures of forced lines, and of the longest mates of endings."""

from dataclasses import replace

from chessroute.endings.results import EndingReport, Force
from chessroute.endings.state import is_royal
from chessroute.model.setup import Setup
from chessroute.model.square import Square
from chessroute.render.picture import Arrow, Diagram, Key, Picture, columns_for, setup_diagram

_SQUARES_IN_ALL = 24 * 64
_LONGEST_CAPTION = 26
_SERIES = {"white": 0, "black": 1}


def picture(result: object) -> Picture | None:
    if isinstance(result, Force) and (result.groups or result.key_squares):
        legend = [Key("target", f"key squares of {str(result.key_side).title()}'s king")]
        return Picture(_kings_squares(result), result.headline, legend * bool(result.key_squares))
    if isinstance(result, Force):
        columns = columns_for(result.state.setup)
        colors = sorted({step.color for step in result.steps}, reverse=True)
        legend = [Key(_SERIES[color], f"{color.title()}'s moves") for color in colors]
        legend += [Key("target", "target")] if isinstance(result.goal, Square) else []
        return Picture(_strip(result), result.headline, legend, columns)
    if isinstance(result, EndingReport):
        outcome = "no forced mate" if result.longest_mate is None else f"mate in {result.longest_mate}"
        return Picture(
            [setup_diagram(result.setup or Setup(result.board, {}))], f"{result.material}: {outcome}"
        )
    return None


def _kings_squares(result: Force) -> list[Diagram]:
    """The position with its key squares, and then the numbered pairs, without the kings to hide them.

    Both kings' numbers share a board if White's all lie below Black's.
    """
    setup, (white, black) = result.state.setup, result.square_numbers.values()
    caption = "the position" * bool(white)
    position = replace(
        setup_diagram(setup), tints=dict.fromkeys(result.key_entries, "target"), caption=caption
    )
    if not white:
        return [position]
    bare = setup_diagram(Setup(setup.board, {at: man for at, man in setup.men.items() if not is_royal(man)}))
    if max(square.y for square in white) < min(square.y for square in black):
        return [position, replace(bare, labels=white | black, caption="corresponding squares")]
    return [
        position,
        replace(bare, labels=white, caption="White's king"),
        replace(bare, labels=black, caption="Black's king"),
    ]


def _strip(result: Force) -> list[Diagram]:
    """A diagram for each move of both sides, or for several in a long line, and then the last position."""
    state, diagrams = result.state, []
    most = max(3, min(23, _SQUARES_IN_ALL // (state.setup.width * state.setup.height) - 1))
    plies = 2 * max(1, -(-len(result.steps) // (2 * most)))
    for first in range(0, len(result.steps), plies):
        steps, words = result.steps[first : first + plies], result.numbered(first, first + plies)
        while len(" ".join(words)) > _LONGEST_CAPTION and len(words) > 2:
            words[-2:] = ["…"]
        arrows = [Arrow(step.start, step.target, _SERIES[step.color]) for step in steps]
        diagrams.append(replace(setup_diagram(state.setup), arrows=arrows, caption=" ".join(words)))
        for step in steps:
            state = state.after(step)
    caption = "" if not diagrams else "the end" if result.moves else "and so on"
    diagrams.append(replace(setup_diagram(state.setup), caption=caption))
    if isinstance(result.goal, Square):
        return [replace(each, tints={result.goal: "target"}) for each in diagrams]
    return diagrams
