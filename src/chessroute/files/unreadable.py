"""Files that users bring and chessroute cannot read: what each is, and what to do with it."""

import re

from chessroute.model.errors import InputError

_AS_TEXT = "save it as plain text"
_AS_GRID = "for a board, save its squares as rows of 0 and 1, or as a .npy array"
_KINDS = {
    rb"\x89PNG": f"a PNG picture; {_AS_GRID}",
    rb"\xff\xd8\xff": f"a JPEG picture; {_AS_GRID}",
    rb"GIF8[79]a": f"a GIF picture; {_AS_GRID}",
    rb"(?s)BM.{4}\0{4}": f"a BMP picture; {_AS_GRID}",
    rb"II\*\0|MM\0\*": f"a TIFF picture; {_AS_GRID}",
    rb"(?s)RIFF.{4}WEBP": f"a WebP picture; {_AS_GRID}",
    rb"P[1-6]\s+(#.*\s+)*\d+\s+\d+\s": f"a Netpbm picture; {_AS_GRID}",
    rb"(<\?xml[^>]*>\s*)?<map\s": "a Tiled map; export its layer as CSV",
    rb"PK\x03\x04": f"a zip archive or a workbook; unpack it, or {_AS_TEXT}",
    rb"7z\xbc\xaf|Rar!\x1a": "a 7z or RAR archive; unpack it",
    rb"(?s).{257}ustar[\0 ]": "a tar archive; unpack it",
    rb"\xd0\xcf\x11\xe0": f"a Word or Excel file; {_AS_TEXT}",
    rb"\{\\rtf": f"rich text (RTF); {_AS_TEXT}",
    rb"%PDF-": f"a PDF; {_AS_TEXT}",
    rb"\x93NUMPY": "a NumPy array; give it as a board",
    rb"(\xef\xbb\xbf)?version \d[.\d]*\s+\d+\s+\S+\.map\s": (
        "a MovingAI scenario list; give its .map file as the board, and ask for its routes"
        " as CSV rows of piece, start and target"
    ),
}


def refuse_unreadable(head: bytes, name: str) -> None:
    """Raise an error if the file's first bytes are those of a kind that is listed here."""
    for signature, kind in _KINDS.items():
        if re.match(signature, head):
            raise InputError(f"{name} is {kind}")
