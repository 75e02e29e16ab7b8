"""Qiskit itself, which need not be installed."""

import importlib
from typing import Any

from engine.circuit.errors import CircuitError


def module(name: str) -> Any:
    try:
        return importlib.import_module(f"qiskit.{name}")
    except ImportError:
        raise CircuitError("This needs Qiskit. Install it with: pip install qiskit") from None
