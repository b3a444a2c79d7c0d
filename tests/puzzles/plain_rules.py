"""The rules of `collect` and `regroup` once more, on dicts of letters, sharing no code with the solvers."""

from dataclasses import dataclass, replace
from functools import cache

from tests.plain import MOVERS, STRAIGHT, Grid, hopper, leaper

NAMES = {
    "K": "king",
    "Q": "queen",
    "R": "rook",
    "B": "bishop",
    "N": "knight",
    "P": "pawn",
    "C": "cannon",
    "G": "grasshopper",
    "H": "horse",
    "S": "silver",
    "Y": "nightrider",
}
FAIRIES = {letter: NAMES[letter] for letter in "CGHSY"}
MOVES = {letter: MOVERS.get(name, MOVERS["rook"]) for letter, name in NAMES.items()}
CAPTURES = MOVES | {"P": leaper({(1, 1), (-1, 1)}), "C": hopper(STRAIGHT, None)}


@cache
def reached(grid, symbol, start, capturing):
    """Black's moves are White's on the board turned round."""

    def turned(square):
        return (grid.width - 1 - square[0], grid.height - 1 - square[1]) if symbol.islower() else square

    mover = (CAPTURES if capturing else MOVES)[symbol.upper()]
    return {
        turned(end)
        for end in mover(*turned(start), replace(grid, blocked=frozenset(map(turned, grid.blocked))))
    }


def crowded(grid, squares):
    return replace(grid, blocked=grid.blocked | frozenset(squares))


def attacks(grid, men, stars, start, target):
    return target in reached(crowded(grid, {*men, *stars} - {target}), men[start], start, True)


def moved(men, start, target, symbol):
    return frozenset({(at, each) for at, each in men.items() if at != start} | {(target, symbol)})


@dataclass(frozen=True)
class Collect:
    grid: Grid
    in_order: bool = False

    def state(self, men, stars):
        while self.in_order and stars and dict(men).get(stars[0], "").isupper():
            stars = stars[1:]
        return frozenset(dict(men).items()), tuple(stars)

    def is_solved(self, state):
        return not state[1]

    def moves(self, state):
        """For each (start, target, promotion): the next state, and what the step costs."""
        men, stars = dict(state[0]), state[1]
        solid = () if self.in_order else stars
        for start, symbol in men.items():
            if symbol.islower():
                continue
            ends = reached(crowded(self.grid, [*men, *solid]), symbol, start, False)
            for end in ends | {star for star in solid if attacks(self.grid, men, solid, start, star)}:
                left = stars if self.in_order else tuple(star for star in stars if star != end)
                for becomes in "QRBN" if symbol == "P" and end[1] == self.grid.height - 1 else symbol:
                    after = dict(moved(men, start, end, becomes))
                    if not any(attacks(self.grid, after, solid, at, end) for at in men if men[at].islower()):
                        yield (
                            (start, end, NAMES[becomes] if becomes != symbol else None),
                            self.state(after, left),
                            1,
                        )


@dataclass(frozen=True)
class Regroup:
    grid: Grid
    goal: frozenset
    alternate: bool = False
    no_attack: bool = False
    runs: bool = False

    def state(self, men):
        """The men; whether White begins the next move; where the run under way began, and where it is."""
        return frozenset(men.items()), True, None

    def is_solved(self, state):
        return state[0] == self.goal and not self.has_attack(dict(state[0]))

    def has_attack(self, men):
        pairs = ((a, b) for a in men for b in men if men[a].isupper() != men[b].isupper())
        return self.no_attack and any(attacks(self.grid, men, (), a, b) for a, b in pairs)

    def moves(self, state):
        men, whites_turn, run = dict(state[0]), *state[1:]
        for start, symbol in () if self.has_attack(men) else men.items():
            runs_on = run is not None and run[1] == start
            if self.alternate and not runs_on and symbol.isupper() != whites_turn:
                continue
            origin = (run[0] if runs_on else start) if self.alternate else None
            for end in reached(crowded(self.grid, men), symbol, start, False) - {origin}:
                after = moved(men, start, end, symbol)
                if not self.has_attack(dict(after)):
                    turn = symbol.islower() or not self.alternate
                    yield (
                        (start, end, None),
                        (after, turn, (origin, end) if self.runs else None),
                        int(not runs_on),
                    )


def fewest_moves(rules, state):
    wave, seen, moves = [state], set(), 0
    while wave:
        following = []
        for each in wave:
            if each not in seen:
                seen.add(each)
                if rules.is_solved(each):
                    return moves
                for _, after, cost in rules.moves(each):
                    (following if cost else wave).append(after)
        wave, moves = following, moves + 1
    return None


def replayed_moves(rules, state, steps):
    """The cost of the steps, each of which must be legal and rightly labelled, and which must solve."""
    moves = 0
    for step in steps:
        symbol = dict(state[0])[step.start]
        assert (step.piece, step.color) == (NAMES[symbol.upper()], "white" if symbol.isupper() else "black")
        legal = {move: (after, cost) for move, after, cost in rules.moves(state)}
        state, cost = legal[step.start, step.target, step.promotion]
        moves += cost
    assert rules.is_solved(state)
    return moves


def diagram(grid, men):
    signs = dict.fromkeys(grid.blocked, "#") | men
    rows = ("".join(signs.get((x, y), ".") for x in range(grid.width)) for y in reversed(range(grid.height)))
    return "".join(f"{row}/" for row in rows)


def read_diagram(text):
    for count in range(26, 0, -1):
        text = text.replace(str(count), "." * count)
    rows = text.rstrip("/").split("/")[::-1]
    signs = {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row) if sign != "."}
    missing = frozenset(at for at, sign in signs.items() if sign == "#")
    return Grid(len(rows[0]), len(rows), missing), {at: sign for at, sign in signs.items() if sign != "#"}


def square(name):
    return ord(name[0]) - ord("a"), int(name[1:]) - 1
