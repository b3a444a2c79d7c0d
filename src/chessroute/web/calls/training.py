"""The Training view. The page names a puzzle and lists its steps so far, and the referee replays them."""

import re
from functools import lru_cache

from chessroute.api.puzzles import make_puzzles
from chessroute.api.serialize import to_json
from chessroute.files.tables import Record
from chessroute.model.errors import InputError, quoted
from chessroute.model.square import Square, parse_square
from chessroute.puzzles.classics import classic
from chessroute.puzzles.kinds import SheetKind, kind_named, playthrough_of
from chessroute.puzzles.puzzle import Puzzle, Worksheet
from chessroute.puzzles.referee import Playthrough
from chessroute.puzzles.solution import Solution
from chessroute.render.picture import Man
from chessroute.render.worksheet import worksheet_html
from chessroute.web.calls.fields import Fields
from chessroute.web.calls.men import man_json
from chessroute.web.messages import Reply

_PROMOTIONS = ("queen", "rook", "bishop", "knight")
_STEP = re.compile(r"([a-z]+[0-9]+)-([a-z]+[0-9]+)(?:-([a-z]+))?")


def play(fields: Fields) -> Record:
    """The game after `steps`. A refused `step` leaves it as it was, and says why."""
    game, refusal = _game(fields), None
    if fields.text("step"):
        step = _parse_step(fields.text("step"))
        refusal = game.refusal(*step)
        game = game if refusal else game.play(*step)
    return _game_json(game) | {"refusal": refusal}


def hint(fields: Fields) -> Record:
    found = _game(fields).best_continuation()
    if not isinstance(found, Solution) or not found.steps:
        return {"step": None}
    return {"step": to_json(found.steps[0]), "moves": found.moves}


def solution(fields: Fields) -> Record:
    """The game once the solution has been played."""
    game = playthrough_of(_puzzle(fields))
    for step in game.puzzle.solution.steps:
        game = game.play(step.start, step.target, step.promotion)
    return _game_json(game)


def worksheet(fields: Fields) -> Reply:
    if not isinstance(kind_named(fields.text("kind")), SheetKind):
        puzzle = _puzzle(fields)
        sheet = Worksheet(puzzle.name, puzzle.instructions, None, (puzzle,))
    else:
        piece, level, seed = fields.text("piece") or None, fields.number("level"), fields.number("number")
        sheet = make_puzzles(fields.text("kind"), piece=piece, level=level, seed=seed)
    return Reply(worksheet_html(sheet).encode(), "text/html")


def _puzzle(fields: Fields) -> Puzzle:
    if not isinstance(kind_named(fields.text("kind")), SheetKind):
        return classic(fields.text("classic"))
    return _made(fields.text("kind"), fields.text("piece"), fields.number("level"), fields.number("number"))


@lru_cache(maxsize=256)
def _made(kind: str, piece: str, level: int, seed: int) -> Puzzle:
    return make_puzzles(kind, piece=piece or None, level=level, number=1, seed=seed)[0]


def _game(fields: Fields) -> Playthrough:
    game = playthrough_of(_puzzle(fields))
    for word in fields.text("steps").split():
        game = game.play(*_parse_step(word))
    return game


def _parse_step(word: str) -> tuple[Square, Square, str | None]:
    found = _STEP.fullmatch(word)
    if found is None:
        raise InputError(f"{quoted(word)} is not a step such as b1-c3")
    return parse_square(found[1]), parse_square(found[2]), found[3]


def _code(start: Square, target: Square, promotion: str | None) -> str:
    return "-".join(filter(None, [str(start), str(target), promotion]))


def _game_json(game: Playthrough) -> Record:
    puzzle, setup = game.puzzle, game.scene.setup
    key = f"{puzzle.kind} {puzzle.name} {puzzle.setup} {' '.join(map(str, puzzle.scene.stars))}"
    fairy = next(iter(puzzle.define.values()), None)
    return {
        "key": f"{key} as {fairy}" if fairy else key,
        "name": puzzle.name,
        "instructions": puzzle.instructions,
        "fairy": fairy,
        "size": [setup.width, setup.height],
        "walls": puzzle.blocked,
        "par": puzzle.par,
        "solved": game.solved,
        "moves": game.moves,
        "to_move": game.to_move,
        "steps": " ".join(_code(each.start, each.target, each.promotion) for each in game.steps),
        "legal": [
            {"start": start, "target": target, "promotion": piece, "code": _code(start, target, piece)}
            for start in setup.men
            for target in game.targets(start)
            for piece in (_PROMOTIONS if game.promotes(start, target) else [None])
        ],
        "frames": _frames(game),
    }


def _frames(game: Playthrough) -> list[Record]:
    """The first position, and the one after each move, with that move's steps."""
    moves = [*Solution(game.moves, game.steps, game.puzzle.scene, game.puzzle.rules.runs).by_move()]
    played: list[Record] = [{"steps": []}]
    played += [{"san": str(move), "steps": [*map(to_json, move.steps)]} for move in moves]
    return [
        {
            "men": [
                man_json(Man(man.piece.name, man.color, man.letter))
                | {"square": square, "movable": man.color in game.kind.movers}
                for square, man in scene.setup.men.items()
            ],
            "stars": scene.stars,
            **move,
        }
        for scene, move in zip([*(each.scene for each in moves), game.scene], played, strict=True)
    ]
