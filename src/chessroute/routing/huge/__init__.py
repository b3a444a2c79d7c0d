"""Exact routes on boards too big to search. docs/internals/huge-board-proofs.md holds the proofs."""

from chessroute.routing.huge.margins import proved_window
from chessroute.routing.huge.solve import huge_route

__all__ = ["huge_route", "proved_window"]
