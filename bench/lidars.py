"""Times many lidars in the apartment, by the wall clock. See docs/reference/performance.md."""

import argparse
import json
import time
from pathlib import Path
from typing import Any

import numpy as np
from scenes import slowest_passes

import oriel

OUTPUTS: tuple[Any, ...] = ("depth", "position", "ids", "intensity")
ROWS, COLUMNS = 64, 1024
STATES = 8


def measure(renderer: oriel.Renderer, data: Path, count: int, steps: int) -> dict[str, Any]:
    scene = oriel.Scene.load(data / "scenes/apartment-meshopt.glb")
    low, high = np.array(scene.bounds)
    places = np.random.default_rng(0).uniform(0.1, 0.9, (STATES, count, 1, 3)) * (high - low) + low
    places[..., 1] = 1.2
    lidar = oriel.Lidar.spinning(np.eye(4), np.linspace(22.5, -22.5, ROWS), COLUMNS)

    def run(settings: dict[str, Any]) -> tuple[float, oriel.Statistics]:
        """Returns the seconds of a step, and the statistics of the last."""
        worlds = oriel.Worlds(scene, count, lidar, outputs=OUTPUTS, settings=settings, renderer=renderer)
        for _warmth in range(2):
            start = time.perf_counter()
            for step in range(steps):
                worlds.set_cameras(pose=places[step % STATES])
                statistics = worlds.render(to="numpy" if renderer.device.is_cpu else "cuda").statistics
        return (time.perf_counter() - start) / steps, statistics

    seconds, statistics = run({})
    return {
        "beams_a_second": round(count * ROWS * COLUMNS / seconds),
        "wall_ms": round(1000 * seconds, 3),
        "memory_mib": statistics.gpu_memory_bytes >> 20,
        "passes": slowest_passes(run({"debug.time_passes": True})[1]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds scenes/apartment-meshopt.glb")
    parser.add_argument("--device")
    parser.add_argument("--lidars", type=int, default=1024)
    parser.add_argument("--steps", type=int, default=20)
    arguments = parser.parse_args()
    with oriel.Renderer(arguments.device) as renderer:
        print(json.dumps(measure(renderer, arguments.data, arguments.lidars, arguments.steps)))


if __name__ == "__main__":
    main()
