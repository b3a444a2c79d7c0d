"""One piece on a bare board: formulas, searches and counts."""
