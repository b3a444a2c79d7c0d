"""Routes of leapers on boards too big to search."""
