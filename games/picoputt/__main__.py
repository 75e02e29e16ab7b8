"""`python -m games.picoputt`. This is the one place where the game chooses its platform."""

import sys

from engine.tools.importing import uncollected

with uncollected():
    from engine.platform.desktop.host import Desktop
    from games.picoputt.tools.commands import line


def main() -> int:
    return line.run(Desktop())


if __name__ == "__main__":
    sys.exit(main())
