"""Boards from files: one module for each format, and `read` to tell them apart."""
