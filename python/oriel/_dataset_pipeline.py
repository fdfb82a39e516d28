"""Draws a dataset's samples in batches, while other threads encode and write the earlier ones."""

import collections
import contextlib
import itertools
import os
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import _assets, _coco, _core
from ._amodal import LayerBatch, layers_a_batch
from ._dataset_folder import DatasetFolder, StagedSample
from ._dataset_sample import DrawnSample, MadeSample
from ._renderer import Renderer, batch_images

_MOST_ENCODERS = 16
_MOST_BATCH_PIXELS = 5 << 20
_MOST_BATCH_SECONDS = 0.5
_MOST_UNWRITTEN_PIXELS = 24 << 20
_MOST_UNWRITTEN_BATCHES = 24


@contextlib.contextmanager
def noting_samples(indices: Sequence[int]) -> Iterator[None]:
    """Adds the samples to the notes of an error, unless it already names some."""
    try:
        yield
    except Exception as error:
        notes = vars(error).setdefault("__notes__", [])  # Python 3.10 has no add_note
        if not any(note.startswith("in sample") for note in notes):
            notes.append(f"in sample{'s' * (len(indices) > 1)} {', '.join(map(str, indices))}")
        raise


def _layer_count(samples: Iterable[MadeSample]) -> int:
    return sum(len(sample.layers) for sample in samples)


def _held_pixels(samples: Sequence[MadeSample]) -> int:
    """Weighs the memory of a batch's results. A layer has only ids, which take about a quarter of a view's room."""
    width, height = samples[0].cameras.size
    return _pixels(samples) + _layer_count(samples) * width * height // 4


def _pixels(samples: Iterable[MadeSample]) -> int:
    return sum(len(sample.cameras) * sample.cameras.size[0] * sample.cameras.size[1] for sample in samples)


class _Drawing(NamedTuple):
    samples: list[MadeSample]
    pending: _core.PendingFrame
    layers: LayerBatch | None
    start: float

    def frames(self) -> list[_core.PendingFrame]:
        return [self.pending] if self.layers is None else [self.pending, self.layers.pending]


@dataclass
class Pace:
    """Chooses how many samples a batch takes. A crash or an interruption then loses little work or time."""

    samples: int = 0
    seconds_each: float = 0

    def batch_size(self) -> int:
        return max(1, int(min(self.samples / 8, _MOST_BATCH_SECONDS / max(self.seconds_each, 1e-3), 64)))


