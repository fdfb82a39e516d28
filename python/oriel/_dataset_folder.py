"""The files of a dataset. Each appears whole, and a sample's record appears after its pictures."""

import contextlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from . import _coco, _core, _images

FORMAT = 1

CONVENTIONS = {
    "world": "right-handed, +Y up, metres",
    "pose": "4x4, row by row, from the camera's space to the world's; the camera has X right, Y down and Z ahead",
    "intrinsics": "OpenCV's 3x3; the centre of the top left pixel is (0, 0)",
    "distortion": "OpenCV's k1, k2, p1, p2, k3",
    "color": "sRGB with straight alpha",
    "linear": "float32 premultiplied RGBA radiance",
    "depth": "float32 metres along the camera's axis; 0 where nothing is hit",
    "normal": "float32 unit vectors in the world; 0 where nothing is hit",
    "ids": "uint32 keys of the sample's objects, the same in all its views; 0 where nothing is hit",
    "classes": "uint32 class ids; 0 where nothing is hit",
    "motion": "float32 pixels, right and down, from the previous state to this one",
}


class DatasetFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._staging = self.path / ".partial"

    def prepare(self, description: Mapping[str, Any]) -> None:
        """Starts the dataset, or checks that the one which is there has this description."""
        wanted = json.loads(json.dumps({"format": FORMAT, **description, "conventions": CONVENTIONS}))
        file = self.path / "dataset.json"
        self.path.mkdir(parents=True, exist_ok=True)
        # Another shard writes nothing else before that file, so the folder is listed first.
        is_empty = not any(not entry.name.startswith(".") for entry in self.path.iterdir())
        if is_empty:
            with self._writing(file) as stream:
                json.dump(wanted, stream, indent=2)
        if not file.exists():
            raise _core.Error(f"{self.path} holds files, but no dataset.json; choose a new or empty folder")
        try:
            found = json.loads(file.read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise _core.Error(f"{file}: {error}") from None
        for key in ("format", *description):
            if found.get(key) != wanted[key]:
                raise _core.Error(
                    f"{file} was begun with {key} {found.get(key)}, not {wanted[key]}; use another folder, or empty it"
                )
        for name in ("samples", *description["outputs"]):
            (self.path / name).mkdir(exist_ok=True)

    def finished_indices(self) -> set[int]:
        return {int(file.stem) for file in (self.path / "samples").glob("*.json") if file.stem.isdigit()}

    def write_picture(self, picture: NDArray[Any], output: str, index: int, view: int) -> str:
        """Returns its path within the dataset."""
        name = f"{output}/{index:06}_{view}{'.png' if output == 'color' else '.npy'}"
        with self._staged(self.path / name) as temporary:
            _images.save(picture, output, temporary)
        return name

    def write_record(self, record: Mapping[str, Any]) -> None:
        with self._writing(self._record(record["index"])) as stream:
            json.dump(record, stream, separators=(",", ":"))

    def finish(self, count: int, class_names: Mapping[int, str]) -> bool:
        """Gathers the COCO annotations, if every sample is there. Several shards may do so at once."""
        if not self.finished_indices().issuperset(range(count)):
            return False
        file = self.path / "annotations.json"

        def records() -> Iterator[dict[str, Any]]:
            return (json.loads(self._record(index).read_bytes()) for index in range(count))

        parts = {
            "categories": _coco.categories(records(), class_names),
            "images": _coco.images(records()),
            "annotations": _coco.annotations(records()),
        }
        try:
            with self._writing(file) as stream:
                stream.write('{"info": {"description": "Rendered by Oriel"}')
                for key, entries in parts.items():
                    stream.write(f',\n"{key}": [')
                    for place, entry in enumerate(entries):
                        stream.write(f"{',' * (place > 0)}\n{json.dumps(entry, separators=(',', ':'))}")
                    stream.write("]")
                stream.write("}\n")
        except FileNotFoundError:
            if not file.exists():  # else another shard was quicker, and has cleared the staging folder
                raise
        shutil.rmtree(self._staging, ignore_errors=True)
        return True

    def _record(self, index: int) -> Path:
        return self.path / "samples" / f"{index:06}.json"

    @contextlib.contextmanager
    def _staged(self, file: Path) -> Iterator[Path]:
        self._staging.mkdir(exist_ok=True)
        temporary = self._staging / f"{uuid.uuid4().hex}{file.suffix}"
        try:
            yield temporary
            temporary.replace(file)
        finally:
            temporary.unlink(missing_ok=True)

    @contextlib.contextmanager
    def _writing(self, file: Path) -> Iterator[Any]:
        with self._staged(file) as temporary, temporary.open("w", encoding="utf-8") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
