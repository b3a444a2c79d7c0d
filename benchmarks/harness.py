"""Timing contenders side by side, and printing one row for each comparison."""

import argparse
import statistics
import time

import numpy as np


def wants_quick_run(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--quick", action="store_true", help="small sizes, only to show that it runs")
    return parser.parse_args().quick


def race(*contenders, rounds):
    """Median seconds and the answer of each. They take turns, so that a slow spell hits all alike."""
    answers = [contender() for contender in contenders]
    times = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, taken in zip(contenders, times, strict=True):
            began = time.perf_counter()
            contender()
            taken.append(time.perf_counter() - began)
    return [statistics.median(taken) for taken in times], answers


def compare(case, ours, peer_name, peer, *, rounds, same_answer=True):
    """Print both times, and how many times faster chessroute is."""
    (our_time, peer_time), (our_answer, peer_answer) = race(ours, peer, rounds=rounds)
    if same_answer and not np.array_equal(our_answer, peer_answer):
        raise SystemExit(f"{case}: the answers of chessroute and {peer_name} differ")
    row(case, duration(our_time), peer_name, duration(peer_time), f"{peer_time / our_time:.2f}x")


def duration(seconds):
    return (
        f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"
        if seconds >= 0.001
        else f"{seconds * 1e6:.{1 if seconds < 2e-5 else 0}f} µs"
    )


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
