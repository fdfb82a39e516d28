"""Scenes, and the truth about them, for several tests."""

import numpy as np
import pytest

import oriel

# The settings with which the frozen datasets were begun.
AS_STORED = {
    "antialiasing": {"samples": 1, "mode": "none"},
    "shadows.enabled": False,
    "gtao.enabled": False,
    "ssr.enabled": False,
}
PLAIN = {**AS_STORED, "lighting.mode": "direct"}
LABELS = ("depth", "normal", "ids", "classes")
BOX = oriel.Mesh.box()
FLOOR = oriel.Mesh.plane(8, 8)
needs_cpu_device = pytest.mark.skipif(
    not any(device.is_cpu for device in oriel.devices()), reason="this machine has no Vulkan driver for its CPU"
)


def yard(seed):
    """Boxes of the classes 1 to 4 over a floor, under a sun."""
    random = np.random.default_rng(seed)
    scene = oriel.Scene()
    scene.add("floor", mesh=FLOOR)
    scene.add("sun", light={"type": "directional", "intensity": 3}, position=(1, 2, 1.5), look_at=(0, 0, 0))
    for number in range(1, 5):
        scene.add(
            f"box {number}",
            mesh=BOX,
            material=oriel.Material(random.uniform(0.1, 0.9, 3)),
            class_id=number,
            position=random.uniform((-2, 0.5, -2), (2, 1, 2)),
            rotation=unit(random.normal(size=4)),
        )
    return scene


def two_cards(*, reuses_an_id):
    """Two surfaces that coincide. The second may take the id of an entity that was made before the first."""
    scene = oriel.Scene()
    earlier = scene.add(mesh=BOX) if reuses_an_id else None
    scene.add(mesh=FLOOR, material=oriel.Material((1, 0, 0)), class_id=1)
    if earlier:
        assert scene.object(1).entity == earlier
        earlier.destroy()
    scene.add(mesh=FLOOR, material=oriel.Material((0, 1, 0)), class_id=2)
    return scene


def ring(count, size=(48, 40), **lens):
    angles = np.linspace(0.3, 6, count)
    eyes = np.stack([6 * np.sin(angles), 3 + np.cos(3 * angles), 6 * np.cos(angles)], axis=1)
    return oriel.Camera.look_at(eyes, (0, 0.5, 0), size, **lens)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def distort(x, y, coefficients):
    """OpenCV's model, as its manual states it."""
    k1, k2, p1, p2, k3 = coefficients
    r2 = x * x + y * y
    radial = 1 + k1 * r2 + k2 * r2**2 + k3 * r2**3
    return x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x), y * radial + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y


def pixel_rays(matrix, size, coefficients=(0, 0, 0, 0, 0)):
    """Through each pixel's centre, in OpenCV's axes, with a Z of 1."""
    u, v = np.meshgrid(np.arange(size[0]), np.arange(size[1]))
    goal = np.array([(u - matrix[0][2]) / matrix[0][0], (v - matrix[1][2]) / matrix[1][1]])
    point = goal.copy()
    for _ in range(200):
        point += goal - distort(*point, coefficients)
    assert np.abs(goal - distort(*point, coefficients)).max() < 1e-12
    return np.stack([*point, np.ones_like(u)], axis=-1)


def is_inside(labels, reach=1):
    """Where all the neighbours have the same label."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(labels, reach, mode="edge"), (2 * reach + 1,) * 2)
    return (windows == labels[..., None, None]).all(axis=(-1, -2))


def assert_same(first, second, outputs, index=...):
    for output in outputs:
        np.testing.assert_array_equal(getattr(first, output)[index], getattr(second, output), err_msg=output)


def assert_alike(found, index, expected, outputs):
    """For transforms that were rounded in different ways. An edge may pass the centre of a pixel on its other side."""
    for output in outputs:
        ours, theirs = found[output][index].astype(float), expected[output].astype(float)
        tolerance = {"color": 2, "ids": 0, "classes": 0}.get(output, 0.01 * np.abs(theirs) + 0.01)
        assert (np.abs(ours - theirs) > tolerance).mean() < 0.004, output
