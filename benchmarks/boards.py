"""Seeded boards, as masks. Each has a route between two opposite corners, unless it says otherwise."""

import random

import numpy as np


def scattered(side, share):
    mask = np.random.default_rng(side).integers(0, 100, (side, side), np.uint8) < 100 * share
    mask[:6, :6] = mask[-6:, -6:] = False
    return mask


def joined_pairs(mask, number, apart):
    """Random starts and targets that a wazir can go between, so many king's moves apart unless that is 0."""
    from scipy import ndimage

    parts, rng, pairs = ndimage.label(~mask)[0], random.Random(number), []
    (height, width), largest = mask.shape, np.bincount(parts[~mask]).argmax()
    while len(pairs) < number:
        (x, y), target = ((rng.randrange(width), rng.randrange(height)) for _ in range(2))
        if apart:
            dx, dy = rng.sample([rng.choice([-apart, apart]), rng.randint(-apart, apart)], 2)
            target = x + dx, y + dy
        is_on = 0 <= target[0] < width and 0 <= target[1] < height and target != (x, y)
        if is_on and parts[y, x] == parts[target[::-1]] == largest:
            pairs.append(((x, y), target))
    return pairs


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
