"""The rules of `force` as the manual states them, solved position by position.

It shares no code with the solver, and has pieces of its own. A position is a sorted tuple of
(square, letter, is the traveller), whether White moves, and the square that a pawn has just crossed.
"""

from functools import cache

ROOK, BISHOP = [(1, 0), (-1, 0), (0, 1), (0, -1)], [(1, 1), (1, -1), (-1, 1), (-1, -1)]
KNIGHT = [(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)]

# A letter's Betza, then its moves: a manner, the directions for White, and m to move or c to capture.
PIECES = {
    "K": ("K", [("leap", ROOK + BISHOP, "mc")]),
    "Q": ("Q", [("ride", ROOK + BISHOP, "mc")]),
    "R": ("R", [("ride", ROOK, "mc")]),
    "B": ("B", [("ride", BISHOP, "mc")]),
    "N": ("N", [("leap", KNIGHT, "mc")]),
    "W": ("W", [("leap", ROOK, "mc")]),
    "F": ("F", [("leap", BISHOP, "mc")]),
    "L": ("fR", [("ride", [(0, 1)], "mc")]),
    "S": ("FfW", [("leap", [*BISHOP, (0, 1)], "mc")]),
    "O": ("frFlW", [("leap", [(1, 1), (-1, 0)], "mc")]),
    "H": ("nN", [("lame", KNIGHT, "mc")]),
    "G": ("gQ", [("grasshop", ROOK + BISHOP, "mc")]),
    "C": ("mRcpR", [("ride", ROOK, "m"), ("cannon", ROOK, "c")]),
    "V": ("pBW", [("cannon", BISHOP, "mc"), ("leap", ROOK, "mc")]),
    "X": ("mWcN", [("leap", ROOK, "m"), ("leap", KNIGHT, "c")]),
    "Y": ("cQ", [("ride", ROOK + BISHOP, "c")]),
    "T": ("R2", [("short", ROOK, "mc")]),
    "I": ("NN", [("ride", KNIGHT, "mc")]),
}
DEFINITIONS = {letter: betza for letter, (betza, _) in PIECES.items() if letter not in "KQRBN"}
NO_WINNER = (None, None)


