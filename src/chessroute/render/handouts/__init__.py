"""Reports and exercises to hand out, each one HTML file that needs no other and prints well."""
