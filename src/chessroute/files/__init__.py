"""Reading text as people save it, and writing files safely."""
