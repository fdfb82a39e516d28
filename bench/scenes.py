"""The scenes, cameras and arguments that the benchmarks of Python share."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import oriel

SIZE = (128, 128)
SUN = np.array([1, 2, 1.5])
PLAIN = oriel.Settings(
    {
        "antialiasing": {"samples": 1, "mode": "none"},
        "lighting.mode": "direct",
        "lod.error_pixels": 0,
        "shadows.enabled": False,
        "gtao.enabled": False,
        "ssr.enabled": False,
    }
)
SHADED = oriel.Settings(PLAIN, shadows={"enabled": True, "method": "rays"})
CACHED = oriel.Settings(SHADED, lighting={"mode": "cached"})
ALL: tuple[Any, ...] = ("color", "depth", "ids")
MOVERS = 20


def lit(scene: oriel.Scene, data: Path) -> oriel.Scene:
    scene.set_environment(data / "env/noon_grass_512.hdr")
    scene.add("sun", light={"type": "directional", "intensity": 2}, position=SUN, look_at=(0, 0, 0))
    return scene


def room(data: Path) -> oriel.Scene:
    return lit(oriel.Scene.load(data / "scenes/room.glb"), data)


class RoomCameras:
    """Cameras all over the room, which turn a little in each step."""

    def __init__(self, count: int, size: tuple[int, int] = SIZE, seed: int = 1) -> None:
        random = np.random.default_rng(seed)
        self._eyes = random.uniform((-6, 4, -5), (6, 10, 13), (count, 3))
        # The room has no wall towards +Z, and a view of the sky alone would cost little.
        self._bearings = random.uniform(0.6 * np.pi, 1.4 * np.pi, count)
        self._size = size

    def __call__(self, step: int) -> oriel.Camera:
        turned = self._bearings + 0.3 * np.sin(step / 3)
        ahead = np.stack([np.sin(turned), np.full(len(turned), -0.25), np.cos(turned)], axis=1)
        return oriel.Camera.look_at(self._eyes + ahead, self._eyes + 2 * ahead, self._size, fov_degrees=60)


def add_movers(scene: oriel.Scene, random: np.random.Generator) -> list[oriel.Entity]:
    """Adds boxes, spheres and cylinders."""
    shapes = [oriel.Mesh.box(), oriel.Mesh.sphere(segments=32), oriel.Mesh.cylinder(segments=32)]
    return [
        scene.add("mover", mesh=shapes[number % 3], material=oriel.Material(random.uniform(0.1, 0.9, 3)))
        for number in range(MOVERS)
    ]


def random_poses(random: np.random.Generator, low: Any, high: Any, shape: tuple[int, ...]) -> NDArray[np.float64]:
    turns = random.normal(size=(*shape, 4))
    return np.concatenate(
        [random.uniform(low, high, (*shape, 3)), turns / np.linalg.norm(turns, axis=-1, keepdims=True)], -1
    )


class Environments:
    """A floor with shapes that all slide and tumble, and a camera for each world that circles them."""

    def __init__(self, data: Path, count: int) -> None:
        random = np.random.default_rng(2)
        self.scene = lit(oriel.Scene(), data)
        self.scene.add(mesh=oriel.Mesh.plane(12, 12))
        self.movers = add_movers(self.scene, random)
        self.states = random_poses(random, (-4, 0.5, -4), (4, 2, 4), (8, count, MOVERS))
        self._bearings = random.uniform(0, 2 * np.pi, count)

    def cameras(self, step: int) -> oriel.Camera:
        turned = self._bearings + step / 9
        eyes = np.stack([7 * np.sin(turned), np.full(len(turned), 5), 7 * np.cos(turned)], axis=1)
        return oriel.Camera.look_at(eyes, (0, 0, 0), SIZE, fov_degrees=60)


def parser_for(description: str | None, more_data: str = "") -> argparse.ArgumentParser:
    """Returns a parser with the arguments that every benchmark takes."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help=f"holds {more_data}scenes/room.glb and env/noon_grass_512.hdr")
    parser.add_argument("names", nargs="*", help="of the cases to run; by default all")
    parser.add_argument("--device")
    return parser


def slowest_passes(statistics: oriel.Statistics) -> dict[str, float]:
    return {
        name: round(ms, 3) for name, ms in sorted(statistics.passes.items(), key=lambda item: -item[1]) if ms >= 0.01
    }