class PlainSolver:
    def __init__(self, width, height, holes, goal):
        self.width, self.height, self.holes, self.goal = width, height, frozenset(holes), goal
        self.line, self.reach, self.legal = map(cache, (self.line, self.reach, self.legal))

    def line(self, x, y, dx, dy):
        line = [(x + n * dx, y + n * dy) for n in range(1, max(self.width, self.height))]
        return [(x, y) for x, y in line if 0 <= x < self.width and 0 <= y < self.height]

    def ends(self, manner, x, y, dx, dy, full):
        line = self.line(x, y, dx, dy)
        stops = [index + 1 for index, square in enumerate(line) if square in full] + [len(line)] * 2
        if manner == "lame" and (x + int(dx / 2), y + int(dy / 2)) in full:
            return []
        first = stops[0] if manner in ("cannon", "grasshop") else 0
        last = {"ride": stops[0], "short": min(2, stops[0]), "cannon": stops[1]}.get(manner, first + 1)
        return line[first:last]

    def reach(self, square, letter, full, mode):
        (x, y), sign = square, 1 if letter.isupper() else -1
        ways = [("leap", [(-1, 1), (1, 1)], "c"), ("leap", [(0, 1)], "m")]
        if letter not in "Pp":
            ways = PIECES[letter.upper()][1]
        elif y == (1 if sign == 1 else self.height - 2):
            ways.append(("short", [(0, 1)], "m"))
        return {
            end
            for manner, directions, modes in ways
            if mode in modes
            for dx, dy in directions
            for end in self.ends(manner, x, y, sign * dx, sign * dy, full)
        }

    def in_check(self, men, white):
        full = self.holes | {square for square, _, _ in men}
        kings = {square for square, letter, _ in men if letter == "kK"[white]}
        enemies = [(square, letter) for square, letter, _ in men if letter.isupper() != white]
        return bool(kings) and any(kings & self.reach(*enemy, full, "c") for enemy in enemies)

    def legal(self, position):
        """Each legal move, as (start, end, promotion), with the man taken and the position after it."""
        men, white, crossed = position
        full, moves = self.holes | {square for square, _, _ in men}, {}
        for man in (man for man in men if man[1].isupper() == white):
            start, letter, travels = man
            prey = {other[0]: other for other in men if other[1].isupper() != white}
            if crossed and letter in "Pp":
                prey[crossed] = prey[crossed[0], crossed[1] + (-1 if white else 1)]
            ends = dict.fromkeys(self.reach(start, letter, full, "m") - full)
            ends |= {end: prey[end] for end in self.reach(start, letter, full, "c") & prey.keys()}
            for end, taken in ends.items():
                promotes = letter in "Pp" and end[1] == (self.height - 1) * white
                doubles = letter in "Pp" and abs(end[1] - start[1]) == 2 and not promotes
                for becomes in ("QRBN" if white else "qrbn") if promotes else letter:
                    after = tuple(
                        sorted([(end, becomes, travels), *(m for m in men if m not in (man, taken))])
                    )
                    if not self.in_check(after, white):
                        passed = (end[0], (start[1] + end[1]) // 2) if doubles else None
                        moves[start, end, becomes.upper() * promotes] = taken, (after, not white, passed)
        return moves

    def prey(self, position):
        return [taken for taken, _ in self.legal(position).values() if taken]

    def standing_result(self, position):
        """The result if the game is over, however the position came about."""
        men, white, _ = position
        for man in men:
            is_there = man[2] and man[0] == self.goal and man[1].isupper() != white
            if is_there and man not in self.prey(position):
                return not white, 0
        if self.legal(position):
            return None
        return (not white, 0) if self.goal in ("mate", "promote") and self.in_check(men, white) else NO_WINNER

    def ending_result(self, move, taken, after):
        """The result if this move ends the game."""
        win, (_, end, promotion) = (not after[1], 0), move
        if self.goal == "capture" and taken:
            return NO_WINNER if self.prey(after) else win
        if (standing := self.standing_result(after)) is not None:
            return standing
        if taken and taken[2]:
            return NO_WINNER
        if promotion and self.goal == "promote" and any(reply[2] for reply in self.legal(after)):
            return NO_WINNER
        if promotion and self.goal != "mate" and all(man[0] != end for man in self.prey(after)):
            return win if self.goal == "promote" else NO_WINNER
        return None

    def solve(self, root, most):
        """Fill `results` for all that can be reached. False if that is more than `most` positions."""
        self.results, self.edges, parents, todo = {}, {}, {}, [root]
        while todo:
            if (position := todo.pop()) in self.edges:
                continue
            if len(self.edges) > most:
                return False
            edges = self.edges[position] = {}
            if (standing := self.standing_result(position)) is not None:
                self.results[position] = standing
                continue
            for move, (taken, after) in self.legal(position).items():
                edges[move] = self.ending_result(move, taken, after), after
                if edges[move][0] is None:
                    parents.setdefault(after, []).append(position)
                    todo.append(after)
        moves, pending = 0, [each for each in self.edges if each not in self.results]
        while pending:
            moves, changed = moves + 1, []
            for is_winners_turn in (True, False):
                pending += [parent for each in changed for parent in parents.get(each, ())]
                for position in set(pending) - self.results.keys():
                    winner = position[1] == is_winners_turn
                    wins = [who == winner and n <= moves for who, n in self.options(position).values()]
                    if any(wins) if is_winners_turn else all(wins):
                        self.results[position] = winner, moves
                        changed.append(position)
            pending = [parent for each in changed for parent in parents.get(each, ())]
        return True

    def options(self, position):
        """The winner (True for White) and his moves, after each legal move and counting it."""
        options = {}
        for move, (ending, after) in self.edges[position].items():
            winner, moves = ending or self.results.get(after, NO_WINNER)
            options[move] = winner, moves + 1 if winner == position[1] else moves
        return options
