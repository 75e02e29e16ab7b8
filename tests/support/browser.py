"""The built site in real Chromium, from a plain static server, worked as a player would."""

import shutil
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

PATIENCE = 120
DESKTOP = {"viewport": {"width": 960, "height": 600}}
PHONE = {"viewport": {"width": 844, "height": 390}, "has_touch": True, "is_mobile": True}


class NoBrowserError(Exception):
    pass


@contextmanager
def chromium():
    """The system's, or else the one from `playwright install`."""
    with sync_playwright() as playwright:
        names = ("chromium", "google-chrome", playwright.chromium.executable_path)
        if not (path := next(filter(None, map(shutil.which, names)), None)):
            raise NoBrowserError("Browser tests need Chromium, or `playwright install chromium`")
        # WebGL is drawn in software where there is no GPU.
        browser = playwright.chromium.launch(
            executable_path=path, args=["--enable-unsafe-swiftshader"]
        )
        yield browser
        browser.close()


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if any(word in self.path for word in self.server.refused):
            self.send_error(503)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def serving(site: Path):
    """The site lies in a sub-folder. Paths with a word from `refused` in them fail."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=site.parent)) as server:
        server.refused, server.url = set(), f"http://127.0.0.1:{server.server_port}/{site.name}/"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


class Tab:
    def __init__(self, context, url):
        self.page = page = context.new_page()
        self.complaints = []
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on(
            "console", lambda line: "INVALID" in line.text and self.complaints.append(line.text)
        )
        page.goto(url)

    def started(self):
        self.page.wait_for_selector("#loading.done, dialog[open]", state="attached")
        return self

    def python(self, code):
        """The value of its last line, which may use `host` and `top`."""
        run = "code => { const it = pyodide.runPython(code); return it?.toJs?.() ?? it }"
        return self.page.evaluate(run, f"top = host.app.top\n{code}")

    @property
    def scene(self):
        return self.python("type(top).__name__")

    @property
    def message(self):
        return " ".join(self.page.locator("dialog[open]").all_text_contents())

    def frames(self, count=2):
        wait = "async count => { while (count--) await new Promise(requestAnimationFrame) }"
        self.page.evaluate(wait, count)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not self.python(f"bool({condition})"):
            assert "went wrong" not in self.message, self.message
            assert time.monotonic() < deadline, f"Still in {self.scene}: {condition}"
            self.frames()

    def until_scene(self, name):
        self.until(f"type(top).__name__ == {name!r}")
        self.frames()

    def key(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.frames()

    def spot(self, expression):
        """Where on the page a spot in interface units is."""
        x, y = self.python(f"[it / host._canvas.box.width for it in {expression}]")
        box = self.page.locator("canvas").bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["width"]

    def press(self, label):
        """One of the page's own buttons."""
        button = self.page.get_by_role("button", name=label, exact=True)
        button.tap() if self.page.evaluate("navigator.maxTouchPoints") else button.click()
        self.frames()

    def give(self, event, files):
        """Drop or paste files, given by their names."""
        script = """([kind, files]) => {
            const data = new DataTransfer();
            for (const [name, it] of files) data.items.add(new File([new Uint8Array(it)], name));
            const Kind = kind == "drop" ? DragEvent : ClipboardEvent;
            const details = { dataTransfer: data, clipboardData: data, bubbles: true };
            document.body.dispatchEvent(new Kind(kind, details));
        }"""
        self.page.evaluate(script, [event, [(name, list(it)) for name, it in files.items()]])
