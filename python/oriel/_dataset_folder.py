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
from ._dataset_labels import LabelOptions
from ._dataset_layout import Layout

# A folder has the first format that can describe it. Format 3 adds labels as PNG files, and the latest adds polygons,
# instances, layouts and JPEG files.
NPY_FORMAT = 2
PNG_FORMAT = 3
FORMAT = 4

CONVENTIONS = {
    "world": "right-handed, metres; +Y is up, unless a sample's record says otherwise in its key up",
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

JPEG_CONVENTIONS = {"color": "sRGB over black"}

# A dataset states only those of these that it has.
OUTPUT_CONVENTIONS = {
    "albedo": "float32 linear base colours; 0 where nothing is hit",
    "roughness": "float32 from 0 to 1; 0 where nothing is hit",
    "metallic": "float32 from 0 to 1; 0 where nothing is hit",
    "position": "float32 points in the world; 0 where nothing is hit",
    "camera_normal": "float32 unit vectors with X right, Y down and Z ahead; 0 where nothing is hit",
    "intensity": "float32 luminance of the albedo, times the cosine of incidence; 0 where nothing is hit",
    "object_position": "float32 points in their instances' spaces, in metres; 0 where nothing is hit",
    "forward_motion": "float32 pixels, right and down, from the previous state to this one, on the previous picture",
    "forward_occlusion": "uint32 on the previous picture; 1 if its point is now hidden or outside the picture",
}

INSTANCE_CONVENTIONS = {
    "instances.pose": "4x4, row by row, rigid, from the instance's space to the camera's, which has Y down and Z ahead",
    "instances.scale": "applies to the entity's geometry before the pose",
    "instances.box_3d": "the minimum and maximum corners in the instance's space, in metres",
    "instances.corners": "the pixels of the corners of box_3d; Z changes fastest; null if the camera cannot show one",
    "instances.keypoints": "a position in the camera's space, a pixel, and 0 if outside, 1 if hidden or 2 if visible",
    "instances.visible_share": "the visible area over amodal_area, which counts only pixels within the picture",
}

# What a folder means by leaving out a key.
_UNSTATED = {"color_format": "png", "label_format": "npy", **Layout().describe(), **LabelOptions().describe()}


@dataclass(frozen=True)
class StagedSample:
    """The files of a sample, which are whole and synced. Each is a temporary path, and the one that it is to have."""

    files: list[tuple[str, str]]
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


def _make_folder(path: Path) -> None:
    new_folders = [folder for folder in (path, *path.parents) if not folder.exists()]
    path.mkdir(parents=True, exist_ok=True)
    for folder in new_folders:
        _sync_folder(folder.parent)


class DatasetFolder:
    """Starts a dataset, or checks that the existing one has this description. An existing folder keeps its format.

    `depth_unit` is None unless labels are PNG files.
    """

    def __init__(
        self,
        path: Path,
        description: Mapping[str, Any],
        color_format: str,
        depth_unit: float | None,
        labels: LabelOptions,
        layout: Layout,
    ) -> None:
        self._color_format = color_format
        self._depth_unit = depth_unit
        self.labels = labels
        self.layout = layout
        self.path = path.absolute()
        self._staging = self.path / ".partial"
        png = {} if depth_unit is None else {"label_format": "png", "depth_unit": depth_unit}
        given = {"color_format": color_format} | layout.describe() | labels.describe()
        options = {key: value for key, value in given.items() if value != _UNSTATED.get(key)}
        wanted = json.loads(json.dumps({**description, **png, **options}))
        file = self.path / "dataset.json"
        _make_folder(self.path)
        # Another shard writes nothing else before that file, so the folder is listed first.
        is_empty = not any(not entry.name.startswith(".") for entry in self.path.iterdir())
        if is_empty:
            defaults = _settings.nested(_settings.defaults())
            version = FORMAT if options else PNG_FORMAT if png else NPY_FORMAT
            conventions = (
                CONVENTIONS | (PNG_CONVENTIONS if png else {}) | (INSTANCE_CONVENTIONS if labels.instances else {})
            )
            conventions |= JPEG_CONVENTIONS if color_format == "jpg" else {}
            conventions |= {name: text for name, text in OUTPUT_CONVENTIONS.items() if name in wanted["outputs"]}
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
        found, wanted = _UNSTATED | found, _UNSTATED | wanted
        for key in wanted:
            if found.get(key) != wanted[key]:
                raise _core.Error(
                    f"{file} was begun with {key} {found.get(key)}, not {wanted[key]}; use another folder, or empty it"
                )
        self.format: int = found["format"]
        self.defaults: dict[str, Any] = found.get("defaults", {})
        self._shared_folders = {"samples", *description["outputs"]} - set(layout.own_outputs)
        for name in self._shared_folders:
            (self.path / name).mkdir(exist_ok=True)
        _sync_folder(self.path)

    def recorded_indices(self) -> set[int]:
        """The indices of the samples that have a record, even if some of their pictures are missing."""
        return {int(file.stem) for file in (self.path / "samples").glob("*.json") if file.stem.isdigit()}

    def finished_record(self, index: int) -> dict[str, Any] | None:
        """Returns a sample's record, or None if it cannot be read or one of its files is missing or empty."""
        try:
            record: dict[str, Any] = json.loads((self.path / _record_name(index)).read_bytes())
            return record if all(file.stat().st_size for file in self._files(record)) else None
        except (FileNotFoundError, ValueError):
            return None

    def picture_name(self, output: str, index: int, view: int) -> str:
        """Returns a picture's path within the dataset."""
        is_png = self._depth_unit is not None and output in PNG_CONVENTIONS
        suffix = self._color_format if output == "color" else "png" if is_png else "npy"
        return f"{self.layout.picture_stem(output, index, view)}.{suffix}"

    def stage(
        self,
        record: str,
        pictures: Mapping[str, tuple[str, NDArray[Any]]],
        others: Mapping[str, bytes],
        images: list[_coco.Image],
    ) -> StagedSample:
        """Writes a sample's files under temporary names. `pictures` has the output and the array for each name."""
        # pathlib would hold the GIL for longer than all else that a sample needs.
        names, stem = [*pictures, *others, _record_name(images[0].sample)], f"{self._staging}/{uuid.uuid4().hex}"
        files = [f"{self.path}/{name}" for name in names]
        temporaries = [f"{stem}-{name.replace('/', '-')}" for name in names]
        self._staging.mkdir(exist_ok=True)
        for folder in {name.rpartition("/")[0] for name in names} - self._shared_folders:
            _make_folder(self.path / folder)
        try:
            for temporary, file, (output, picture) in zip(temporaries, files, pictures.values(), strict=False):
                self._save(picture, output, temporary, file)
            for temporary, content in zip(
                temporaries[len(pictures) :], [*others.values(), record.encode()], strict=True
            ):
                with open(temporary, "wb") as stream:  # noqa: PTH123
                    stream.write(content)
                    stream.flush()
                    os.fsync(stream.fileno())
        except BaseException:
            for temporary in temporaries:
                Path(temporary).unlink(missing_ok=True)
            raise
        *staged_files, staged_record = zip(temporaries, files, strict=True)
        return StagedSample(staged_files, staged_record, images)

    def publish(self, samples: Sequence[StagedSample]) -> None:
        """Gives the files their names, and once those have reached the disk, the records."""
        for files in ([one for sample in samples for one in sample.files], [sample.record for sample in samples]):
            for temporary, file in files:
                os.replace(temporary, file)  # noqa: PTH105
            for folder in {file.rpartition("/")[0] for _, file in files}:
                _sync_folder(folder)

    def write_text(self, name: str, text: str) -> None:
        """Writes a file that belongs to no single sample."""
        _make_folder((self.path / name).parent)
        with self._writing(self.path / name) as stream:
            stream.write(text)

    def begin_annotations(self) -> _coco.Document:
        return _coco.Document(self.path, is_format_1=self.format == 1)

    def finish(self, document: _coco.Document, count: int, class_names: Mapping[int, str]) -> bool:
        """Writes the files about the whole dataset, if every sample is there. Several shards may do so at once."""
        if not self.recorded_indices().issuperset(range(count)):
            return False
        file = self.path / "annotations.json"
        for index in range(document.sample_count, count):
            if (record := self.finished_record(index)) is None:
                return False
            document.offer(_coco.images_of(record))
        try:
            for name, text in self.layout.final_files(self).items():
                self.write_text(name, text)
            with self._writing(file) as stream:
                document.write(stream, class_names, self.labels.keypoints)
        except FileNotFoundError:
            if not file.exists():  # else another shard was quicker, and has cleared the staging folder
                raise
        shutil.rmtree(self._staging, ignore_errors=True)
        return True

    def _save(self, picture: NDArray[Any], output: str, temporary: str, file: str) -> None:
        """An error names the file that the user will look for."""
        keeps_alpha = self.format > 1 and output not in self.layout.own_outputs
        try:
            _core.save_picture(picture, _core.Output[output], temporary, keeps_alpha, self._depth_unit or 1)
        except _core.Error as error:
            if self._depth_unit is not None and output in PNG_CONVENTIONS:
                error.args = (f"{error}. A different depth_unit or label_format needs a new folder",)
            error.args = (str(error).replace(temporary, file),)
            raise

    def _files(self, record: Mapping[str, Any]) -> Iterable[Path]:
        pictures = [name for view in record["views"] for name in view["files"].values()]
        return (self.path / name for name in pictures + record.get("files", []))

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
