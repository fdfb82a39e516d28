"""Writes a folder of pictures and labels from a function that sets up each sample."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

import numpy as np
from tqdm.auto import tqdm

from . import _checks as checks
from ._bop import BopLayout
from ._dataset_folder import DatasetFolder
from ._dataset_labels import LabelOptions
from ._dataset_layout import Layout
from ._dataset_ray import write_on_ray
from ._dataset_sample import Sample
from ._dataset_settings import DatasetSettings
from ._dataset_writer import SampleWriter
from ._instances import checked_share
from ._keypoints import KeypointsLike, checked_keypoints
from ._renderer import Outputs, Renderer, checked_outputs
from ._settings import Settings, SettingsLike
from ._yolo import YoloLayout


def _first_finished(folder: DatasetFolder, indices: Iterable[int]) -> dict[str, Any] | None:
    return next(filter(None, map(folder.finished_record, indices)), None)


def _checked_labels(
    mask_format: str, needs_instances: bool, keypoints: KeypointsLike, min_visible_share: float
) -> LabelOptions:
    checks.choice(mask_format, "mask_format", ("rle", "polygons"))
    table, share = checked_keypoints(keypoints), checked_share(min_visible_share)
    return LabelOptions(mask_format, bool(needs_instances or table or share), table, share)


def _checked_layout(
    name: str, classes: Mapping[int, str], count: int, validation_count: int | None, model_up: str, depth_unit: float
) -> Layout:
    is_yolo = checks.choice(name, "layout", ("oriel", "bop", "yolo", "yolo-seg")).startswith("yolo")
    if validation_count is not None and not is_yolo:
        raise ValueError('validation_count needs layout="yolo" or "yolo-seg"')
    if checks.choice(model_up, "model_up", ("y", "z")) != "y" and name != "bop":
        raise ValueError('model_up needs layout="bop"')
    if is_yolo:
        given = (count + 9) // 10 * (count > 1) if validation_count is None else validation_count
        return YoloLayout(name, classes, count, checks.integer(given, "validation_count", most=max(count - 1, 0)))
    return BopLayout(model_up, checks.positive(depth_unit, "depth_unit")) if name == "bop" else Layout()


def write_dataset(
    folder: checks.FilePath,
    make_sample: Callable[[int], Sample],
    count: int,
    *,
    outputs: Outputs = ("color", "depth", "ids", "classes"),
    classes: Mapping[int, str] | None = None,
    settings: SettingsLike = None,
    color_format: Literal["png", "jpg"] = "png",
    label_format: Literal["npy", "png"] | None = None,
    depth_unit: float = 0.001,
    mask_format: Literal["rle", "polygons"] = "rle",
    instances: bool = False,
    keypoints: KeypointsLike = None,
    min_visible_share: float = 0,
    layout: Literal["oriel", "bop", "yolo", "yolo-seg"] = "oriel",
    validation_count: int | None = None,
    model_up: Literal["y", "z"] = "y",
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
        color_format: With "jpg", colour pictures are JPEG files, which have no alpha and take less room.
        label_format: With "png", depth, ids and classes are 16-bit PNG files, which take far less room. The default
            is "npy", except in BOP's layout.
        depth_unit: The metres of one level of such a depth picture. A depth that does not fit raises an error.
        mask_format: Whether COCO's masks are run lengths or polygons. Both are exact, and converters prefer polygons.
        instances: Whether each view's record describes every classed instance, seen or not, as `label_instances` does.
            `keypoints`, `min_visible_share` and BOP's layout turn it on.
        keypoints: For a class id, a dict from names to points in the entity's own space, or to nodes of its model.
        min_visible_share: An instance of which less is visible gets no annotation, and no row in a layout's files.
        layout: Arranges the folder for BOP's toolkit, or for YOLO's detection or segmentation.
        validation_count: How many of the last samples YOLO's layout sets apart. The default is a tenth.
        model_up: In a scene with +Y up, the axis that points up in the entities' own spaces. BOP's models get +Z up.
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

    arrangement = _checked_layout(layout, names, count, validation_count, model_up, depth_unit)
    labels = _checked_labels(mask_format, instances or layout == "bop", keypoints, min_visible_share)
    if label_format is None:
        label_format = "png" if layout == "bop" else "npy"
    has_png_labels = checks.choice(label_format, "label_format", ("npy", "png")) == "png"
    if not has_png_labels and depth_unit != 0.001:
        raise ValueError('depth_unit needs label_format="png"')
    if not has_png_labels and layout == "bop":
        raise ValueError('layout="bop" needs label_format="png"')
    output_names, overrides = sorted(checked_outputs(outputs)), Settings(settings)
    if not set(arrangement.own_outputs).issubset(output_names):
        raise ValueError(f'layout="{layout}" needs {" and ".join(arrangement.own_outputs)} among the outputs')
    target = DatasetFolder(
        Path(checks.path(folder, "folder")),
        {
            "count": count,
            "outputs": output_names,
            "classes": dict(sorted(names.items())),
            "settings": overrides.to_dict(),
        },
        checks.choice(color_format, "color_format", ("png", "jpg")),
        checks.positive(depth_unit, "depth_unit") if has_png_labels else None,
        labels,
        arrangement,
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
