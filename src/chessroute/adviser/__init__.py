"""Which piece should go where, by what route, and why."""
