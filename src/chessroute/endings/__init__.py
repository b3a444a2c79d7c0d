"""Play against an opponent who moves. The front door is `solver.EndingSolver`."""
