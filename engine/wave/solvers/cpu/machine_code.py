"""Keeping the kernels' machine code on the disk, and calling it with no need of numba."""

import ctypes
import hashlib
import importlib
import os
import platform
import threading
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar, get_args

import llvmlite
import numpy as np
import platformdirs
from llvmlite import binding

from engine.errors import EngineError, FileError
from engine.files.writing import write_atomically
from engine.wave import grid, hamiltonian

P = ParamSpec("P")
R = TypeVar("R")

ENTRY = "kernel"
X86 = platform.machine().lower() in ("x86_64", "amd64")
try:
    FEATURES: str = binding.get_host_cpu_features().flatten()
except RuntimeError:  # LLVM cannot ask every kind of processor.
    FEATURES = ""
AVX512 = "+avx512f" in FEATURES.split(",")
# On Intel's processors, LLVM uses half of each register unless it is told otherwise.
FEATURES += ",-prefer-256-bit" * AVX512

_HERE = Path(__file__).parent
_SOURCES = [*sorted(_HERE.glob("*.py")), Path(grid.__file__), Path(hamiltonian.__file__)]
_MACHINE = binding.get_process_triple(), binding.get_host_cpu_name(), FEATURES, llvmlite.__version__
_EDITION = hashlib.sha256(b"".join(map(Path.read_bytes, _SOURCES)) + repr(_MACHINE).encode())

_C_TYPES: dict[str, Any] = {
    "ptr": ctypes.c_void_p, "i8": ctypes.c_int8, "i64": ctypes.c_int64, "double": ctypes.c_double
}  # fmt: skip
# numba's codes for a function that has returned a value, and None.
_RETURNED = (0, -2)
_loading = threading.Lock()


def _places(name: str) -> list[Path]:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    usual = _HERE / "__pycache__", platformdirs.user_cache_path("quantum-games", appauthor=False)
    folders = (Path(chosen),) if chosen else usual
    return [folder / f"kernels-{_EDITION.hexdigest()[:16]}" / name for folder in folders]


def _seal(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def _stored(name: str) -> bytes | None:
    for path in _places(name):
        with suppress(OSError):
            # LLVM would end the process over a damaged file.
            if (content := path.read_bytes())[:4] == _seal(content[4:]):
                return content[4:]
    return None


def _store(name: str, content: bytes) -> None:
    """In the first folder that is writable, if any is."""
    for path in _places(name):
        with suppress(FileError):
            return write_atomically(path, _seal(content) + content)
    return None


def is_compiled(linked: bool = False) -> bool:
    """Whether all the kernels of the plain solver, or of the linked one, are on the disk."""
    return _stored("linked" if linked else "plain") is not None


def note_compiled(linked: bool) -> None:
    if not is_compiled(linked):
        _store("linked" if linked else "plain", b"")


def target_machine() -> Any:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    triple, processor = _MACHINE[:2]
    return binding.Target.from_triple(triple).create_target_machine(
        processor, FEATURES, 3, "static" if X86 else "default", "jitdefault", jit=True
    )


def _flatten(value: Any, values: list[Any], kinds: list[str], forms: list[object]) -> None:
    """Add an argument as numba passes it: tuples and arrays are spread over many parameters."""
    if isinstance(value, np.ndarray):
        if not value.flags.c_contiguous:
            raise TypeError("A kernel's arrays must be contiguous.")
        values += None, None, value.size, value.itemsize, value.ctypes.data
        values += value.shape + value.strides
        kinds += ["ptr", "ptr", "i64", "i64", "ptr"] + ["i64"] * 2 * value.ndim
        forms += value.dtype, value.ndim
    elif isinstance(value, tuple):
        for member in value:
            _flatten(member, values, kinds, forms)
    else:
        values.append(value)
        kinds.append(kind := {bool: "i8", int: "i64", float: "double"}[type(value)])
        forms.append(kind)


class Kernel(Generic[P, R]):
    """A function for Python to call, which runs without the GIL.

    It takes bools, ints, floats, contiguous arrays and tuples of these. It returns None, or the
    tuple of floats and complex numbers that its annotation gives.
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function
        self._results = get_args(function.__annotations__["return"])
        self._entries: dict[tuple[object, ...], Any] = {}

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.bound(*args, **kwargs)()

    def bound(self, *args: P.args, **kwargs: P.kwargs) -> Callable[[], R]:
        """The call made ready, for one thread to repeat at less cost."""
        values: list[Any] = []
        kinds: list[str] = []
        forms: list[object] = []
        _flatten(args, values, kinds, forms)
        if (key := tuple(forms)) not in self._entries:
            with _loading:
                self._entries[key] = self._entries.get(key) or self._load(args, kinds, key)
        entry = self._entries[key]
        result, error = (ctypes.c_double * (2 * len(self._results) + 1))(), (ctypes.c_void_p * 1)()

        # The default keeps the arrays alive, as `values` has only their addresses.
        def call(_args: object = args) -> Any:
            if entry(result, error, *values) not in _RETURNED:
                raise EngineError(f"The solver's kernel {self._function.__name__} has failed.")
            numbers = iter(result)
            found = (
                complex(next(numbers), next(numbers)) if kind is complex else next(numbers)
                for kind in self._results
            )
            return tuple(found) if self._results else None

        return call

    def _load(self, args: tuple[Any, ...], kinds: list[str], forms: object) -> Any:
        function = self._function
        module = function.__module__.rpartition(".")[2]
        name = f"{module}.{function.__name__}-{zlib.crc32(repr(forms).encode()):x}"
        if (code := _stored(name)) is None:
            compiler = importlib.import_module(f"{__package__}.compiler")
            _store(name, code := compiler.object_code(function, args, kinds))
        engine = binding.create_mcjit_compiler(binding.parse_assembly(""), target_machine())
        engine.add_object_file(binding.ObjectFileRef.from_data(code))
        engine.finalize_object()
        shape = ctypes.CFUNCTYPE(ctypes.c_int32, *(_C_TYPES[it] for it in ["ptr", "ptr", *kinds]))
        entry: Any = shape(engine.get_function_address(ENTRY))
        entry.engine = engine  # It owns the code.
        return entry
