"""Fitting the adviser's weights to master games."""
