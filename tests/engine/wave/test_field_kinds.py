import pytest

from engine import ModError
from engine.wave import Absorption, Drag, Field, Solid, cosine_well


@pytest.mark.parametrize("kind", [Field, Drag, Absorption, Solid])
@pytest.mark.parametrize("profile", [cosine_well, lambda x, y: x, 3])
def test_a_field_says_that_it_needs_a_profile(kind, profile):
    with pytest.raises(ModError, match=f"A {kind.__name__} needs a Profile"):
        kind(profile, 0.1)
