"""The search for one man's shortest manoeuvres while the other side stands still."""
