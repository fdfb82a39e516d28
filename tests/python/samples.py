"""A dataset's function, in a module that other processes can import."""

import functools
import os
import signal
from pathlib import Path

import numpy as np
from worlds import BOX, PLAIN, ring, yard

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
