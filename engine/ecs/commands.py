"""Commands: the only way in which a player, a bot, a replay or a program changes a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Command:
    """An action going down, or with `released` coming up again.

    `args` holds plain JSON values in course or board coordinates, never pixels, so that
    any command can be recorded.
    """

    action: str
    args: Mapping[str, Any] = field(default_factory=dict)
    released: bool = False
