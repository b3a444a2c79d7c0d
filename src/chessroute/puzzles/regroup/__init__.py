"""Regrouping puzzles: from one arrangement of men to another."""
