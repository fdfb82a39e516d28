"""MuJoCo's lights and its sky as Oriel's."""

import math
from typing import Any

import mujoco
import numpy as np

from . import _cube_maps as cube_maps
from ._checks import Floats
from ._mujoco_materials import cube_of
from ._scene import Scene

_Type = mujoco.mjtLightType

# It shows a white surface as white, as a light of the strength 1 does in MuJoCo.
_WHITE_LUX = math.pi
# MuJoCo gives this to a model that has no light at all.
_AMBIENT_WITHOUT_LIGHTS = 0.3
_SKY_ROWS = 128, 1024  # at least and at most


def _colored(diffuse: Floats, intensity: float) -> dict[str, Any]:
    """Returns a light's colour, which cannot be above 1, and its intensity."""
    color = np.maximum(diffuse, 0)
    peak = max(color.max(), 1)
    return {"color": color / peak, "intensity": intensity * peak}


def headlight_keys(model: mujoco.MjModel) -> dict[str, Any] | None:
    headlight = model.vis.headlight
    if not headlight.active or not headlight.diffuse.any():
        return None
    return {"type": "directional", "casts_shadows": False, **_colored(headlight.diffuse, _WHITE_LUX)}


def light_keys(model: mujoco.MjModel, light: int, position: Floats) -> dict[str, Any]:
    """Returns the key `light` for a light that starts at a position. One with an `intensity` is physical already."""
    keys: dict[str, Any] = {"casts_shadows": bool(model.light_castshadow[light])}
    diffuse, intensity = model.light_diffuse[light], model.light_intensity[light]
    if model.light_type[light] == _Type.mjLIGHT_DIRECTIONAL:
        return keys | {"type": "directional"} | _colored(diffuse, intensity if intensity > 0 else _WHITE_LUX)
    cutoff, exponent = float(model.light_cutoff[light]), float(model.light_exponent[light])
    is_spot = model.light_type[light] == _Type.mjLIGHT_SPOT and 0 < cutoff <= 90
    keys |= _cone(cutoff, exponent) if is_spot else {"type": "point"}
    if intensity > 0:
        keys |= {"range": model.light_range[light], "radius": model.light_bulbradius[light]}
    return keys | _colored(diffuse, intensity if intensity > 0 else _matching_candela(model, light, position))


def _matching_candela(model: mujoco.MjModel, light: int, position: Floats) -> float:
    """Oriel's lamps fade with the square of the distance, so they match MuJoCo's only at the model's centre."""
    distance = max(math.dist(position, model.stat.center), model.stat.extent / 2)
    attenuation = np.polyval(model.light_attenuation[light, ::-1], distance)
    return float(_WHITE_LUX * distance**2 / (attenuation if attenuation > 0 else 1))


def _cone(cutoff_degrees: float, exponent: float) -> dict[str, Any]:
    """Fits glTF's cone, whose light falls with a square, to a power of the cosine. Both halve at the same angle."""
    faintest, half = (share ** (1 / exponent) if exponent > 0 else 0 for share in (0.01, 0.5))
    outer = max(math.cos(math.radians(cutoff_degrees)), faintest)
    inner = min(outer + max(half - outer, 0) * math.sqrt(2), 1)
    return {"type": "spot", "inner_cone": math.degrees(math.acos(inner)), "outer_cone": math.degrees(math.acos(outer))}


def set_environment(scene: Scene, model: mujoco.MjModel) -> None:
    """Surrounds the scene with the model's skybox, or else with its ambient light."""
    skyboxes = np.flatnonzero(model.tex_type == mujoco.mjtTexture.mjTEXTURE_SKYBOX)
    if len(skyboxes) == 0:
        scene.set_environment(gradient=dict.fromkeys(("zenith", "horizon", "ground"), _ambient(model)))
        return
    cube = cube_of(model, skyboxes[0])
    # A skybox has +Y up, as an environment has. MuJoCo and the scene stand them upright in the same way.
    directions = cube_maps.panorama_directions(int(np.clip(2 * cube.shape[1], *_SKY_ROWS)))
    scene.set_environment(cube_maps.texels_toward(cube, directions)[..., :3])


def _ambient(model: mujoco.MjModel) -> Floats:
    headlight = model.vis.headlight
    shares = [*model.light_ambient[model.light_active.astype(bool)], *([headlight.ambient] if headlight.active else [])]
    return np.maximum(np.sum(shares, axis=0), 0) if shares else np.full(3, _AMBIENT_WITHOUT_LIGHTS)
