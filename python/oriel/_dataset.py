"""From a function that sets up each sample to a folder of pictures and labels."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm.auto import tqdm

from . import _checks as checks
from . import _coco, _core
from ._camera import Camera
from ._dataset_folder import DatasetFolder
from ._renderer import Outputs, Renderer, checked_outputs, shared_renderer
from ._scene import Scene
from ._settings import Settings, SettingsLike

_RAY_RETRIES = 3


@dataclass(frozen=True)
class Sample:
    """A scene as it is now, and one camera or several.

    `previous` is where those stood, for the "motion" output. `extra` is kept in the sample's record, as JSON.
    """

    scene: Scene
    cameras: Camera
    previous: Camera | None = None
    extra: Mapping[str, Any] = field(default_factory=dict)


def _renumbered(ids: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], list[int]]:
    """A scene's ids depend on what it has held before, so they are counted anew in the order in which they appear."""
    flat = ids.ravel()
    starts, ends = _coco.runs_of(flat)
    values, firsts, places = np.unique(np.append(0, flat[starts]), return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    numbers = np.argsort(order).astype(np.uint32)
    return np.repeat(numbers[places[1:]], ends - starts).reshape(ids.shape), values[order][1:].tolist()


def _describe_objects(scene: Scene, ids: Sequence[int]) -> dict[int, dict[str, Any]]:
    """The nodes of one copy of an entity are one instance."""
    instances: dict[object, int] = {}
    objects = {}
    for number, found in enumerate(map(scene.object, ids), 1):
        assert found is not None
        instance = instances.setdefault((found.entity, found.copy), len(instances) + 1)
        objects[number] = {
            "entity": found.entity.name,
            "node": found.node,
            "copy": found.copy,
            "node_copy": found.node_copy,
            "instance": instance,
            "class_id": found.entity.class_id,
            "entity_matrix": found.entity.world_matrix.tolist(),
            "copy_matrix": found.copy_matrix.tolist(),
        }
    return objects


def _describe_camera(camera: Camera) -> dict[str, Any]:
    lens = (
        {"orthographic_height": camera.orthographic_height}
        if camera.intrinsics is None
        else {"intrinsics": camera.intrinsics.tolist(), "distortion": camera.distortion.tolist()}
    )
    return {"size": camera.size, "pose": camera.pose("opencv").tolist(), **lens}


@dataclass
class _Writer:
    folder: DatasetFolder
    make_sample: Callable[[int], Sample]
    outputs: list[Any]
    settings: Settings
    device: str | int | Renderer | None

    def write(self, index: int) -> None:
        try:
            self._write(index)
        except Exception as error:
            error.add_note(f"in sample {index}")
            raise

    def _write(self, index: int) -> None:
        sample = checks.instance(self.make_sample(index), "what make_sample returns", Sample)
        extra = checks.plain(sample.extra, "extra")
        renderer = self.device if isinstance(self.device, Renderer) else shared_renderer(self.device)
        images = renderer.render_batch(
            checks.instance(sample.scene, "scene", Scene),
            sample.cameras,
            outputs=[*self.outputs, "ids"],
            settings=self.settings,
            previous=sample.previous,
        )
        ids, originals = _renumbered(images.ids)
        pictures = {output: ids if output == "ids" else getattr(images, output) for output in self.outputs}
        objects = _describe_objects(sample.scene, originals)
        classes = {one["instance"]: one["class_id"] for one in objects.values()}
        instance_of = np.array([0, *(one["instance"] if one["class_id"] else 0 for one in objects.values())], np.uint32)
        views = [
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
        self.folder.write_record({"index": index, "objects": objects, "views": views, "extra": extra})


def _write_here(writer: _Writer, indices: Sequence[int]) -> Iterator[None]:
    """Unlike `map`, a generator does not take a StopIteration of make_sample for its own end."""
    for index in indices:
        writer.write(index)
        yield


class _RayWorker:
    def __init__(self, writer: _Writer) -> None:
        self._writer = writer

    def write(self, index: int) -> None:
        self._writer.write(index)


def _write_on_ray(writer: _Writer, indices: Sequence[int], workers: int | None) -> Iterator[None]:
    try:
        import ray
    except ImportError as error:
        raise _core.Error("ray=True needs the package ray") from error
    if not ray.is_initialized():
        ray.init()
    gpu_count = 0 if writer.device == "cpu" else int(ray.cluster_resources().get("GPU", 0))
    if gpu_count == 0 and (writer.device != "cpu" or workers is None):
        raise _core.Error('no GPU of the Ray cluster is in use; to draw on CPUs, give device="cpu" and workers')
    kind = ray.remote(num_gpus=min(gpu_count, 1), max_restarts=-1, max_task_retries=_RAY_RETRIES)(_RayWorker)
    count = min(workers or gpu_count, gpu_count or len(indices), len(indices))
    actors = [kind.remote(writer) for _ in range(count)]
    waiting = iter(indices)
    running = {actor.write.remote(index): (actor, index) for actor, index in zip(actors, waiting, strict=False)}
    try:
        while running:
            [done], _ = ray.wait(list(running))
            actor, index = running.pop(done)
            try:
                yield ray.get(done)
            except ray.exceptions.RayActorError as error:
                raise _core.Error(f"a worker died each time that it tried sample {index}") from error
            if (following := next(waiting, None)) is not None:
                running[actor.write.remote(following)] = actor, following
    finally:
        for actor in actors:
            ray.kill(actor)


def write_dataset(
    folder: checks.FilePath,
    make_sample: Callable[[int], Sample],
    count: int,
    *,
    outputs: Outputs = ("color", "depth", "ids", "classes"),
    classes: Mapping[int, str] | None = None,
    settings: SettingsLike = None,
    device: str | int | Renderer | None = None,
    shard: tuple[int, int] = (0, 1),
    ray: bool = False,
    workers: int | None = None,
    progress: bool | None = None,
) -> bool:
    """Draws the samples that a folder still lacks, and returns whether it then has them all.

    Args:
        folder: New, empty, or one that the same call has begun.
        make_sample: Gives the `Sample` of an index from 0 to `count` - 1. It may reuse a scene, but what it
            shows must follow from the index alone: then the files are the same however the work is split or resumed.
        count: How many samples there are in all.
        outputs: As for `render`.
        classes: The names of the class ids. Entities whose class id is 0 get no COCO annotation.
        settings: They override each scene's own.
        device: As for `Renderer`, or one of those.
        shard: (i, n) draws every n-th sample from the i-th on. The last shard to end writes annotations.json.
        ray: Draws on a Ray cluster, with a worker for each GPU. All its machines must see the folder.
        workers: The most workers of that cluster to use.
        progress: Whether to show a bar; by default, only on a terminal or in a notebook.
    """
    if not callable(make_sample):
        raise TypeError(f"make_sample must be a function of an index, not {type(make_sample).__name__}")
    count = checks.integer(count, "count")
    first, step = checks.array(shard, "shard", (2,), dtype=np.uint32).tolist()
    if first >= step:
        raise ValueError(f"shard must be (i, n) with i from 0 to n - 1, not {shard}")
    if workers is not None:
        workers = checks.integer(workers, "workers", 1)
    if (workers is not None and not ray) or (ray and device not in (None, "cpu", "gpu")):
        raise ValueError('workers needs ray=True, and with that, device can only be "gpu" or "cpu"')
    if not isinstance(classes, Mapping | None):
        raise TypeError(f"classes must be a dict from ids to names, not {type(classes).__name__}")
    names = {
        checks.integer(key, "each key of classes"): checks.instance(name, f"classes[{key}]", str)
        for key, name in (classes or {}).items()
    }

    target = DatasetFolder(Path(checks.path(folder, "folder")))
    writer = _Writer(
        target, make_sample, sorted(checked_outputs(outputs)), Settings(settings), (device or "gpu") if ray else device
    )
    target.prepare(
        {
            "count": count,
            "outputs": writer.outputs,
            "classes": dict(sorted(names.items())),
            "settings": writer.settings.to_dict(),
        }
    )
    own = range(first, count, step)
    finished = target.finished_indices()
    missing = [index for index in own if index not in finished]
    written = _write_on_ray(writer, missing, workers) if ray and missing else _write_here(writer, missing)
    hidden = None if progress is None else not progress
    for _ in tqdm(written, total=len(own), initial=len(own) - len(missing), unit="sample", disable=hidden):
        pass
    return target.finish(count, names)
