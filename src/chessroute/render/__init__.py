"""One picture value, drawn as text, SVG, PNG or a worksheet."""
