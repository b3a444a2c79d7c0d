"""Where the men belong in a pawn structure: the book of what masters did, and the scheme drawn from it."""
