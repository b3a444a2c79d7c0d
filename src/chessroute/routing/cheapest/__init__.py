"""The search that takes costs, weights and joined edges."""
