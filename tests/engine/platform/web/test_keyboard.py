import pytest

from engine.platform.web.keyboard import key_names


@pytest.mark.parametrize(
    ("code", "key", "modifiers", "names"),
    [
        ("KeyZ", "Z", "shift", ["Z"]),
        ("ArrowLeft", "ArrowLeft", "", ["LEFT"]),
        ("Space", " ", "", ["SPACE"]),
        ("NumpadEnter", "Enter", "", ["ENTER"]),
        ("NumpadAdd", "+", "", ["PLUS", "NUM_ADD"]),
        ("BracketLeft", "{", "shift", ["BRACKETLEFT"]),
        ("ControlLeft", "Control", "control", ["LCTRL"]),
        ("KeyS", "s", "control", ["CTRL+S"]),
        ("KeyZ", "Z", "control shift", ["CTRL+Y"]),
        ("KeyY", "z", "control", ["CTRL+Z"]),  # German
        ("KeyQ", "a", "", ["A"]),  # French
        ("Digit1", "&", "", ["1"]),
        ("KeyZ", "я", "", ["Z"]),  # Russian
        ("", "Enter", "", ["ENTER"]),  # A phone's keyboard
    ],
)
def test_a_key_is_named_by_what_it_types_or_else_by_its_place(code, key, modifiers, names):
    assert key_names(code, key, "control" in modifiers, "shift" in modifiers) == names
