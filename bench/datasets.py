"""Times `oriel.write_dataset` by the wall clock. See docs/reference/performance.md."""

import json
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from scenes import ALL, MOVERS, RoomCameras, add_movers, parser_for, random_poses, room

import oriel

DIRECT = {"antialiasing.samples": 1, "lighting.mode": "direct"}
CASES: dict[str, tuple[int, dict[str, Any]]] = {
    "one-sample": (2000, {"settings": DIRECT}),
    "one-sample-png": (2000, {"settings": DIRECT, "label_format": "png"}),
    "one-sample-amodal": (2000, {"settings": DIRECT, "instances": True}),
    "one-sample-polygons": (2000, {"settings": DIRECT, "mask_format": "polygons"}),
    "one-sample-cached": (1000, {"settings": {"antialiasing.samples": 1}}),
    "defaults": (1000, {}),
    "defaults-amodal": (1000, {"instances": True}),
}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--count", type=int, help="of samples, in place of each case's own")
    parser.add_argument("--folder", type=Path, help="within which to write; by default the temporary one")
    arguments = parser.parse_args()

    scene = room(arguments.data)
    things = add_movers(scene, np.random.default_rng(2))
    for number, thing in enumerate(things):
        thing.class_id = 1 + number % 3
    movers = oriel.EntityArray(things)

    def make_sample(index: int) -> oriel.Sample:
        """The things float before the camera."""
        camera = RoomCameras(1, (640, 480), seed=index)(0)
        pose = camera.pose("opencv")[0]
        middle = pose[:3, 3] + 6 * pose[:3, 2]
        movers.set_poses(random_poses(np.random.default_rng(index), middle - 2.5, middle + 2.5, (MOVERS,)))
        return oriel.Sample(scene, camera)

    with oriel.Renderer(arguments.device) as renderer:
        for name in arguments.names or CASES:
            count, options = arguments.count or CASES[name][0], CASES[name][1] | {"outputs": ALL, "device": renderer}
            with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
                oriel.write_dataset(Path(folder, "warm-up"), make_sample, min(count, 8), progress=False, **options)
                start = time.perf_counter()
                oriel.write_dataset(Path(folder, "set"), make_sample, count, progress=False, **options)
                seconds = time.perf_counter() - start
                sizes = {
                    output: sum(file.stat().st_size for file in Path(folder, "set", output).iterdir()) for output in ALL
                }
            kib = {output: size // count >> 10 for output, size in sizes.items()}
            print(json.dumps({"name": name, "pictures_a_second": round(count / seconds, 1), "kib": kib}), flush=True)


if __name__ == "__main__":
    main()
