"""The public functions: they coerce arguments, call down and shape JSON."""
