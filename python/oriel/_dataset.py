"""Writes a folder of pictures and labels from a function that sets up each sample."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

import numpy as np
from tqdm.auto import tqdm

from . import _checks as checks
from ._dataset_folder import DatasetFolder
from ._dataset_ray import write_on_ray
from ._dataset_sample import Sample
from ._dataset_settings import DatasetSettings
from ._dataset_writer import SampleWriter
from ._renderer import Outputs, Renderer, checked_outputs
from ._settings import Settings, SettingsLike


def _first_finished(folder: DatasetFolder, indices: Iterable[int]) -> dict[str, Any] | None:
    return next(filter(None, map(folder.finished_record, indices)), None)


def write_dataset(
    folder: checks.FilePath,
    make_sample: Callable[[int], Sample],
    count: int,
    *,
    outputs: Outputs = ("color", "depth", "ids", "classes"),
    classes: Mapping[int, str] | None = None,
    settings: SettingsLike = None,
    label_format: Literal["npy", "png"] = "npy",
    depth_unit: float = 0.001,
    device: str | int | Renderer | None = None,
    shard: tuple[int, int] = (0, 1),
    ray: bool = False,
    workers: int | None = None,
    progress: bool | None = None,
) -> bool:
    """Draws the samples that a folder still lacks, and returns whether the dataset is then complete.

    Args:
        folder: A new or empty folder, or one that the same call has begun.
        make_sample: Returns the `Sample` for an index from 0 to `count` - 1. It may reuse a scene, but what it shows
            must depend on the index alone. The files are then the same however the work is split or resumed.
        count: The total number of samples.
        outputs: The pictures to write, as for `render`.
        classes: The name of each class id. An entity with no class, own or inherited, gets no COCO annotation.
        settings: Settings that override each scene's own.
        label_format: With "png", depth, ids and classes are 16-bit PNG files, which take far less room.
        depth_unit: The metres of one level of such a depth picture. A depth that does not fit raises an error.
        device: A `Renderer`, or the device to open one on.
        shard: (i, n) draws every n-th sample, starting at i. The last shard to finish writes annotations.json.
        ray: Draws on a Ray cluster, with a worker for each GPU. All its machines must see the folder. If there is no
            cluster to join, the call starts one on this machine's loopback interface, and stops it at the end.
        workers: The maximum number of Ray workers.
        progress: Whether to show a progress bar. By default, it shows only on a terminal or in a notebook.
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

    has_png_labels = checks.choice(label_format, "label_format", ("npy", "png")) == "png"
    if not has_png_labels and depth_unit != 0.001:
        raise ValueError('depth_unit needs label_format="png"')
    output_names, overrides = sorted(checked_outputs(outputs)), Settings(settings)
    target = DatasetFolder(
        Path(checks.path(folder, "folder")),
        {
            "count": count,
            "outputs": output_names,
            "classes": dict(sorted(names.items())),
            "settings": overrides.to_dict(),
        },
        checks.positive(depth_unit, "depth_unit") if has_png_labels else None,
    )
    own = range(first, count, step)
    recorded = target.recorded_indices()
    missing = [index for index in own if index not in recorded or not target.finished_record(index)]
    # A shard's function may be able to make only its own samples, so those are preferred. Format 1 has no settings.
    candidates = sorted(recorded, key=lambda index: (index not in own, -index)) if missing and target.format > 1 else []
    writer = SampleWriter(
        target,
        make_sample,
        output_names,
        DatasetSettings(target.defaults, overrides),
        (device or "gpu") if ray else device,
        _first_finished(target, candidates),
    )
    with contextlib.closing(target.begin_annotations()) as document:
        if missing:
            hidden = None if progress is None else not progress
            written = write_on_ray(writer, missing, workers) if ray else writer.write(missing, document)
            with contextlib.closing(written):
                for _ in tqdm(written, total=len(own), initial=len(own) - len(missing), unit="sample", disable=hidden):
                    pass
        return target.finish(document, count, names)