class Pipeline:
    """At any time, one batch is being filled, one is being drawn, and some are being written, in their order."""

    def __init__(
        self, folder: DatasetFolder, outputs: list[Any], renderer: Renderer, pace: Pace, document: _coco.Document | None
    ) -> None:
        self._document = document
        self._folder = folder
        self._outputs = outputs
        self._renderer = renderer
        self._pace = pace
        self._lock = threading.RLock()  # any thread may update an asset
        self._waiting: list[MadeSample] = []
        self._drawing: _Drawing | None = None
        self._writing: collections.deque[tuple[Future[None], int, int]] = collections.deque()  # samples, pixels
        self._encoders = ThreadPoolExecutor(min(len(os.sched_getaffinity(0)), _MOST_ENCODERS), "oriel encode")
        self._publisher = ThreadPoolExecutor(1, "oriel publish")
        # The copies of a scene share its assets.
        _assets.before_update.append(self._submit)

    def close(self) -> None:
        """Drops the batches that are being filled and drawn, and waits for the files of the earlier ones."""
        _assets.before_update.remove(self._submit)
        if self._drawing is not None:
            for frame in self._drawing.frames():
                frame.cancel()
        self._encoders.shutdown()
        self._publisher.shutdown()

    def add(self, sample: MadeSample) -> None:
        with self._lock:
            last = self._waiting[-1] if self._waiting else sample
            is_alike = last.settings is sample.settings and last.cameras.size == sample.cameras.size
            has_room = _layer_count([*self._waiting, sample]) <= layers_a_batch(sample.cameras.size)
            if not (is_alike and has_room and sample.is_copy):
                self._submit()
            self._waiting.append(sample)
            if not sample.is_copy:
                self.flush()
            elif len(self._waiting) >= self._pace.batch_size() or _pixels(self._waiting) >= _MOST_BATCH_PIXELS:
                self._submit()

    def flush(self) -> None:
        """Draws all that has been added."""
        with self._lock:
            self._submit()
            self._write(self._wait())

    def written(self, *, waits: bool) -> Iterator[None]:
        """Yields once for each sample that has reached the disk. It waits in any case while too many have not."""
        while self._writing and (waits or self._writing[0][0].done() or self._is_behind()):
            published, count, _ = self._writing.popleft()
            published.result()
            yield from [None] * count

    def _is_behind(self) -> bool:
        pixels = [pixels for *_, pixels in list(self._writing)]
        return len(pixels) > _MOST_UNWRITTEN_BATCHES or sum(pixels[1:]) > _MOST_UNWRITTEN_PIXELS

    def _submit(self) -> None:
        with self._lock:
            samples, self._waiting = self._waiting, []
            if not samples:
                return
            pending, layers = self._queue(samples)  # first, so that the device goes straight on to it
            try:
                earlier = self._wait()
            finally:
                self._drawing = _Drawing(samples, pending, layers, time.perf_counter())
            self._write(earlier)

    def _queue(self, samples: list[MadeSample]) -> tuple[_core.PendingFrame, LayerBatch | None]:
        first, layers = samples[0], [layer for sample in samples for layer in sample.layers]
        outputs = [*self._outputs, "ids", *["depth"] * bool(self._folder.labels.keypoints)]
        with noting_samples([sample.index for sample in samples]):
            pending = self._renderer._open_engine().submit_batch(
                [sample.scene for sample in samples for _ in range(len(sample.cameras))],
                _core.join_cameras([sample.cameras._native for sample in samples]),
                None if first.previous is None else first.previous._native,
                first.settings._assignments(),
                _core.batch_options([_core.Output[name] for name in outputs], False, 0, True),
                False,
            )
            return pending, LayerBatch(self._renderer, layers, first.settings) if layers else None

    def _wait(self) -> _Drawing | None:
        """Returns the batch that was being drawn, once it is."""
        drawn, self._drawing = self._drawing, None
        if drawn is not None:
            with noting_samples([sample.index for sample in drawn.samples]):
                for frame in drawn.frames():
                    self._renderer._open_engine().wait(frame)
            self._pace.samples += len(drawn.samples)
            self._pace.seconds_each = (time.perf_counter() - drawn.start) / len(drawn.samples)
        return drawn

    def _write(self, drawn: _Drawing | None) -> None:
        if drawn is None:
            return
        samples, pending, layers, _ = drawn
        with noting_samples([sample.index for sample in samples]):
            view_count = sum(len(sample.cameras) for sample in samples)
            images = batch_images(pending.get(), (view_count,), samples[0].cameras.size, boxes=True)
            masks = iter(() if layers is None else layers.masks())
            staged, first_view = [], 0
            for sample in samples:
                own = DrawnSample(sample, images, first_view, list(itertools.islice(masks, len(sample.layers))))
                staged.append(self._encoders.submit(self._stage, own, sample.index))
                first_view += len(sample.cameras)
        self._writing.append((self._publisher.submit(self._publish, staged), len(samples), _held_pixels(samples)))

    def _stage(self, sample: DrawnSample, index: int) -> StagedSample:
        with noting_samples([index]):
            return sample.stage(self._folder, self._outputs)

    def _publish(self, staged: list[Future[StagedSample]]) -> None:
        """Publishes the samples that could be encoded, and then raises for any other."""
        self._folder.publish([one.result() for one in staged if one.exception() is None])
        for one in staged:
            images = one.result().images
            if self._document is not None:
                self._document.offer(images)
