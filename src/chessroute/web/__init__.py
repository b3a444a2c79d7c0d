"""The web board: a server that hands questions to worker processes, and the page that asks them."""
