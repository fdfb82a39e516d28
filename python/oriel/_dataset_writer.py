"""Has the user's function make a dataset's samples, and writes them."""

import contextlib
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from . import _checks as checks
from . import _coco, _core
from ._camera import Camera
from ._dataset_folder import DatasetFolder
from ._dataset_pipeline import Pace, Pipeline, noting_samples
from ._dataset_sample import MadeSample, Sample
from ._dataset_settings import DatasetSettings
from ._renderer import Renderer, check_previous, shared_renderer
from ._scene import Scene
from ._survey import Survey

_MOTION_OUTPUTS = {"motion", "forward_motion", "forward_occlusion"}
_SHUTTER = ("shutter.open", "shutter.readout")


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
    pace: Pace = field(default_factory=Pace)

    def write(self, indices: Iterable[int], document: _coco.Document | None = None) -> Generator[None, None, None]:
        """Yields once for each written sample. It offers them to `document`, which then need not read them."""
        renderer = self.device if isinstance(self.device, Renderer) else shared_renderer(self.device)
        with contextlib.closing(Pipeline(self.folder, self.outputs, renderer, self.pace, document)) as pipeline:
            try:
                for index in indices:
                    with noting_samples([index]):
                        sample = self._prepare(index)
                        sample.encode_labels = self.folder.layout.prepare(sample, self.folder, renderer)
                    pipeline.add(sample)
                    yield from pipeline.written(waits=False)
                pipeline.flush()
            except Exception:
                # The samples before the one that failed need not be made again.
                with contextlib.suppress(Exception):
                    pipeline.flush()
                    for _ in pipeline.written(waits=True):
                        pass
                raise
            yield from pipeline.written(waits=True)

    def _prepare(self, index: int) -> MadeSample:
        sample = self._make(index)
        if self.reference is not None and self._settings_of(sample) != self.reference["settings"]:
            self._check_unchanged(self.reference)
            sample = self._make(index)  # The check may have rearranged a scene that is reused.
        self.reference = None

        cameras = checks.instance(sample.cameras, "cameras", Camera)
        check_previous(sample.previous, cameras, (len(cameras),))
        settings, scene = self.settings.for_scene(sample.scene), sample.scene._native
        has_motion = not _MOTION_OUTPUTS.isdisjoint(self.outputs) or any(float(settings[path]) for path in _SHUTTER)
        # Ids decide between coincident surfaces, so they must not depend on what the scene has held before.
        scene.renumber()
        # A copy does not know the state from which motion is measured.
        is_copy = not has_motion and _core.is_light_to_copy(scene)
        drawn_scene, drawn_settings = scene.copy() if is_copy else scene, self.settings.as_drawn(settings)
        labels = self.folder.labels
        return MadeSample(
            index,
            drawn_scene,
            is_copy,
            cameras,
            sample.previous if has_motion else None,
            checks.plain(sample.extra, "extra"),
            drawn_settings,
            self.settings.describe(settings),
            Survey(drawn_scene, cameras, drawn_settings, labels.keypoints) if labels.instances else None,
        )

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
