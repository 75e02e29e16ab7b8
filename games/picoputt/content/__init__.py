"""The things that a level can hold: each a dataclass, and a function that spawns it."""
