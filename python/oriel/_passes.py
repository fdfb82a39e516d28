"""Compute shaders of your own that change a renderer's pictures."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from . import _checks as checks
from . import _core
from ._entity import Entity
from ._renderer import Renderer

_INPUTS = ("depth", "normal", "motion", "ids", "surface")


def _words(value: bytes, name: str) -> NDArray[np.uint32]:
    if len(checks.instance(value, name, bytes)) % 4:
        raise ValueError(f"{name} must hold whole 32-bit words, but has {len(value)} bytes")
    return np.frombuffer(value, np.uint32)


def add_pass(
    renderer: Renderer,
    name: str,
    spirv: bytes,
    *,
    point: Literal["hdr", "ldr"] = "hdr",
    reads: str | Iterable[str] = (),
    chosen: Iterable[Entity] | None = None,
    parameters: bytes = b"",
) -> None:
    """Runs a compute shader over every later picture of a renderer, with a thread for each pixel.

    Args:
        renderer: The renderer to add it to.
        name: It must be unique in the renderer.
        spirv: A shader for Vulkan 1.3 that includes oriel/pass.glsl. That file lies in this package's folder.
        point: "hdr" runs it on radiance, before the tone curve, and "ldr" on the finished picture.
        reads: What it reads beside the colour: any of "depth", "normal", "motion", "ids" and "surface".
        chosen: Entities whose ids and depths it reads, drawn with their descendants as if nothing else were there.
        parameters: What it finds at `oriel.parameters`, as `struct.pack` makes it.
    """
    names = [reads] if isinstance(reads, str) else reads
    _core.add_pass(
        checks.instance(renderer, "renderer", Renderer)._open_engine(),
        checks.instance(name, "name", str),
        _words(spirv, "spirv"),
        checks.choice(point, "point", ("hdr", "ldr")) == "ldr",
        _words(parameters, "parameters"),
        [checks.choice(each, "each of reads", _INPUTS) for each in names],
        None if chosen is None else [checks.instance(entity, "each of chosen", Entity)._native for entity in chosen],
    )


def remove_pass(renderer: Renderer, name: str) -> None:
    """Removes a pass that `add_pass` has added."""
    engine = checks.instance(renderer, "renderer", Renderer)._open_engine()
    _core.remove_pass(engine, checks.instance(name, "name", str))
