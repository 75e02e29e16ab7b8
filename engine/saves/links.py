"""Links: `#GAME`, `#GAME/NAME`, and `#GAME/KIND/v1/DATA`, which carries what it opens.

The data is JSON, deflated and spelt in letters and digits alone. So no chat takes a part of it for
formatting, whatever else gets in can be dropped, and zlib finds its end and any damage.
"""

import base64
import json
import re
import zlib
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath
from urllib.parse import unquote

from engine.ecs.replay import FORMAT as REPLAY_FORMAT
from engine.ecs.replay import Replay
from engine.errors import EngineError
from engine.files.documents import MAX_FILE_BYTES, Document, parse_document
from engine.saves.replays import parse_json, replay_from

FORMAT = 1
MAX_CHARACTERS = 100_000
MAX_UNPACKED = MAX_FILE_BYTES
WHERE = "The link"
"""In place of a file's name."""

_GAME = "#(picoputt|quantris)"
_PACKED = re.compile(rf"{_GAME}/([a-z]{{1,20}})/v([0-9]{{1,6}})(?:/(.*)|$)", re.IGNORECASE)
_NAMED = re.compile(rf"{_GAME}(?:/([\w:.+-]*)|(?![\w-]))", re.IGNORECASE)
_UNSEEN = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_SPELLING = {"Z": "Z0", "+": "Z1", "/": "Z2", "=": ""}
_DAMAGED = "The link is cut short or damaged. Copy the whole of it, or ask for it again."


@dataclass(frozen=True)
class SharedLink:
    game: str
    name: str = ""
    kind: str = ""
    """`level`, `puzzle`, `circuit` or `replay`, if it has data."""
    data: str = ""
    version: int = FORMAT

    def _json(self) -> Document:
        if self.version > FORMAT:
            raise EngineError("The link is from a newer release. Update the game.")
        if len(self.data) > MAX_CHARACTERS:
            raise EngineError(
                f"The link is longer than the limit of {MAX_CHARACTERS:,} characters."
            )
        letters = self.data.replace("Z1", "+").replace("Z2", "/").replace("Z0", "Z")
        # Words that followed the link may have left it at any length.
        packed = base64.b64decode(letters + "A" * (-len(letters) % 4))
        try:
            content = (stream := zlib.decompressobj()).decompress(packed, MAX_UNPACKED + 1)
            if len(content) > MAX_UNPACKED:
                raise EngineError(f"The link unpacks to over the limit of {MAX_UNPACKED:,} bytes.")
            if not stream.eof:
                raise EngineError(_DAMAGED)
            return parse_json(content.decode(), WHERE, f"a {self.kind}")
        except (zlib.error, UnicodeDecodeError):
            raise EngineError(_DAMAGED) from None

    def text(self) -> str:
        return _text_in(self._json())

    def document(self) -> Document:
        carried = self._json()
        return sealed(_text_in(carried), carried.data.get("pictures", {}), self.kind)

    def replay(self) -> Replay:
        # From its second format, a replay never looks for pictures in a folder.
        replay = replace(replay_from(self._json()), format=REPLAY_FORMAT)
        if replay.game != self.game:
            raise EngineError(f"The link holds no replay of {self.game}.")
        return replay


def _text_in(carried: Document) -> str:
    if not isinstance(text := carried.data.get("text"), str):
        raise EngineError("The link holds no text.")
    # JSON can spell half of a character, which no file could hold.
    return text.encode(errors="replace").decode()


def sealed(text: str, pictures: object, kind: str) -> Document:
    """A level or a puzzle that has nothing but these pictures, and no file."""
    try:
        enclosed = {name: base64.b64decode(it) for name, it in pictures.items()}  # type: ignore[attr-defined]
    except (AttributeError, TypeError, ValueError):
        raise EngineError("The link's pictures are damaged.") from None
    return replace(parse_document(text, f"Shared {kind}"), enclosed=enclosed, sealed=True)


def find_link(text: str) -> SharedLink | None:
    """The link in a text, even after a chat or a mail program has been at it."""
    text = _UNSEEN.sub("", unquote(unquote(text[: 4 * MAX_CHARACTERS]))).strip()
    if found := _PACKED.search(re.sub(r"[\s>]", "", text)):
        game, kind, version, data = found.groups("")
        data = re.sub("[^A-Za-z0-9]", "", data)
        return SharedLink(game.lower(), "", kind.lower(), data, int(version))
    found = _NAMED.search(re.sub(r"(?<=[/-])\s*?\n[\s>]*", "", text))
    # A pasted circuit may well have the game's name in a comment.
    if not found or ("\n" in text and not found[2]):
        return None
    return SharedLink(found[1].lower(), (found[2] or "").rstrip(".:_").replace("+", " ").lower())


def _packed(game: str, kind: str, content: str) -> str:
    raw = content.encode()
    data = base64.b64encode(zlib.compress(raw, 9)).decode().translate(str.maketrans(_SPELLING))
    sizes = ((len(data), MAX_CHARACTERS, "characters"), (len(raw), MAX_UNPACKED, "bytes unpacked"))
    for size, limit, unit in sizes:
        if size > limit:
            raise EngineError(
                f"This {kind} would take {size:,} {unit}, and a link holds up to {limit:,}. "
                "Send it as a file, with any pictures: see Files in the launcher."
            )
    return f"#{game}/{kind}/v{FORMAT}/{data}"


def text_link(game: str, kind: str, text: str, pictures: dict[str, bytes] | None = None) -> str:
    encoded = {name: base64.b64encode(it).decode() for name, it in (pictures or {}).items()}
    return _packed(game, kind, json.dumps({"text": text, "pictures": encoded}))


def replay_link(replay: Replay) -> str:
    # A level that was opened by its path would tell of the player's folders.
    level = replay.level.replace("/", "\\")
    name = PureWindowsPath(level).stem if PureWindowsPath(level).root else replay.level
    return _packed(replay.game, "replay", replace(replay, level=name).to_json())
