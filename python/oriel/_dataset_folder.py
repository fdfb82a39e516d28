"""The files of a dataset. Each appears whole, and a sample's record reaches the disk after its pictures."""

import contextlib
import errno
import json
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from . import _coco, _core, _images, _settings

FORMAT = 2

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
    "exposure": "what a view's linear radiance was multiplied by before the tone curve",
    "lod_error_pixels": "the largest error that any geometry of a view was allowed; 0 if all follows its source",
    "mesh_error_pixels": "the same for meshes alone, without terrain and scatter",
}


def _sync_folder(folder: Path) -> None:
    """Makes a folder's entries survive a power cut, if its file system and its permissions allow that."""
    try:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EACCES):
            raise


class DatasetFolder:
    """Starts a dataset, or checks that the existing one has this description. An existing folder keeps its format."""

    def __init__(self, path: Path, description: Mapping[str, Any]) -> None:
        self.path = path.absolute()
        self._staging = self.path / ".partial"
        wanted = json.loads(json.dumps(description))
        file = self.path / "dataset.json"
        new_folders = [folder for folder in (self.path, *self.path.parents) if not folder.exists()]
        self.path.mkdir(parents=True, exist_ok=True)
        for folder in new_folders:
            _sync_folder(folder.parent)
        # Another shard writes nothing else before that file, so the folder is listed first.
        is_empty = not any(not entry.name.startswith(".") for entry in self.path.iterdir())
        if is_empty:
            defaults = _settings.nested(_settings.defaults())
            with self._writing(file) as stream:
                json.dump(
                    {"format": FORMAT, **wanted, "defaults": defaults, "conventions": CONVENTIONS}, stream, indent=2
                )
        if not file.exists():
            raise _core.Error(f"{self.path} holds files, but no dataset.json; choose a new or empty folder")
        try:
            found = json.loads(file.read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise _core.Error(f"{file}: {error}") from None
        if not isinstance(found, dict) or found.get("format") not in range(1, FORMAT + 1):
            raise _core.Error(f"{file} has no format from 1 to {FORMAT}; use a later Oriel, or another folder")
        for key in description:
            if found.get(key) != wanted[key]:
                raise _core.Error(
                    f"{file} was begun with {key} {found.get(key)}, not {wanted[key]}; use another folder, or empty it"
                )
        self.format: int = found["format"]
        self.defaults: dict[str, Any] = found.get("defaults", {})
        for name in ("samples", *description["outputs"]):
            (self.path / name).mkdir(exist_ok=True)
        _sync_folder(self.path)

    def recorded_indices(self) -> set[int]:
        """The indices of the samples that have a record, even if some of their pictures are missing."""
        return {int(file.stem) for file in (self.path / "samples").glob("*.json") if file.stem.isdigit()}

    def finished_record(self, index: int) -> dict[str, Any] | None:
        """Returns a sample's record, or None if it cannot be read or one of its pictures is missing or empty."""
        try:
            record: dict[str, Any] = json.loads(self._record(index).read_bytes())
            return record if all(file.stat().st_size for file in self._pictures(record)) else None
        except (FileNotFoundError, ValueError):
            return None

    def write_picture(self, picture: NDArray[Any], output: str, index: int, view: int) -> str:
        """Writes a picture, and returns its path within the dataset.

        The library syncs the file, and `write_record` later syncs its folder.
        """
        name = f"{output}/{index:06}_{view}{'.png' if output == 'color' else '.npy'}"
        with self._staged(self.path / name) as temporary:
            _images.save(picture, output, temporary, has_alpha=self.format > 1)
        return name

    def write_record(self, record: Mapping[str, Any]) -> None:
        for folder in {file.parent for file in self._pictures(record)}:
            _sync_folder(folder)
        with self._writing(self._record(record["index"])) as stream:
            json.dump(record, stream, separators=(",", ":"))

    def finish(self, count: int, class_names: Mapping[int, str]) -> bool:
        """Writes the COCO annotations, if every sample is there. Several shards may do so at once."""
        if not self.recorded_indices().issuperset(range(count)) or not all(map(self.finished_record, range(count))):
            return False
        file = self.path / "annotations.json"

        def records() -> Iterator[dict[str, Any]]:
            return (json.loads(self._record(index).read_bytes()) for index in range(count))

        parts = {
            "categories": _coco.categories(records(), class_names, has_supercategory=self.format > 1),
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

    def _pictures(self, record: Mapping[str, Any]) -> Iterable[Path]:
        return (self.path / name for view in record["views"] for name in view["files"].values())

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
        _sync_folder(file.parent)
