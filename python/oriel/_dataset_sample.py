"""One sample of a dataset, from what the user makes to its files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from numpy.typing import NDArray

from . import _coco, _core
from ._camera import Camera
from ._dataset_folder import DatasetFolder, StagedSample
from ._images import Images
from ._scene import Scene
from ._settings import Settings

_VIEW_STATISTICS = ("exposure", "lod_error_pixels", "mesh_error_pixels")


class _Object(NamedTuple):
    """What an id names. The matrices are JSON."""

    entity: str
    node: str
    copy: int
    node_copy: int
    instance: int
    class_id: int
    entity_matrix: str
    copy_matrix: str
    is_crowd: bool

    def to_json(self) -> str:
        return (
            f'{{"entity":{_coco.compact_json(self.entity)},"node":{_coco.compact_json(self.node)},"copy":{self.copy},'
            f'"node_copy":{self.node_copy},"instance":{self.instance},"class_id":{self.class_id},'
            f'"entity_matrix":{self.entity_matrix},"copy_matrix":{self.copy_matrix}}}'
        )


@dataclass(frozen=True)
class Sample:
    """One sample of a dataset: a scene in its current state, and one or several cameras.

    `previous` gives where those cameras stood before, for the "motion" output. `extra` is stored in the sample's
    record, as JSON.
    """

    scene: Scene
    cameras: Camera
    previous: Camera | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)


@dataclass
class MadeSample:
    """A sample that has been checked. Unless `is_copy`, it must be drawn before the user's function is called again."""

    index: int
    scene: _core.Scene
    is_copy: bool
    cameras: Camera
    previous: Camera | None
    extra: Any
    settings: Settings
    described_settings: dict[str, Any]


def _describe_cameras(cameras: Camera) -> list[dict[str, Any]]:
    poses = cameras.pose("opencv").reshape(-1, 4, 4).tolist()
    if cameras.intrinsics is None:
        lenses: list[dict[str, Any]] = [{"orthographic_height": cameras.orthographic_height}] * len(poses)
    else:
        pairs = zip(
            cameras.intrinsics.reshape(-1, 3, 3).tolist(), cameras.distortion.reshape(-1, 5).tolist(), strict=True
        )
        lenses = [{"intrinsics": matrix, "distortion": distortion} for matrix, distortion in pairs]
    return [{"size": cameras.size, "pose": pose, **lens} for pose, lens in zip(poses, lenses, strict=True)]


class DrawnSample:
    """The views of a batch that belong to one sample. Only making it reads the scene."""

    def __init__(self, sample: MadeSample, images: Images[NDArray[Any]], first_view: int) -> None:
        self._sample = sample
        self._images = images
        self._views = range(first_view, first_view + len(sample.cameras))
        self._boxes = [images.boxes[view].tolist() for view in self._views]
        # The ids are numbered afresh from 1, in the order in which they appear.
        self._ids = list(dict.fromkeys(box[0] for boxes in self._boxes for box in boxes))
        inherits_classes = sample.settings["labels.inherit_classes"] not in (False, "false")
        self._objects = list(map(_Object._make, _core.describe_objects(sample.scene, self._ids, inherits_classes)))

    def stage(self, folder: DatasetFolder, outputs: list[Any]) -> StagedSample:
        """Encodes the pictures and the record. It may run on any thread."""
        index, is_format_1 = self._sample.index, folder.format == 1
        views, images = [], []
        pictures: dict[str, tuple[str, NDArray[Any]]] = {}
        for place, (view, described) in enumerate(
            zip(self._views, _describe_cameras(self._sample.cameras), strict=True)
        ):
            _core.renumber_ids(self._images.ids[view], self._ids)
            files = described["files"] = {output: folder.picture_name(output, index, place) for output in outputs}
            pictures |= {name: (output, self._images[output][view]) for output, name in files.items()}
            if not is_format_1:
                described |= {name: float(getattr(self._images.statistics, name)[view]) for name in _VIEW_STATISTICS}
            images.append(
                _coco.Image(index, files, described["size"], self._annotations(place, has_crowds=not is_format_1))
            )
            annotations = ",".join(text for _, text in images[-1].annotations)
            views.append(f'{_coco.compact_json(described)[:-1]},"annotations":[{annotations}]}}')
        objects = ",".join(f'"{number}":{one.to_json()}' for number, one in enumerate(self._objects, 1))
        rest = {"extra": self._sample.extra} | ({} if is_format_1 else {"settings": self._sample.described_settings})
        record = f'{{"index":{index},"objects":{{{objects}}},"views":[{",".join(views)}],{_coco.compact_json(rest)[1:]}'
        return folder.stage(record, pictures, images)

    def _annotations(self, place: int, *, has_crowds: bool) -> list[tuple[int, str]]:
        numbers = {id: number for number, id in enumerate(self._ids, 1)}
        boxes = [(numbers[id], *rest) for id, *rest in self._boxes[place]]
        instance_of = [0, *(one.instance if one.class_id else 0 for one in self._objects)]
        classes = {one.instance: one.class_id for one in self._objects}
        crowds = {one.instance for one in self._objects if one.is_crowd}
        annotations = []
        for instance, mask in _coco.masks(self._images.ids[self._views[place]], instance_of, boxes).items():
            crowd = f',"iscrowd":{int(instance in crowds)}' if has_crowds else ""
            annotations.append(
                (classes[instance], f'{{"category_id":{classes[instance]},"instance":{instance},{mask}{crowd}}}')
            )
        return annotations
