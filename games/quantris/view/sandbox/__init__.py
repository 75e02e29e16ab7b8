"""The sandbox: any circuit, to read, step through, edit and save."""

from engine.circuit import Circuit
from engine.ui import App
from games.quantris.view.sandbox.screen import SandboxScreen
from games.quantris.view.sandbox.sheet import Sheet, is_circuit

__all__ = ["SandboxScreen", "Sheet", "open_circuit", "open_circuit_file"]


def open_circuit(app: App, circuit: Circuit, name: str = "") -> None:
    """Show a circuit in the sandbox, over whatever is open."""
    app.push(SandboxScreen(Sheet(circuit.schedule, name)))


def open_circuit_file(app: App, name: str, content: bytes) -> bool:
    """One of an app's `openers`."""
    if is_circuit(name):
        app.push(SandboxScreen(Sheet.received(name, content)))
    return is_circuit(name)
