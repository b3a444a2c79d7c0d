"""All the files of the site: the page that the server has, with another transport, and the parts."""

import base64
import hashlib
import json
import re
from pathlib import Path

from chessroute.model.limits import MAX_BROWSER_SECONDS, MAX_LONG_CALL_SECONDS
from chessroute.web.assets import DRAWN_MEN, FONTS, man_svg
from chessroute.web.calls import answer
from chessroute.web.calls.long_calls import LONG_CALLS
from chessroute.web.messages import Call
from tools.site.archives import Files, digest, files_in, with_plain_line_ends
from tools.site.licences import licence_files
from tools.site.parts import FIRST_PARTS, PACKAGE, Part, parts

_HERE = Path(__file__).parent
_PARTS_FOLDER = "parts/"
# The browser itself then keeps the page from asking any other host. A Worker has a policy of its own.
_POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; style-src 'self' 'unsafe-inline';"
    " base-uri 'none'; form-action 'none'"
)
_HEAD = f"""<meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="{_POLICY}">"""
_END_OF_HEAD = """  <link rel="stylesheet" href="static/standalone/site.css">
  <script defer src="static/standalone/from-disk.js"></script>
</head>"""
_OUTAGE = "A part of this page has not arrived yet. Is the network there? The page keeps trying."
_END_OF_FOOTER = """ · <a href="licences.html">Licences and source</a>
    <span id="offline" hidden>· Works offline</span>
  </footer>"""


def site_files() -> Files:
    found = parts()
    scripts = with_plain_line_ends(files_in(PACKAGE / "web/static"))
    templates = {
        "index.html": scripts.pop("index.html"),
        "document.html": (_HERE / "document.html").read_bytes(),
    }
    scripts["shared/transport.js"] = b'export * from "../standalone/transport.js";\n'
    scripts["standalone/build.js"] = _build_script(found)
    # With a new name for each build, no cache can mix the scripts of two.
    folder = f"static-{digest(scripts)}/"
    pages = {name: _page(template.decode(), folder).encode() for name, template in templates.items()}
    licences, sources = licence_files(folder)
    files = with_plain_line_ends(
        {folder + path: data for path, data in scripts.items()}
        | {f"men/{name}.svg": man_svg(man).encode() for name, man in DRAWN_MEN.items()}
        | {f"fonts/{weight}.otf": file.read_bytes() for weight, file in FONTS.items()}
        | {_address_of(name, part): part.data for name, part in found.items()}
        | pages
        | licences
    )
    worker = _service_worker(files, folder, [*pages, "licences.html"])
    # Git must not convert line endings, or the hashes fail. The top folder is left to the publisher.
    settings = {f"{path.split('/')[0]}/.gitattributes": b"* -text\n" for path in files if "/" in path}
    return files | sources | settings | {"service-worker.js": worker}


def _address_of(name: str, part: Part) -> str:
    """Not `.gz`, which some hosts would have the browser unpack, and others not."""
    return f"{_PARTS_FOLDER}{name}-{digest({name: part.data})}.bin"


def _build_script(found: dict[str, Part]) -> bytes:
    lazy = {name: part for name, part in found.items() if name not in FIRST_PARTS}
    constants = {
        "PARTS": {
            name: {"title": part.title, "address": _address_of(name, part), "size": len(part.data)}
            for name, part in found.items()
        },
        "FIRST_PARTS": FIRST_PARTS,
        "PARTS_BY_MODULE": json.dumps(
            {module: name for name, part in lazy.items() for module in part.modules}
        ),
        "CHOICES": answer(Call("/_ui/choices", body=b'{"in_browser": true}')).body.decode(),
        "LONG_CALLS": sorted(path.removeprefix("/_ui/") for path in LONG_CALLS),
        "SECONDS": {"long": MAX_LONG_CALL_SECONDS, "short": MAX_BROWSER_SECONDS},
    }
    return "".join(
        f"export const {name} = {json.dumps(value)};\n" for name, value in constants.items()
    ).encode()


def _page(text: str, folder: str) -> str:
    edits = {
        '<meta charset="utf-8">': _HEAD,
        "</head>": _END_OF_HEAD,
        r'(<p id="outage"[^>]*>)[^<]*': rf"\1{_OUTAGE} ",
        r"\s*</footer>": _END_OF_FOOTER,
        '"static/': f'"{folder}',
    }
    for pattern, replacement in edits.items():
        text, count = re.subn(pattern, replacement, text)
        assert count, f"the page has no {pattern}"
    return text


def _service_worker(files: Files, folder: str, pages: list[str]) -> bytes:
    hashes = {path: base64.b64encode(hashlib.sha256(data).digest()).decode() for path, data in files.items()}
    build = {
        "name": digest(files),
        "pages": pages,
        "scripts": folder,
        "parts": _PARTS_FOLDER,
        "hashes": {path: f"sha256-{sha256}" for path, sha256 in hashes.items()},
    }
    return (
        f"const BUILD = {json.dumps(build, indent=1)};\n\n".encode()
        + (_HERE / "service-worker.js").read_bytes()
    )
