"""Draws one sample of a dataset, and writes its pictures and its record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks as checks
from . import _coco, _core
from ._camera import Camera
from ._dataset_folder import DatasetFolder
from ._dataset_settings import DatasetSettings
from ._entity import Entity
from ._renderer import Renderer, shared_renderer
from ._scene import Scene

_VIEW_STATISTICS = ("exposure", "lod_error_pixels", "mesh_error_pixels")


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


def _renumbered(ids: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], list[int]]:
    """Renumbers the ids that a sample shows from 1, in the order in which they appear."""
    flat = ids.ravel()
    starts, ends = _coco.runs_of(flat)
    values, firsts, places = np.unique(np.append(0, flat[starts]), return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    numbers = np.argsort(order).astype(np.uint32)
    return np.repeat(numbers[places[1:]], ends - starts).reshape(ids.shape), values[order][1:].tolist()


def _class_owner(entity: Entity) -> Entity:
    """Finds the entity that gives an object its class.

    Unlike `SceneObject.class_owner`, this ignores the scene's own settings, which a call may override.
    """
    owner: Entity | None = entity
    while owner is not None and not owner.class_id:
        owner = owner.parent
    return entity if owner is None else owner


def _describe_objects(
    scene: Scene, ids: Sequence[int], *, inherit_classes: bool
) -> tuple[dict[int, dict[str, Any]], set[int]]:
    """Returns the objects, and the instances that are crowds.

    An instance is one copy of an entity. The descendants that inherit its class belong to its first copy.
    """
    instances: dict[object, int] = {}
    objects = {}
    crowds = set()
    for number, found in enumerate(map(scene.object, ids), 1):
        assert found is not None
        owner = _class_owner(found.entity) if inherit_classes else found.entity
        instance = instances.setdefault((owner, found.copy if owner == found.entity else 0), len(instances) + 1)
        if found.entity._native.has_scatter():
            crowds.add(instance)
        objects[number] = {
            "entity": found.entity.name,
            "node": found.node,
            "copy": found.copy,
            "node_copy": found.node_copy,
            "instance": instance,
            "class_id": owner.class_id,
            "entity_matrix": found.entity.world_matrix.tolist(),
            "copy_matrix": found.copy_matrix.tolist(),
        }
    return objects, crowds


def _describe_camera(camera: Camera) -> dict[str, Any]:
    lens = (
        {"orthographic_height": camera.orthographic_height}
        if camera.intrinsics is None
        else {"intrinsics": camera.intrinsics.tolist(), "distortion": camera.distortion.tolist()}
    )
    return {"size": camera.size, "pose": camera.pose("opencv").tolist(), **lens}


@dataclass
class SampleWriter:
    """Draws and writes samples.

    `reference` is the record of a finished sample. The first new sample's settings are compared with that record's.
    """

    folder: DatasetFolder
    make_sample: Callable[[int], Sample]
    outputs: list[Any]
    settings: DatasetSettings
    device: str | int | Renderer | None
    reference: Mapping[str, Any] | None

    def write(self, index: int) -> None:
        try:
            sample = self._make(index)
            if self.reference is not None and self._settings_of(sample) != self.reference["settings"]:
                self._check_unchanged(self.reference)
                sample = self._make(index)  # The check may have rearranged a scene that is reused.
            self.reference = None
            self._write(index, sample)
        except Exception as error:
            error.add_note(f"in sample {index}")
            raise

    def _make(self, index: int) -> Sample:
        sample = checks.instance(self.make_sample(index), "what make_sample returns", Sample)
        checks.instance(sample.scene, "scene", Scene)
        return sample

    def _settings_of(self, sample: Sample) -> dict[str, Any]:
        return self.settings.describe(self.settings.for_scene(sample.scene))

    def _check_unchanged(self, record: Mapping[str, Any]) -> None:
        """Raises unless a finished sample still gets the settings that it was drawn with."""
        changes = self.settings.differences(record["settings"], self._settings_of(self._make(record["index"])))
        if changes:
            raise _core.Error(
                f"{self.folder.path}: the scene's settings have changed since sample {record['index']} was drawn: "
                f"{'; '.join(changes)}. Change them back, or use another folder"
            )

    def _write(self, index: int, sample: Sample) -> None:
        extra = checks.plain(sample.extra, "extra")
        settings = self.settings.for_scene(sample.scene)
        renderer = self.device if isinstance(self.device, Renderer) else shared_renderer(self.device)
        # Ids decide between coincident surfaces, so they must not depend on what the scene has held before.
        sample.scene._native.renumber()
        images = renderer.render_batch(
            sample.scene, sample.cameras, outputs=[*self.outputs, "ids"], settings=settings, previous=sample.previous
        )
        ids, originals = _renumbered(images.ids)
        pictures = {output: ids if output == "ids" else getattr(images, output) for output in self.outputs}
        inherit_classes = settings["labels.inherit_classes"] not in (False, "false")
        objects, crowds = _describe_objects(sample.scene, originals, inherit_classes=inherit_classes)
        classes = {one["instance"]: one["class_id"] for one in objects.values()}
        instance_of = np.array([0, *(one["instance"] if one["class_id"] else 0 for one in objects.values())], np.uint32)
        views: list[dict[str, Any]] = [
            {
                **_describe_camera(sample.cameras[view]),
                "files": {
                    output: self.folder.write_picture(all_views[view], output, index, view)
                    for output, all_views in pictures.items()
                },
                "annotations": [
                    {"category_id": classes[instance], "instance": instance, **mask}
                    for instance, mask in _coco.masks(instance_of[ids[view]]).items()
                ],
            }
            for view in range(len(ids))
        ]
        record = {"index": index, "objects": objects, "views": views, "extra": extra}
        if self.folder.format > 1:
            record["settings"] = self.settings.describe(settings)
            for view, described in enumerate(views):
                described |= {name: float(getattr(images.statistics, name)[view]) for name in _VIEW_STATISTICS}
                for annotation in described["annotations"]:
                    annotation["iscrowd"] = int(annotation["instance"] in crowds)
        self.folder.write_record(record)
