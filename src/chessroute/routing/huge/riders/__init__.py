"""Routes of riders on boards too big to search."""
