"""All the shortest routes between two squares: listed, or counted without listing."""
