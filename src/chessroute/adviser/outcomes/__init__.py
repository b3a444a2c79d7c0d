"""Advice where the result can be proved: the proof, the best line, and the idea that makes it work."""
