"""Finding manoeuvres, ranking them, and choosing those to show."""
