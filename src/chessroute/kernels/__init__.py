"""Compiling hot loops with Numba, and doing without it."""
