"""Draws amodal masks, which are the pixels that an instance would cover if nothing hid it.

Instances that cannot overlap in a view are drawn together, so a view needs only as many id pictures as its instances
lie deep.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from . import _core
from ._camera import Camera
from ._checks import Floats
from ._instance_search import SceneInstance
from ._masks import Masks
from ._renderer import Renderer, batch_images
from ._settings import Settings

_MOST_BATCH_PIXELS = 24 << 20
_ROWS_AT_ONCE = 256


class Layer(NamedTuple):
    """A scene of some instances that cannot overlap for a camera. `numbers` has the instance of each entity's hash."""

    scene: _core.Scene
    camera: Camera
    numbers: Mapping[int, int]


def make_layer(empty_scene: _core.Scene, camera: Camera, instances: Mapping[int, SceneInstance]) -> Layer:
    scene, numbers = empty_scene.copy(), {}
    for number, instance in instances.items():
        for part in instance.parts.values():
            entity = part.add_to(scene)
            entity.set_class_id(instance.class_id)  # a faint surface has labels only if it has a class
            numbers[entity.hash()] = number
    return Layer(scene, camera, numbers)


def separate(centers: Floats, radii: Floats, camera: Camera) -> list[list[int]]:
    """Sorts spheres, which are in the camera's space, into groups within which no ray of the camera meets two."""
    groups: list[list[int]] = []
    members: list[int] = []  # of each group, as bits
    for index, overlapped in enumerate(_overlaps(*_discs(centers, radii, camera))):
        place = next((place for place, bits in enumerate(members) if not bits & overlapped), len(groups))
        if place == len(groups):
            groups.append([])
            members.append(0)
        groups[place].append(index)
        members[place] |= 1 << index
    return groups


def _discs(centers: Floats, radii: Floats, camera: Camera) -> tuple[Floats, Floats]:
    """Returns what spheres cover of the camera's rays. That is on the sphere of directions, and so for any lens."""
    if camera.orthographic_height is not None:
        return centers[:, :2], radii
    distances = np.maximum(np.sqrt(np.square(centers).sum(axis=1)), 1e-30)
    half_angles = np.where(radii < distances, np.arcsin(np.minimum(radii / distances, 1)), np.pi)
    return centers / distances[:, None], 2 * np.sin(half_angles / 2)


def _overlaps(centers: Floats, radii: Floats) -> Iterator[int]:
    """Yields for each disc a bit for every disc that it touches."""
    for first in range(0, len(radii), _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        touches = np.square(centers[rows, None] - centers).sum(axis=2) <= np.square(radii[rows, None] + radii)
        for row in np.packbits(touches, axis=1, bitorder="little"):
            yield int.from_bytes(row.tobytes(), "little")


def layers_a_batch(size: tuple[int, int]) -> int:
    """Returns how many layers to draw at once: a power of two."""
    return 1 << max(0, (_MOST_BATCH_PIXELS // (size[0] * size[1])).bit_length() - 1)


class LayerBatch:
    """Layers of one size, at least one, whose ids are being drawn."""

    def __init__(self, renderer: Renderer, layers: Sequence[Layer], settings: Settings) -> None:
        self._layers = layers
        # The engine writes straight into an earlier result of the same size, so batches are padded to a few sizes.
        step = min(layers_a_batch(layers[0].camera.size), 1 << (len(layers) - 1).bit_length())
        padded = [*layers, *[layers[-1]] * (-len(layers) % step)]
        self._count = len(padded)
        self.pending = renderer._open_engine().submit_batch(
            [layer.scene for layer in padded],
            _core.join_cameras([layer.camera._native for layer in padded]),
            None,
            settings._assignments(),
            _core.batch_options([_core.Output["ids"]], False, 0, True),
            False,
        )

    def masks(self) -> list[Masks]:
        """Returns the masks of each layer, once they are drawn."""
        images = batch_images(self.pending.get(), (self._count,), self._layers[0].camera.size, boxes=True)
        result = []
        for layer, ids, boxes in zip(self._layers, images.ids, images.boxes, strict=False):
            rows = boxes.tolist()
            instance_of = [0] * (max((row[0] for row in rows), default=0) + 1)
            for id, *_ in rows:
                found = layer.scene.object(id)
                instance_of[id] = 0 if found is None else layer.numbers[found[0].hash()]
            result.append(Masks(ids, instance_of, rows))
        return result


def draw_layers(renderer: Renderer, layers: Sequence[Layer], settings: Settings) -> Iterator[Masks]:
    """Draws layers of one size, a batch at a time, and yields the masks of each."""
    step = layers_a_batch(layers[0].camera.size) if layers else 1
    for first in range(0, len(layers), step):
        batch = LayerBatch(renderer, layers[first : first + step], settings)
        renderer._open_engine().wait(batch.pending)
        yield from batch.masks()
