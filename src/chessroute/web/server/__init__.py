"""The HTTP server, and the worker processes in which it answers calls."""
