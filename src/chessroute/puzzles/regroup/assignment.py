"""The cheapest way to pair men with goals."""

from collections.abc import Sequence
from math import inf

from chessroute.progress import report

# A smaller table is done in milliseconds, and is asked for too often to report on.
_LARGE = 50


def least_total(costs: Sequence[Sequence[int]]) -> int:
    """The least sum of one cost from each row and each column of a square table: the Hungarian method."""
    size = len(costs)
    row_prices, column_prices = [0.0] * size, [0.0] * (size + 1)
    # The extra column is where each new row starts its search for a free one.
    rows = [-1] * (size + 1)
    for row in range(size):
        if size > _LARGE:
            report("pairing men with goals", row, size)
        rows[size], column = row, size
        slack, came_from = dict.fromkeys(range(size), inf), {}
        visited = []
        while rows[column] >= 0:
            visited.append(column)
            current, price = costs[rows[column]], row_prices[rows[column]]
            for other, known in slack.items():
                if (cost := current[other] - price - column_prices[other]) < known:
                    slack[other], came_from[other] = cost, column
            column = min(slack, key=slack.__getitem__)
            if rise := slack.pop(column):
                for each in visited:
                    row_prices[rows[each]] += rise
                    column_prices[each] -= rise
                slack = {other: known - rise for other, known in slack.items()}
        while column != size:
            rows[column] = rows[came_from[column]]
            column = came_from[column]
    return sum(costs[rows[column]][column] for column in range(size))
