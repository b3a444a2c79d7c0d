"""Filling a worksheet, with generated puzzles or a coach's own."""
