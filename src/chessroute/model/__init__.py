"""Squares, boards, pieces and routes: values and their notation, with no input or output."""
