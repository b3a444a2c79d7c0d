"""Real chess: reading games, safety and manoeuvres. python-chess alone decides what is legal."""
