"""Putting the page and its packs together, and writing them out or serving them."""

import json
import mimetypes
from collections.abc import Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from engine.errors import FileError, Problem
from engine.files.folders import ASSETS
from engine.files.writing import unwritable, write_atomically
from engine.platform.web.build import downloads, packs
from engine.platform.web.build.packs import Files

_PAGE = Path(__file__).parent.parent / "page"
_LISTING = "site-files.txt"
_PYODIDE_NOTICE = (
    f"{downloads.PYODIDE}, from npm, is under the Mozilla Public License 2.0. Its source is at "
    "https://github.com/pyodide/pyodide. The Python in it is under the PSF License 2."
)


def assemble(entry: str, first: Files, later: Mapping[str, Files], shown: Files) -> Files:
    """A site by its paths. All but the few at its top are named for their content.

    The page unpacks `first` and calls `main` in the module `entry`. The `later` packs arrive
    during play, and `shown` are the pictures of the page itself.
    """
    needed = {
        "python": packs.python_pack(),
        "libraries": packs.libraries_pack(),
        "games": packs.pack(first),
    }
    site: Files = {}
    described = {}
    for name, content in (needed | {name: packs.pack(it) for name, it in later.items()}).items():
        site[path := f"files/{name}-{downloads.fingerprint(content)}.pack"] = content
        described[name] = {"path": path, "size": len(content)}
    page = {path.name: path.read_bytes() for path in sorted(_PAGE.glob("*.*"))} | shown
    html, style, worker = (page.pop(name) for name in ("index.html", "style.css", "offline.js"))
    # Not every host knows the type of an .mjs file.
    page["pyodide.js"] = (downloads.pyodide_folder() / "pyodide.mjs").read_bytes()
    folder = f"files/{downloads.fingerprint(*page.values())}"
    site |= {f"{folder}/{name}": content for name, content in page.items()}
    manifest = {"entry": entry, "packs": described, "later": list(later), "files": list(site)}
    lock = json.loads((downloads.pyodide_folder() / "pyodide-lock.json").read_bytes())
    manifest["python"] = lock["info"]
    blanks = {"STYLE": style.decode(), "FOLDER": folder, "MANIFEST": json.dumps(manifest)}
    for name, value in blanks.items():
        html = html.replace(f"@{name}@".encode(), value.encode())
    return site | {"offline.js": worker, "licences.txt": _licences(), "index.html": html}


def _licences() -> bytes:
    fonts = ((path.name, path.read_bytes()) for path in sorted(ASSETS.glob("fonts/LICENSE*")))
    texts = [("Pyodide", _PYODIDE_NOTICE.encode()), *fonts, *packs.library_licences()]
    return b"".join(f"==== {name} ====\n\n".encode() + text + b"\n\n" for name, text in texts)


def write_site(site: Files, folder: Path) -> None:
    """Only what an earlier build listed as its own is replaced or deleted."""
    listing = folder / _LISTING
    try:
        earlier = set(listing.read_text("utf-8", "replace").split()) if listing.exists() else set()
        for path in site.keys() - earlier:
            if (folder / path).exists():
                cause = "is not from an earlier build. Move it, or choose another folder."
                raise FileError(Problem(str(folder / path), cause))
        write_atomically(listing, "\n".join(sorted(earlier | site.keys())).encode())
        for path, content in site.items():
            write_atomically(folder / path, content)
        for old in sorted(folder.glob("files/**/*")):
            if old.relative_to(folder).as_posix() in earlier - site.keys():
                old.unlink()
                with suppress(OSError):
                    old.parent.rmdir()
        write_atomically(listing, "\n".join(sorted(site)).encode())
    except OSError as error:
        raise unwritable(folder, error) from None


def server_for(site: Files, port: int) -> ThreadingHTTPServer:
    """For this machine alone. If the port is taken it has another."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            path = urlsplit(self.path).path.removeprefix("/") or "index.html"
            if path not in site:
                self.send_error(404)
                return
            # Windows' registry may say that a script is plain text.
            kind = "text/javascript" if path.endswith(".js") else mimetypes.guess_type(path)[0]
            self.send_response(200)
            self.send_header("Content-Type", kind or "application/octet-stream")
            self.send_header("Content-Length", str(len(site[path])))
            self.end_headers()
            with suppress(ConnectionError):
                self.wfile.write(site[path])

        def log_message(self, *_: object) -> None:
            pass

    try:
        return ThreadingHTTPServer(("127.0.0.1", port), Handler)
    except OSError:
        return ThreadingHTTPServer(("127.0.0.1", 0), Handler)
