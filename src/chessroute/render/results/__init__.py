"""One artist for each kind of result: it turns the result into a `Picture`."""
