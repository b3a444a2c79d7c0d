"""Maps and routes among walls, warm, from a NumPy mask to the answer, against C++ and Python peers."""

from functools import partial

import chessroute
from benchmarks import boards, peers
from benchmarks.harness import compare, heading, wants_quick_run

CORNER = (0, 0)


def maps(side, rounds):
    def against(name, peer, piece, share, side=side, rounds=rounds):
        arguments = (piece, boards.scattered(side, share), CORNER)
        case = f"{piece} map, {side}², {share:.0%} blocked"
        compare(case, partial(peers.ours, *arguments), name, partial(peer, *arguments), rounds=rounds)

    against("C++", peers.cpp, "knight", 0.2)
    against("tcod", peers.tcod, "knight", 0.2, rounds=3)
    against("SciPy", peers.scipy, "knight", 0.2, rounds=3)
    against("networkx", peers.networkx, "knight", 0.2, side=side // 4, rounds=1)
    against("C++", peers.cpp, "zebra", 0.2)
    for piece in ("queen", "bishop"):
        for share in (0.01, 0.2):
            against("C++", peers.cpp, piece, share)


def knight_route(mask):
    far_corner = (mask.shape[1] - 1, mask.shape[0] - 1)
    moves = chessroute.route("knight", CORNER, far_corner, board=chessroute.Board.from_mask(mask)).moves
    return -1 if moves is None else moves


def far_corner_of(mapper, mask):
    return mapper("knight", mask, CORNER)[-1, -1]


def routes(side, rounds):
    scattered, maze = boards.scattered(side, 0.2), boards.maze(side, 5)
    for board, mask, name, mapper in (
        ("20% blocked", scattered, "C++", peers.cpp),
        ("target walled in", boards.walled_in(scattered), "its own full map", peers.ours),
        ("maze", maze, "its own full map", peers.ours),
        ("maze", maze, "C++", peers.cpp),
    ):
        ours, peer = partial(knight_route, mask), partial(far_corner_of, mapper, mask)
        compare(f"knight route, {side}², {board}", ours, name, peer, rounds=rounds)


def main(quick):
    heading("case", "chessroute", "peer", "peer's time", "peer ÷ chessroute")
    maps(200 if quick else 2000, rounds=1 if quick else 15)
    routes(300 if quick else 10_000, rounds=1 if quick else 3)


if __name__ == "__main__":
    main(wants_quick_run(__doc__))
