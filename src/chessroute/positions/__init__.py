"""Real chess: safety and manoeuvres. python-chess alone decides what is legal."""
