"""The commands. Each is the module of the same name, imported only when it is run."""

COMMANDS = (
    "route",
    "map",
    "check",
    "piece",
    "batch",
    "judge",
    "reach",
    "advise",
    "review",
    "study",
    "force",
    "ending",
    "collect",
    "regroup",
    "puzzles",
    "serve",
)
