"""A player's games turned into findings and into cards to practise."""
