"""Looking ahead with a UCI engine: an installed one, or the Stockfish that comes with chessroute."""
