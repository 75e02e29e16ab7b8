"""What both programs of a download run first."""

import io
import itertools
import os
import runpy
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import platformdirs

CONSOLE = "quantum-games"
WINDOWED = "Play"
_INTERPRETER_FLAGS = ("-B", "-E", "-I", "-P", "-S", "-s")


def run(arguments: list[str]) -> None:
    """As Python would for `-m` and `-c`. Anything else is for `python -m games`."""
    match list(itertools.dropwhile(_INTERPRETER_FLAGS.__contains__, arguments)):
        case ["-c", code, *rest]:
            sys.argv = ["-c", *rest]
            exec(code, {"__name__": "__main__"})
        case ["-m", module, *rest]:
            sys.argv = [module, *rest]
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case _:
            from games.__main__ import main

            sys.argv = [CONSOLE, *arguments]
            sys.exit(main())


def run_unseen(arguments: list[str]) -> None:
    """After a double click nobody sees the output, so it is opened as a file if the run fails."""
    import click

    from engine.files.folders import data_folder
    from engine.files.writing import write_dated

    try:
        with redirect_stdout(said := io.StringIO()), redirect_stderr(said):
            run(arguments)
    except SystemExit as end:
        if end.code == 1:
            text = {".txt": said.getvalue().encode(errors="backslashreplace")}
            click.launch(str(write_dated(data_folder() / "logs", "failed", text)))
        raise


def _mend_streams() -> None:
    """With no console, Windows gives none. joblib closes one, which PyInstaller flushes last."""
    for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
        if (stream := getattr(sys, name)) is None or stream.closed:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115


def main() -> None:
    # The usual `freeze_support` cannot start joblib's workers. Without this mark, joblib and
    # multiprocessing both start theirs with -m and -c, as they do from any Python.
    delattr(sys, "frozen")
    # Not inside the download, whose signature on macOS that would break.
    os.environ.setdefault("NUMBA_CACHE_DIR", platformdirs.user_cache_dir(CONSOLE, appauthor=False))
    _mend_streams()
    (run_unseen if Path(sys.executable).stem == WINDOWED else run)(sys.argv[1:])
    _mend_streams()


if __name__ == "__main__":
    main()
