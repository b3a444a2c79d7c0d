"""Mazes: one white piece must give check, and may never stand attacked."""
