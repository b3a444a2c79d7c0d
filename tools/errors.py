"""Why the site, or a part of the package, was not built."""


class BuildError(Exception):
    """Its message is one line for the user."""


class UnreachableError(BuildError):
    """A registry did not give what was asked for."""
