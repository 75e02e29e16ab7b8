"""Whether a driver has room for a grid."""

import moderngl

from engine.wave.phase_drag import level_sizes
from engine.wave.solvers.gl.memory import GROUP, RUN


def shortfall(context: moderngl.Context, size: tuple[int, ...], linked: bool = False) -> str:
    """The first of the driver's limits that a grid of this width and height would pass."""
    across, down = ((side + 1) // 2 for side in size)
    lanes = GROUP[0] * GROUP[1]
    # With their border.
    blocks = (across + 2) * (down + 3) + RUN * lanes + 1
    vectors = max(blocks, sum(w * h for w, h in level_sizes(*size)[1:]))
    vectors = max(vectors, linked * (size[0] + 2) * (size[1] + 2))
    info = context.info
    groups = info["GL_MAX_COMPUTE_WORK_GROUP_COUNT"]
    for what, needed, most in (
        ("texels along a texture", max(size), info["GL_MAX_TEXTURE_SIZE"]),
        ("texels in a buffer", vectors, info["GL_MAX_TEXTURE_BUFFER_SIZE"]),
        ("bytes in a buffer", 16 * vectors, info["GL_MAX_SHADER_STORAGE_BLOCK_SIZE"]),
        ("workgroups", blocks // lanes, groups[0]),
        ("workgroups", (size[1] if linked else down) // GROUP[1] + 1, groups[1]),
    ):
        # A limit too large for a signed number may be read as negative.
        if 0 <= most < needed:
            return f"it needs {needed:,} {what}, and the driver allows {most:,}."
    return ""
