"""One module for each way to write down a position or head a game. `records` tells them apart."""
