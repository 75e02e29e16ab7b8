"""The words of an OpenQASM program, and the place of a fault among them."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn, TypeVar

from engine.circuit.errors import CircuitError, NotationError
from engine.circuit.limits import check_size

END = ""
NAME = re.compile(r"[^\W\d]\w*+")
NUMBER = re.compile(r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?")

_TOKEN = re.compile(
    r"(?:[\s\ufeff\u200b]++|//.*+|/\*(?s:.*?)\*/)*+"
    rf"""({NAME.pattern}|{NUMBER.pattern}|\$[0-9]++|["'“][^"'”\n]*+["'”]?|/\*(?s:.*+)"""
    r"|->|\*\*|&&|\|\||[=!<>]=|.|\Z)"
)
Item = TypeVar("Item")


class Tokens:
    def __init__(self, text: str) -> None:
        self._text = re.sub("\r\n?", "\n", text)
        self._last = self._ahead = self._word_at(0)
        self._depth = 0
        self.next = self._ahead[1]

    def _word_at(self, place: int) -> re.Match[str]:
        found = _TOKEN.match(self._text, place)
        assert found
        return found

    @property
    def after(self) -> str:
        """The word after the next."""
        return self._word_at(self._ahead.end())[1]

    def take(self) -> str:
        self._last, self._ahead = self._ahead, self._word_at(self._ahead.end())
        self.next = self._ahead[1]
        return self._last[1]

    def skip(self, word: str) -> bool:
        return self.next == word and bool(self.take())

    def expect(self, *words: str) -> None:
        for word in words:
            if not self.skip(word):
                # What is missing belongs after the last word, which may be lines before the next.
                self.unexpected(f"'{word}'", self._last.end())

    def name(self) -> str:
        return self.take() if NAME.fullmatch(self.next) else self.unexpected("a name")

    def whole(self) -> int:
        if not (self.next.isascii() and self.next.isdecimal() and len(self.next) < 309):
            self.unexpected("a whole number")
        return int(self.take())

    def listed(self, read: Callable[[], Item], end: str) -> list[Item]:
        """Items between commas, up to and including the word that ends them."""
        items = []
        while not self.skip(end):
            items.append(read())
            if self.next != end and not self.skip(","):
                self.unexpected(f"',' or '{end}'", self._last.end())
        return items

    def until_closed(self) -> Iterator[None]:
        """A turn for each statement up to the closing brace."""
        while not self.skip("}"):
            if self.next == END:
                self.expect("}")
            if not self.skip(";"):
                yield

    def skip_duration(self) -> None:
        if self.skip("["):
            while self.next not in ("]", ";", END):
                self.take()
            self.expect("]")

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        check_size(nesting=self._depth)
        yield
        self._depth -= 1

    @property
    def place(self) -> int:
        """Where the next word starts."""
        return self._ahead.start(1)

    def unexpected(self, wanted: str, place: int | None = None) -> NoReturn:
        found = "the end" if self.next == END else repr(self.next[:20])
        found = "a comment that is never closed" if self.next.startswith("/*") else found
        cause = f"expected {wanted}, but found {found}."
        raise self.fault(cause, self.place if place is None else place)

    def fault(self, cause: str | CircuitError, place: int | None = None) -> NotationError:
        """At a place, or else at the last word taken. An error that has a place keeps it."""
        if isinstance(cause, NotationError):
            return cause
        before = self._text[: self._last.start(1) if place is None else place]
        return NotationError(before.count("\n") + 1, len(before) - before.rfind("\n"), str(cause))
