"""The ideas of endings. A finder names one only if the proof shows that the result depends on it."""
