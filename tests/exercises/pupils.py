"""Programs as pupils write them: right ones, and each mistake as one change to a right one."""

SEARCH = """\
n, sx, sy, tx, ty = map(int, input().split())
jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
moves = [[None] * n for _ in range(n)]
moves[sx][sy] = 0
queue = [(sx, sy)]
while queue:
    x, y = queue.pop(0)
    for dx, dy in jumps:
        a, b = x + dx, y + dy
        if 0 <= a < n and 0 <= b < n and moves[a][b] is None:
            moves[a][b] = moves[x][y] + 1
            queue.append((a, b))
k = moves[tx][ty]
print("Nie mozna osiagnac celu" if k is None else f"Potrzebnych ruchow: {k}")
"""

FORMULA = """\
n, sx, sy, tx, ty = map(int, input().split())
ends = {(sx, sy), (tx, ty)}
corners = {(x, y) for x in (0, n - 1) for y in (0, n - 1)}
b, a = sorted([abs(sx - tx), abs(sy - ty)])
k = max((a + 1) // 2, (a + b + 2) // 3)
k += (k + a + b) % 2
if (a, b) == (1, 0): k = 3
if (a, b) == (2, 2): k = 4
if (a, b) == (1, 1) and ends & corners: k = 4
if n == 4 and (a, b) == (3, 0) and ends & corners: k = 5
if n == 3 and (a, b) == (2, 0) and not ends & corners: k = 4
if a and (n == 2 or n == 3 and (1, 1) in ends): k = None
print("Nie mozna osiagnac celu" if k is None else f"Potrzebnych ruchow: {k}")
"""

BISHOP = """\
def main():
    try:
        m, n, r, f, tr, tf = map(int, input().split())
    except ValueError:
        return print("Invalid input data")
    if not (m <= 1000 and n <= 1000 and 1 <= r <= m and 1 <= f <= n and 1 <= tr <= m and 1 <= tf <= n):
        return print("Invalid input data")
    if (r, f) == (tr, tf) or (r + f + tr + tf) % 2:
        return print(0)
    before, queue = {(r, f): None}, [(r, f)]
    for square in queue:
        x, y = square
        if abs(x - tr) == abs(y - tf):
            route = []
            while before[square]:
                route.insert(0, square)
                square = before[square]
            print(len(route) + 1)
            for x, y in route:
                print(x, y)
            return
        for dx, dy in [(1, 1), (1, -1), (-1, 1), (-1, -1)]:
            a, b = x + dx, y + dy
            while 1 <= a <= m and 1 <= b <= n:
                if (a, b) not in before:
                    before[a, b] = square
                    queue.append((a, b))
                a, b = a + dx, b + dy
    print(0)
main()
"""


def changed(source, old, new):
    assert old in source
    return source.replace(old, new)


RIGHT = {
    "knight": {
        "search": SEARCH,
        "formula": FORMULA,
        "accents": changed(changed(FORMULA, "ruchow", "ruchów"), "mozna osiagnac", "można osiągnąć"),
        "prompt": changed(FORMULA, "input()", "input('Podaj n, s, c: ')"),
    },
    "bishop": {
        "search": BISHOP,
        "other routes": changed(BISHOP, "(-1, 1), (-1, -1)]", "(-1, 1), (-1, -1)][::-1]"),
        "prompt with no colon": changed(BISHOP, "input()", "input('Type 6 numbers, please ')"),
    },
}

WRONG = {
    "knight": {
        "no corner rule": changed(FORMULA, "(1, 1) and ends & corners", "None"),
        "the first corner only": changed(FORMULA, "(1, 1) and ends & corners", "(1, 1) and (0, 0) in ends"),
        "a corner as start only": changed(FORMULA, "(1, 1) and ends &", "(1, 1) and {(sx, sy)} &"),
        "the corner rule everywhere": changed(FORMULA, "(1, 1) and ends & corners", "(1, 1)"),
        "no rule for 4x4": changed(FORMULA, "n == 4", "False"),
        "the 4x4 rule on every rank": changed(FORMULA, "(3, 0) and ends & corners", "(3, 0)"),
        "no way round the centre": changed(FORMULA, "n == 3 and (a, b)", "False and (a, b)"),
        "no route at all on 3x3": changed(FORMULA, " and (1, 1) in ends", ""),
        "the centre cannot reach itself": changed(FORMULA, "if a and (", "if ("),
        "no rule for two diagonal steps": changed(FORMULA, "(2, 2): k = 4", "None: pass"),
        "a jump is missing": changed(SEARCH, "(-2, 1), ", ""),
        "a jump is mistyped": changed(SEARCH, "(1, -2)", "(1, 2)"),
        "a stack for a queue": changed(SEARCH, "pop(0)", "pop()"),
        "0 taken for no route": changed(SEARCH, "if k is None", "if not k"),
        "negative indices wrap": changed(SEARCH, "0 <= a < n and 0 <= b < n", "-n <= a < n and -n <= b < n"),
        "one rank too many": changed(SEARCH, "\njumps", "\nn += 1\njumps"),
        "an array of 64": changed(
            SEARCH, "[[None] * n for _ in range(n)]", "[[None] * 64 for _ in range(64)]"
        ),
        "x and y swapped": changed(SEARCH, "moves[tx][ty]", "moves[ty][tx]"),
    },
    "bishop": {
        "1000 is refused": changed(BISHOP, "m <= 1000 and n <= 1000", "m < 1000 and n < 1000"),
        "1001 ranks pass": changed(BISHOP, "m <= 1000 and ", ""),
        "1001 files pass": changed(BISHOP, "n <= 1000 and ", ""),
        "rank 0 passes": changed(BISHOP, "1 <= r <= m", "0 <= r <= m"),
        "the target's file is unchecked": changed(BISHOP, " and 1 <= tf <= n", ""),
        "a rank is held against the files": changed(BISHOP, "1 <= r <= m", "1 <= r <= max(m, n)"),
        "a word crashes it": changed(BISHOP, "except ValueError", "except EOFError"),
        "the colour comes before the checks": changed(
            BISHOP, "    if not (m", "    if (r + f + tr + tf) % 2: return print(0)\n    if not (m"
        ),
        "the same square is one move": changed(BISHOP, "(r, f) == (tr, tf) or ", ""),
        "file before rank": changed(BISHOP, "print(x, y)", "print(y, x)"),
        "the route backwards": changed(BISHOP, "route.insert(0, square)", "route.append(square)"),
        "always to the far wall": changed(
            BISHOP,
            "if (a, b) not in before",
            "if (a, b) not in before and not (1 <= a + dx <= m and 1 <= b + dy <= n)",
        ),
        "never more than two moves": changed(
            BISHOP, "queue.append((a, b))", "queue += [(a, b)] * (square == (r, f))"
        ),
    },
}
