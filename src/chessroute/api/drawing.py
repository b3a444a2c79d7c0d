"""Writing a result to a file, as a picture or as data."""

from collections.abc import Callable, Iterable

from chessroute.files.output import replacing, suffix_among, write_file
from chessroute.files.text import PathLike
from chessroute.model.result import Result
from chessroute.puzzles.puzzle import Worksheet
from chessroute.render.artists import picture_of
from chessroute.render.png import svg_to_png
from chessroute.render.svg.document import picture_svg
from chessroute.render.worksheet import worksheet_html
from chessroute.routing.distance_map import DistanceMap


def draw(result: Result | Iterable[Result], path: PathLike) -> None:
    """Write a picture of one result, or of several such as `all_routes` gives, as `.svg` or `.png`.

    A map may be `.npy` or `.csv` too, and a sheet of puzzles `.html`. Advice, a list of it, a review and a
    study may be `.html` or `.pgn`, and a study's deck `.json`.
    """
    documents: dict[str, Callable[[], str | bytes]] = {
        ".svg": lambda: picture_svg(picture_of(result)),
        ".png": lambda: svg_to_png(picture_svg(picture_of(result))),
        **_documents_of(result),
    }
    if isinstance(result, DistanceMap):
        suffix = suffix_among(path, [*documents, ".npy", ".csv"])
        if suffix not in documents:
            _write_array(result, path, suffix)
            return
    write_file(path, documents[suffix_among(path, documents)]())


def _documents_of(result: object) -> dict[str, Callable[[], str]]:
    """The writers of what the result can be besides a picture, by the suffix of the file."""
    if isinstance(result, Worksheet):
        return {".html": lambda: worksheet_html(result)}
    # The picture of a route must not load the adviser.
    first = result[0] if isinstance(result, list | tuple) and result else result
    if not type(first).__module__.startswith(("chessroute.adviser", "chessroute.coaching")):
        return {}
    from chessroute.api.handouts import documents_of

    return documents_of(result)


def _write_array(distances: DistanceMap, path: PathLike, suffix: str) -> None:
    import numpy as np

    with replacing(path) as stream:
        if suffix == ".npy":
            np.save(stream, distances.array)
        else:
            np.savetxt(stream, distances.array, fmt="%d", delimiter=",")
