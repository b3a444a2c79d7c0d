"""The fitted network that scores moves and squares as masters' games do."""
