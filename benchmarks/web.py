"""The web server, started here on loopback: how soon the Routes view is answered, and 20 clients at once."""

import http.client
import json
import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

from benchmarks.harness import duration, heading, row, wants_quick_run
from tests import plain
from tests.web.serving import running_server

CLIENTS = 20
PIECES = ("knight", "king", "rook", "bishop", "queen", "nightrider")


def connect(url):
    return closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=30))


def post(connection, path, fields):
    connection.request("POST", path, json.dumps(fields))
    return connection.getresponse().read()


def random_grid(rng, side, share_of_walls):
    squares = [(x, y) for x in range(side) for y in range(side)]
    return plain.Grid(side, side, frozenset(rng.sample(squares, int(share_of_walls * side * side))))


def spelt(*squares):
    return " ".join(f"{x},{y}" for x, y in squares)


def time_routes_view(connection, piece, grid, rounds, rng):
    """Seconds for the page's three calls, in turn, after each move of the start and the target."""
    question = {"piece": piece, "board": str(grid.width), "walls": spelt(*grid.blocked)}
    free, times = grid.free_squares(), []
    for _ in range(rounds):
        fields = question | {"start": spelt(rng.choice(free)), "target": spelt(rng.choice(free))}
        began = time.perf_counter()
        replies = [post(connection, f"/_ui/{name}", fields) for name in ("route", "map", "count")]
        times.append(time.perf_counter() - began)
        if errors := [reply for reply in replies if reply.startswith(b'{"error"')]:
            raise SystemExit(errors[0].decode())
    return times


def routes_view(url, rounds):
    heading("Route, map and count on 100x100", "median", "95%", "slowest")
    rng = random.Random(1)
    grids = {"no walls": random_grid(rng, 100, 0), "10% walls": random_grid(rng, 100, 0.1)}
    with connect(url) as connection:
        # A worker loads Numba as it starts, and these wait for that.
        for piece in ("knight", "rook"):
            time_routes_view(connection, piece, grids["10% walls"], rounds // 2, rng)
        for piece in PIECES:
            for name, grid in grids.items():
                row(f"{piece}, {name}", *spread(time_routes_view(connection, piece, grid, rounds, rng)))


def spread(times):
    ordered = sorted(times)
    return map(duration, (statistics.median(ordered), ordered[int(0.95 * len(ordered))], ordered[-1]))


def questions_with_answers(rng):
    """Each is a query, its mover, its grid, and the moves and count by plain search."""
    for piece in PIECES:
        for side in (8, 16, 30):
            grid, mover = random_grid(rng, side, 0.15), plain.MOVERS[piece]
            start = rng.choice(grid.free_squares())
            found = plain.explore(mover, grid, start)
            query = {"piece": piece, "board": side, "blocked": sorted(grid.blocked), "start": start}
            for target in grid.free_squares():
                yield (
                    query | {"target": target, "with_count": True},
                    mover,
                    grid,
                    found.get(target, (None, 0)),
                )


def is_right(answer, query, mover, grid, expected):
    if (answer.get("moves"), answer.get("count")) != (expected[0], str(expected[1])):
        return False
    if expected[0] is None:
        return True
    squares = [tuple(square) for square in answer["squares"]]
    shape = squares[0], squares[-1], len(squares) - 1
    return shape == (query["start"], query["target"], expected[0]) and plain.is_legal(mover, grid, squares)


def many_clients(url, seconds):
    questions = list(questions_with_answers(random.Random(2)))
    deadline = time.perf_counter() + seconds

    def client(seed):
        rng, results = random.Random(seed), []
        with connect(url) as connection:
            while (began := time.perf_counter()) < deadline:
                question = rng.choice(questions)
                answer = json.loads(post(connection, "/api/route", question[0]))
                results.append((time.perf_counter() - began, is_right(answer, *question)))
        return results

    with ThreadPoolExecutor(CLIENTS) as clients:
        results = [result for each in clients.map(client, range(CLIENTS)) for result in each]
    times, verdicts = zip(*results, strict=True)
    heading("POST /api/route", "answers", "wrong", "median", "95%", "slowest")
    row(f"{CLIENTS} clients for {seconds} s", f"{len(times):,}", verdicts.count(False), *spread(times))
    if not all(verdicts):
        raise SystemExit("some answers were wrong, or were refusals")


def main():
    is_quick = wants_quick_run(__doc__)
    with running_server() as server:
        routes_view(server.url, rounds=2 if is_quick else 100)
        many_clients(server.url, seconds=2 if is_quick else 30)


if __name__ == "__main__":
    main()
