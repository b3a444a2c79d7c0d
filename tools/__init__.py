"""Programs that build parts of chessroute. They are not installed with it."""
