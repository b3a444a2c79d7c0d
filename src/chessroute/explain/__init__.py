"""Every sentence about a position: the claims, their finders, and their words."""
