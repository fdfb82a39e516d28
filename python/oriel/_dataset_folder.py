"""The files of a dataset. Each appears whole, and a sample's record reaches the disk after its pictures."""

import contextlib
import errno
import json
import os
import shutil
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from . import _coco, _core, _settings

# A folder has the first format that can describe it. The latest adds labels as PNG files.
NPY_FORMAT = 2
FORMAT = 3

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


PNG_CONVENTIONS = {
    "depth": "16-bit PNG; a level is depth_unit metres along the camera's axis; 0 where nothing is hit",
    "ids": "16-bit PNG of the keys of the sample's objects, the same in all its views; 0 where nothing is hit",
    "classes": "16-bit PNG of class ids; 0 where nothing is hit",
}


@dataclass(frozen=True)
class StagedSample:
    """The files of a sample, which are whole and synced. Each is a temporary path, and the one that it is to have."""

    pictures: list[tuple[str, str]]
    record: tuple[str, str]
    images: list[_coco.Image]


def _record_name(index: int) -> str:
    return f"samples/{index:06}.json"


def _sync_folder(folder: Path | str) -> None:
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
    """Starts a dataset, or checks that the existing one has this description. An existing folder keeps its format.

    `depth_unit` is None unless labels are PNG files.
    """

    def __init__(self, path: Path, description: Mapping[str, Any], depth_unit: float | None) -> None:
        self._depth_unit = depth_unit
        self.path = path.absolute()
        self._staging = self.path / ".partial"
        labels = {} if depth_unit is None else {"label_format": "png", "depth_unit": depth_unit}
        wanted = json.loads(json.dumps({**description, **labels}))
        file = self.path / "dataset.json"
        new_folders = [folder for folder in (self.path, *self.path.parents) if not folder.exists()]
        self.path.mkdir(parents=True, exist_ok=True)
        for folder in new_folders:
            _sync_folder(folder.parent)
        # Another shard writes nothing else before that file, so the folder is listed first.
        is_empty = not any(not entry.name.startswith(".") for entry in self.path.iterdir())
        if is_empty:
            defaults = _settings.nested(_settings.defaults())
            version, conventions = (FORMAT, CONVENTIONS | PNG_CONVENTIONS) if labels else (NPY_FORMAT, CONVENTIONS)
            with self._writing(file) as stream:
                json.dump(
                    {"format": version, **wanted, "defaults": defaults, "conventions": conventions}, stream, indent=2
                )
        if not file.exists():
            raise _core.Error(f"{self.path} holds files, but no dataset.json; choose a new or empty folder")
        try:
            found = json.loads(file.read_text(encoding="utf-8-sig"))
        except ValueError as error:
            raise _core.Error(f"{file}: {error}") from None
        if not isinstance(found, dict) or found.get("format") not in range(1, FORMAT + 1):
            raise _core.Error(f"{file} has no format from 1 to {FORMAT}; use a later Oriel, or another folder")
        unstated: dict[str, Any] = {"label_format": "npy"}
        found, wanted = unstated | found, unstated | wanted
        for key in wanted:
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
            record: dict[str, Any] = json.loads((self.path / _record_name(index)).read_bytes())
            return record if all(file.stat().st_size for file in self._pictures(record)) else None
        except (FileNotFoundError, ValueError):
            return None

    def picture_name(self, output: str, index: int, view: int) -> str:
        """Returns a picture's path within the dataset."""
        is_png = output == "color" or (self._depth_unit is not None and output in PNG_CONVENTIONS)
        return f"{output}/{index:06}_{view}{'.png' if is_png else '.npy'}"

    def stage(
        self, record: str, pictures: Mapping[str, tuple[str, NDArray[Any]]], images: list[_coco.Image]
    ) -> StagedSample:
        """Writes a sample's files under temporary names. `pictures` has the output and the array for each name."""
        # pathlib would hold the GIL for longer than all else that a sample needs.
        names, stem = [*pictures, _record_name(images[0].sample)], f"{self._staging}/{uuid.uuid4().hex}"
        files = [f"{self.path}/{name}" for name in names]
        temporaries = [f"{stem}-{name.replace('/', '-')}" for name in names]
        self._staging.mkdir(exist_ok=True)
        try:
            for temporary, file, (output, picture) in zip(temporaries, files, pictures.values(), strict=False):
                self._save(picture, output, temporary, file)
            with open(temporaries[-1], "wb") as stream:  # noqa: PTH123
                stream.write(record.encode())
                stream.flush()
                os.fsync(stream.fileno())
        except BaseException:
            for temporary in temporaries:
                Path(temporary).unlink(missing_ok=True)
            raise
        *staged_pictures, staged_record = zip(temporaries, files, strict=True)
        return StagedSample(staged_pictures, staged_record, images)

    def publish(self, samples: Sequence[StagedSample]) -> None:
        """Gives the pictures their names, and once those have reached the disk, the records."""
        for files in ([one for sample in samples for one in sample.pictures], [sample.record for sample in samples]):
            for temporary, file in files:
                os.replace(temporary, file)  # noqa: PTH105
            for folder in {file.rpartition("/")[0] for _, file in files}:
                _sync_folder(folder)

    def begin_annotations(self) -> _coco.Document:
        return _coco.Document(self.path, is_format_1=self.format == 1)

    def finish(self, document: _coco.Document, count: int, class_names: Mapping[int, str]) -> bool:
        """Completes and writes the COCO annotations, if every sample is there. Several shards may do so at once."""
        if not self.recorded_indices().issuperset(range(count)):
            return False
        file = self.path / "annotations.json"
        for index in range(document.sample_count, count):
            if (record := self.finished_record(index)) is None:
                return False
            document.offer(_coco.images_of(record))
        try:
            with self._writing(file) as stream:
                document.write(stream, class_names)
        except FileNotFoundError:
            if not file.exists():  # else another shard was quicker, and has cleared the staging folder
                raise
        shutil.rmtree(self._staging, ignore_errors=True)
        return True

    def _save(self, picture: NDArray[Any], output: str, temporary: str, file: str) -> None:
        """An error names the file that the user will look for."""
        try:
            _core.save_picture(picture, _core.Output[output], temporary, self.format > 1, self._depth_unit or 1)
        except _core.Error as error:
            if self._depth_unit is not None and output in PNG_CONVENTIONS:
                error.args = (f"{error}. A different depth_unit or label_format needs a new folder",)
            error.args = (str(error).replace(temporary, file),)
            raise

    def _pictures(self, record: Mapping[str, Any]) -> Iterable[Path]:
        return (self.path / name for view in record["views"] for name in view["files"].values())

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
