"""Seeded boards, as masks. Each has a route between two opposite corners, unless it says otherwise."""

import random

import numpy as np


def scattered(side, share):
    mask = np.random.default_rng(side).integers(0, 100, (side, side), np.uint8) < 100 * share
    mask[:6, :6] = mask[-6:, -6:] = False
    return mask


def open_pairs(mask, number):
    """Random starts and targets, all on different open squares."""
    ys, xs = np.nonzero(~mask)
    chosen = np.random.default_rng(number).choice(len(xs), (number, 2), replace=False)
    return [tuple((int(xs[index]), int(ys[index])) for index in pair) for pair in chosen]


def walled_in(mask):
    """The far corner is cut off."""
    mask = mask.copy()
    mask[-6:, -6:] = True
    mask[-1, -1] = False
    return mask


def maze(side, wall):
    """Corridors and walls, both `wall` squares thick, dug depth first so that the way through is long."""
    rooms, rng = (side // wall + 1) // 2, random.Random(side)
    plan = np.ones((2 * rooms - 1, 2 * rooms - 1), bool)
    plan[0, 0], trail, dug = False, [(0, 0)], {(0, 0)}
    while trail:
        x, y = trail[-1]
        beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        if ways := [(a, b) for a, b in beside if 0 <= a < rooms and 0 <= b < rooms and (a, b) not in dug]:
            a, b = rng.choice(ways)
            plan[2 * b, 2 * a] = plan[y + b, x + a] = False
            dug.add((a, b))
            trail.append((a, b))
        else:
            trail.pop()
    return plan.repeat(wall, axis=0).repeat(wall, axis=1)
