"""Shares a dataset's samples among the workers of a Ray cluster."""

import collections
import functools
import pickle
from collections.abc import Generator, Sequence
from typing import Any, cast

from . import _core, _ray_cluster
from ._dataset_writer import SampleWriter

_RETRIES = 3
_MOST_SAMPLES_A_CALL = 256
# How long the call waits while the cluster runs none of its workers.
_PLACEMENT_SECONDS = 60.0


class _Worker:
    def __init__(self, pickled_writer: bytes) -> None:
        self._pickled_writer = pickled_writer

    def start(self) -> None:
        """Does nothing, so that the caller learns when Ray has scheduled the worker."""

    @functools.cached_property
    def _writer(self) -> SampleWriter:
        """Unpickles the writer with the first sample, so that slow imports do not count as waiting to be scheduled."""
        return cast(SampleWriter, pickle.loads(self._pickled_writer))

    def write(self, indices: Sequence[int]) -> None:
        for _ in self._writer.write(indices):
            pass


def write_on_ray(writer: SampleWriter, indices: Sequence[int], workers: int | None) -> Generator[None, None, None]:
    """Yields once for each sample that has been written."""
    with _ray_cluster.connected() as ray:
        gpu_count = 0 if writer.device == "cpu" else int(ray.cluster_resources().get("GPU", 0))
        if gpu_count == 0 and (writer.device != "cpu" or workers is None):
            raise _core.Error('no GPU of the Ray cluster is in use; to draw on CPUs, give device="cpu" and workers')
        pool = _Pool(ray, writer, uses_gpus=gpu_count > 0)
        try:
            for _ in range(min(workers or gpu_count, gpu_count or len(indices), len(indices))):
                pool.add_worker()
            yield from pool.write(indices)
        finally:
            pool.close()


class _Pool:
    """The workers. Only one that has started gets a sample, so one that Ray cannot schedule delays nothing.

    For the same reason, Ray does not restart workers: a restarted worker could wait to be scheduled while it holds a
    sample.
    """

    def __init__(self, ray: Any, writer: SampleWriter, *, uses_gpus: bool) -> None:
        self._ray = ray
        self._pickled_writer = ray.put(ray.cloudpickle.dumps(writer))
        self._needs = "a CPU and a GPU" if uses_gpus else "a CPU"
        self._kind = ray.remote(num_cpus=1, num_gpus=int(uses_gpus), max_restarts=0)(_Worker)
        self._idle: list[Any] = []
        # The worker of each call that is under way, and its samples, of which it has none while it starts.
        self._calls: dict[Any, tuple[Any, Sequence[int]]] = {}

    def add_worker(self) -> None:
        worker = self._kind.remote(self._pickled_writer)
        self._calls[worker.start.remote()] = worker, ()

    def write(self, indices: Sequence[int]) -> Generator[None, None, None]:
        # A worker draws its samples in batches, and each has many turns, so that all end at about the same time.
        length = max(1, min(len(indices) // (16 * len(self._calls)), _MOST_SAMPLES_A_CALL))
        waiting = collections.deque(indices[first : first + length] for first in range(0, len(indices), length))
        deaths: collections.Counter[int | None] = collections.Counter()
        while waiting or self._is_drawing():
            while waiting and self._idle:
                worker, following = self._idle.pop(), waiting.popleft()
                self._calls[worker.write.remote(following)] = worker, following
            call = self._wait()
            worker, samples = self._calls[call]
            index = samples[0] if len(samples) == 1 else None
            try:
                self._ray.get(call)
            except self._ray.exceptions.RayTaskError:
                raise
            except (self._ray.exceptions.RayActorError, self._ray.exceptions.OutOfMemoryError) as error:
                deaths[index] += len(samples) <= 1
                if deaths[index] > _RETRIES:
                    attempt = "to start" if index is None else f"sample {index}"
                    raise _core.Error(f"a worker died each time that it tried {attempt}") from error
                waiting.extendleft([one] for one in reversed(samples))
                self._ray.kill(self._calls.pop(call)[0])
                self.add_worker()
                continue
            del self._calls[call]
            self._idle.append(worker)
            if not samples:
                del deaths[None]
            yield from [None] * len(samples)

    def close(self) -> None:
        for worker in (*self._idle, *(worker for worker, _ in self._calls.values())):
            self._ray.kill(worker)

    def _is_drawing(self) -> bool:
        return any(samples for _, samples in self._calls.values())

    def _wait(self) -> Any:
        """Waits for the next call to a worker to finish."""
        done, _ = self._ray.wait(list(self._calls), timeout=None if self._is_drawing() else _PLACEMENT_SECONDS)
        if not done:
            raise _core.Error(
                f"the Ray cluster has placed no worker in {_PLACEMENT_SECONDS:g} s. Each needs {self._needs}, and "
                f"its free resources are {self._ray.available_resources()}. Free some, and run the same call again"
            )
        return done[0]
