"""Exact answers on open boards, by arithmetic alone."""
