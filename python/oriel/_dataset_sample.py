"""One sample of a dataset, from what the user makes to its files."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _coco, _core
from ._amodal import Layer
from ._camera import Camera
from ._dataset_folder import DatasetFolder, StagedSample
from ._dataset_labels import LabelOptions, annotation_keys, instances_json
from ._dataset_layout import LabelEncoder, LabelledView
from ._images import Images
from ._lens import PINHOLES
from ._masks import Masks
from ._scene import Scene
from ._settings import Settings
from ._survey import Sighting, Survey, inherits_classes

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

    `previous` gives where those cameras stood before, for the outputs of motion and for the shutter. `extra` is stored
    in the sample's record, as JSON.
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
    survey: Survey | None
    encode_labels: LabelEncoder = field(init=False)

    @property
    def layers(self) -> Sequence[Layer]:
        return () if self.survey is None else self.survey.layers


def _describe_cameras(cameras: Camera) -> list[dict[str, Any]]:
    poses = cameras.pose("opencv").reshape(-1, 4, 4).tolist()
    if cameras.intrinsics is None:
        lenses: list[dict[str, Any]] = [{"orthographic_height": cameras.orthographic_height}] * len(poses)
    else:
        matrices, coefficients = cameras.intrinsics.reshape(-1, 3, 3), np.atleast_2d(cameras.distortion)
        along = "axis" if cameras.model in PINHOLES else "ray"
        named = {} if cameras.model == "pinhole" else {"model": cameras.model, "depth_along": along}
        pairs = zip(matrices.tolist(), coefficients.tolist(), strict=True)
        lenses = [{"intrinsics": matrix, "distortion": distortion, **named} for matrix, distortion in pairs]
    return [{"size": cameras.size, "pose": pose, **lens} for pose, lens in zip(poses, lenses, strict=True)]


class DrawnSample:
    """The views of a batch that belong to one sample, and the masks of its layers. Only making it reads the scene."""

    def __init__(
        self, sample: MadeSample, images: Images[NDArray[Any]], first_view: int, layers: Sequence[Masks]
    ) -> None:
        self._sample = sample
        self._images = images
        self._layers = layers
        self._views = range(first_view, first_view + len(sample.cameras))
        self._boxes = [images.boxes[view].tolist() for view in self._views]
        # The ids are numbered afresh from 1, in the order in which they appear.
        self._ids = list(dict.fromkeys(box[0] for boxes in self._boxes for box in boxes))
        described = _core.describe_objects(sample.scene, self._ids, inherits_classes(sample.settings))
        self._objects = list(map(_Object._make, described))
        self._numbers = [] if sample.survey is None else self._number_instances(sample.survey)

    def stage(self, folder: DatasetFolder, outputs: list[Any]) -> StagedSample:
        """Encodes the pictures and the record. It may run on any thread."""
        index, is_format_1 = self._sample.index, folder.format == 1
        views, images, labelled = [], [], []
        pictures: dict[str, tuple[str, NDArray[Any]]] = {}
        for place, (view, described) in enumerate(
            zip(self._views, _describe_cameras(self._sample.cameras), strict=True)
        ):
            _core.renumber_ids(self._images.ids[view], self._ids)
            files = described["files"] = {output: folder.picture_name(output, index, place) for output in outputs}
            pictures |= {name: (output, self._images[output][view]) for output, name in files.items()}
            if not is_format_1:
                described |= {name: float(getattr(self._images.statistics, name)[view]) for name in _VIEW_STATISTICS}
            labels, annotations, instances = self._label(place, folder.labels, outputs, has_crowds=not is_format_1)
            labelled.append(labels)
            images.append(_coco.Image(index, files, described["size"], annotations))
            texts = ",".join(text for _, text in annotations)
            views.append(f'{_coco.compact_json(described)[:-1]},"annotations":[{texts}]{instances}}}')
        others = self._sample.encode_labels(labelled)
        objects = ",".join(f'"{number}":{one.to_json()}' for number, one in enumerate(self._objects, 1))
        rest = {"extra": self._sample.extra} | ({} if is_format_1 else {"settings": self._sample.described_settings})
        rest |= {"up": "z"} if self._sample.scene.up()[2] else {}
        rest |= {"files": list(others)} if others else {}
        record = f'{{"index":{index},"objects":{{{objects}}},"views":[{",".join(views)}],{_coco.compact_json(rest)[1:]}'
        return folder.stage(record, pictures, {name: data for name, data in others.items() if data is not None}, images)

    def _number_instances(self, survey: Survey) -> list[int]:
        """Returns the number of each instance in the record. Those that no view shows come after all others."""
        seen = {
            survey.place_of(self._sample.scene, id): one.instance
            for id, one in zip(self._ids, self._objects, strict=True)
            if one.class_id
        }
        unused = itertools.count(max((one.instance for one in self._objects), default=0) + 1)
        return [seen.get(place) or next(unused) for place in range(len(survey.instances))]

    def _label(
        self, place: int, options: LabelOptions, outputs: list[Any], *, has_crowds: bool
    ) -> tuple[LabelledView, list[tuple[int, str]], str]:
        """Returns a view for its layout, its annotations, and its record's key "instances" if it has that."""
        masks, survey = self._masks(place), self._sample.survey
        depths = self._images.depth[self._views[place]] if "depth" in outputs or options.keypoints else None
        sightings: list[Sighting] = []
        instances = ""
        if survey is not None:
            sightings = survey.sightings(place, masks, self._numbers, self._layers, depths)
            instances = f',"instances":{instances_json(survey, place, sightings, options.mask_format)}'
        kept = [seen for seen in sightings if seen.visible_share >= options.min_visible_share]
        dropped = set(self._numbers) - {seen.number for seen in kept}
        all_classes = {one.instance: one.class_id for one in self._objects}
        classes = {instance: all_classes[instance] for instance in masks.extents if instance not in dropped}
        crowds = {one.instance for one in self._objects if one.is_crowd} & classes.keys()
        single = {instance: class_id for instance, class_id in classes.items() if instance not in crowds}

        # COCO has run lengths for a crowd, even among polygons.
        segmentations = _coco.segmentations(masks, single, options.mask_format)
        segmentations |= _coco.segmentations(masks, crowds, "rle") if crowds else {}
        more_keys = {seen.number: annotation_keys(seen) for seen in kept if seen.visible}
        annotations = []
        for instance, class_id in classes.items():
            area, box = masks.extents[instance]
            crowd = f',"iscrowd":{int(instance in crowds)}' if has_crowds else ""
            text = (
                f'{{"category_id":{class_id},"instance":{instance},"segmentation":{segmentations[instance]},'
                f'"area":{area},"bbox":[{",".join(map(str, box))}]{crowd}{more_keys.get(instance, "")}}}'
            )
            annotations.append((class_id, text))
        return LabelledView(masks, single, kept, depths), annotations, instances

    def _masks(self, place: int) -> Masks:
        numbers = {id: number for number, id in enumerate(self._ids, 1)}
        boxes = [(numbers[id], *rest) for id, *rest in self._boxes[place]]
        instance_of = [0, *(one.instance if one.class_id else 0 for one in self._objects)]
        return Masks(self._images.ids[self._views[place]], instance_of, boxes)
