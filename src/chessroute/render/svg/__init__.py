"""A `Picture` drawn in SVG."""
