"""How many moves a win takes: a search of single positions, which knows all the rules."""
