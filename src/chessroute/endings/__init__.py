"""Play against an opponent who moves. The front door is `answer.solve_state`."""
