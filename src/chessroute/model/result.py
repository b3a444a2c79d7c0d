"""What all results share: JSON keys, and a picture in Jupyter."""

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Result:
    """A frozen answer. `str` gives it in words."""

    def _json_fields(self) -> dict[str, object]:
        """The JSON's keys with their values, still as Python objects: by default, every shown field."""
        return {field.name: getattr(self, field.name) for field in fields(self) if field.repr}

    def _repr_svg_(self) -> str | None:
        from chessroute.render.artists import notebook_svg

        return notebook_svg(self)
