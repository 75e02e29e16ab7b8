import threading
from http.client import HTTPConnection

import pytest

from engine import EngineError, FileError
from engine.platform.web.build import downloads
from engine.platform.web.build.site import server_for, write_site


def test_a_new_build_clears_only_the_last_one(tmp_path):
    write_site({"index.html": b"1", "files/a/x.js": b"1", "files/a.pack": b"1"}, tmp_path)
    for name in ("CNAME", "files/notes.txt"):
        (tmp_path / name).write_text("mine")
    write_site({"index.html": b"2", "files/b.pack": b"2"}, tmp_path)
    left = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")}
    ours = {"index.html", "site-files.txt", "files", "files/b.pack"}
    assert left == ours | {"CNAME", "files/notes.txt"}
    assert (tmp_path / "index.html").read_bytes() == b"2"


def test_someone_elses_page_is_not_replaced(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(FileError, match="not from an earlier build"):
        write_site({"a.txt": b"", "index.html": b"1"}, tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_missing_tool_is_named_and_leaves_no_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv(downloads.CACHE_VARIABLE, str(tmp_path))
    with pytest.raises(EngineError, match=r"needs npm\. Install Node"):
        downloads.pyodide_folder()
    assert not list(downloads.cache_folder().iterdir())


def test_the_server_gives_only_the_site_and_finds_a_free_port():
    site = {"index.html": b"page", "a.js": b"code"}
    with server_for(site, 0) as first, server_for(site, first.server_port) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def get(path):
            link = HTTPConnection(*server.server_address)
            link.request("GET", path)
            with link.getresponse() as answer:
                return answer.status, answer.headers["Content-Type"], answer.read()

        assert server.server_port != first.server_port
        assert get("/?a=1") == (200, "text/html", b"page")
        assert get("/a.js") == (200, "text/javascript", b"code")
        assert get("/README.md")[0] == 404
        server.shutdown()
