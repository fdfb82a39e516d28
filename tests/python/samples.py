"""A dataset's function, in a module that other processes can import."""

import functools
import os
import signal
from pathlib import Path

import numpy as np
from worlds import AS_STORED, BOX, FLOOR, PLAIN, ring, yard

import oriel

COUNT = 6
OPTIONS = {"classes": {1: "crate", 2: "caisse à outils", 7: "never seen"}, "settings": PLAIN}

shared_scene = functools.cache(lambda: yard(0))


def make_sample(index):
    """It reuses its scene, whose ids then depend on which samples came before."""
    scene = shared_scene()
    for entity in scene.roots:
        if entity.name == "guest":
            entity.destroy()
    for place in np.random.default_rng(index).uniform(-2, 2, (1 + index % 3, 3)):
        scene.add("guest", mesh=BOX, position=place + np.array([0, 2, 0]), class_id=5)
    return oriel.Sample(scene, ring(2 + index)[:2], extra={"guests": 1 + index % 3})


def dying_once(marker, index):
    if index == 3 and not Path(marker).exists():
        Path(marker).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return make_sample(index)


def brighter(index):
    sample = make_sample(index)
    scene = sample.scene.copy()
    scene.settings.exposure.scale = 2
    return oriel.Sample(scene, sample.cameras)


def labelled_things(index):
    """All whose labels differ between the formats: a dense sphere, a classed parent's child, a faint quad and water."""
    scene = oriel.Scene()
    scene.add("floor", mesh=FLOOR, position=(0, -1, 0), class_id=1)
    scene.add("sphere", mesh=oriel.Mesh.sphere(0.9, 192), position=(-1, 0, -1), class_id=2)
    robot = scene.add("robot", mesh=BOX, position=(0.7, 0, -1), scale=0.6, class_id=3)
    scene.add("arm", parent=robot, mesh=BOX, position=(1.3, 0, 0))
    veil = oriel.Material((1, 1, 1, 0.3), blending="alpha")
    scene.add("veil", mesh=oriel.Mesh.plane(), material=veil, position=(-1, 0, 1), class_id=4)
    scene.add("pond", water={"size": (1.2, 1.2), "wind_speed": 0}, position=(1, 0, 1), class_id=5)
    return oriel.Sample(scene, oriel.Camera.look_at((0, 6 + index, 0), (0, 0, 0), (32, 32)))


def posed_things(index):
    """A ring with a hole, a box behind it that the picture's edge may cut, and a box that is wholly hidden."""
    scene = oriel.Scene()
    frame = scene.add("frame", position=(0.03, 0.02, 0), class_id=3)
    for x, y in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
        scene.add("bar", parent=frame, mesh=BOX, position=(x, y, 0), scale=(2.5 - 2 * abs(x), 2.5 - 2 * abs(y), 0.2))
    scene.add("crate", mesh=BOX, position=(1.2 + 2.2 * index, 0.5, -1), rotation=(0, 0.6, 0, 0.8), class_id=1)
    scene.add("die", mesh=BOX, position=(-1.1, 0, -0.5), scale=0.25, class_id=5)
    return oriel.Sample(scene, oriel.Camera.look_at([(0, 0, 6), (3, 2, -5)][: 1 + index], (0, 0, 0), (40, 32)))


POSE_OPTIONS = {"mask_format": "polygons", "keypoints": {1: {"top": (0, 0.5, 0), "base": (0, -0.5, 0)}}}


def write_posed_things(folder, device, **options):
    classes = {1: "crate", 3: 'cadre: "à trou"', 5: "die"}
    options = {"outputs": ("color", "depth"), "classes": classes, "settings": PLAIN, "label_format": "png"} | options
    return oriel.write_dataset(folder, posed_things, 2, device=device, **options)


def write_labelled_things(folder, device, **options):
    outputs = ("color", "depth", "ids", "classes")
    settings = {**AS_STORED, "environment.background": False}
    return oriel.write_dataset(folder, labelled_things, 2, outputs=outputs, settings=settings, device=device, **options)


def files_in(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
