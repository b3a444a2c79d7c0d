"""Results as PGN."""
