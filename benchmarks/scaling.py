"""How a map's time and memory grow with ten times the squares, and how threads share the work."""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import boards, peers
from benchmarks.harness import compare, duration, heading, race, row, wants_quick_run

# In a process of its own, whose high-water mark is reset once the kernel and the mask are loaded. Linux only.
MEMORY_PROBE = """
import os, re, sys
from pathlib import Path
import numpy as np
import chessroute

def kilobytes(key):
    return int(re.search(key + r":\\s*(\\d+)", Path("/proc/self/status").read_text())[1])

os.environ["CHESSROUTE_KERNELS"] = "always"
piece, mask = sys.argv[1], np.load(sys.argv[2])
chessroute.distance_map(piece, (0, 0), board=chessroute.Board.from_mask(mask[:40, :40]))
Path("/proc/self/clear_refs").write_text("5")
before = kilobytes("VmRSS")
chessroute.distance_map(piece, (0, 0), board=chessroute.Board.from_mask(mask))
print(1024 * (kilobytes("VmHWM") - before) / mask.size)
"""


def bytes_a_square(piece, mask):
    with tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder, "mask.npy"), mask)
        return float(subprocess.check_output([sys.executable, "-c", MEMORY_PROBE, piece, path]))


def main(quick):
    sides = (100, 316) if quick else (2000, 6325)
    scattered = [boards.scattered(side, 0.2) for side in sides]
    mazes = [boards.maze(side, 5) for side in sides]
    heading("map", *(f"{side}²" for side in sides), "growth", "peak bytes a square")
    for piece, board, masks in (
        ("knight", "20% blocked", scattered),
        ("queen", "20% blocked", scattered),
        ("xiangqi horse", "20% blocked", scattered),
        ("knight", "maze", mazes),
        ("queen", "maze", mazes),
    ):
        (small, large), _ = race(*(partial(peers.ours, piece, mask, (0, 0)) for mask in masks), rounds=5)
        memory = " and ".join(f"{bytes_a_square(piece, mask):.1f}" for mask in masks)
        row(f"{piece}, {board}", duration(small), duration(large), f"{large / small:.1f}x", memory)

    def maps_on(threads):
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(lambda mask: peers.ours("knight", mask, (0, 0))[-1, -1], scattered[:1] * 16))

    heading("case", "two threads", "peer", "peer's time", "speed-up")
    compare(f"16 knight maps, {sides[0]}²", partial(maps_on, 2), "one thread", partial(maps_on, 1), rounds=5)


if __name__ == "__main__":
    main(wants_quick_run(__doc__))
