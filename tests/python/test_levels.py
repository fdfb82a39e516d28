"""Nested scenes, models, tracks and splines through Python. The C++ tests cover what they draw."""

import json
from pathlib import Path

import numpy as np
import pytest
from programs import run_python
from pytest import approx
from worlds import PLAIN

import oriel

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def hut(tmp_path):
    file = tmp_path / "hüt.json"
    file.write_text(json.dumps({"entities": [{"name": "wall", "shape": {}, "children": [{"name": "lamp"}]}]}))
    return file


def test_a_change_to_a_nested_entity_is_saved_as_a_change(hut, tmp_path):
    scene = oriel.Scene()
    holder = scene.add("hut", scene=hut, position=(5, 0, 0))
    lamp = scene.find("lamp")
    assert lamp.holder == holder and holder.holder is None
    lamp.update(position=(0, 2, 0), metadata={"lit": [1, None]})
    scene.save(tmp_path / "level.json")
    (entity,) = json.loads((tmp_path / "level.json").read_text())["entities"]
    assert entity["changes"] == [
        {"entity": "wall/lamp", "set": {"position": [0, 2, 0], "metadata": {"lit": [1, None]}}}
    ]
    again = oriel.Scene.load(tmp_path / "level.json").find("lamp")
    assert again.world_matrix[:3, 3] == approx([5, 2, 0])
    assert again.metadata == {"lit": [1, None]}


def test_a_nested_scene_streams_around_the_eyes(hut, tmp_path):
    level = tmp_path / "level.json"
    level.write_text(json.dumps({"entities": [{"name": "hut", "scene": hut.name, "stream": {"distance": 10}}]}))
    assert oriel.Scene.load(level).find("hut").children
    scene = oriel.Scene.load(level, streaming=True)
    counts = []
    for eyes in [(50, 0, 0), [(50, 0, 0), (9, 0, 0)], (11, 0, 0), (13, 0, 0)]:
        assert not scene.stream(eyes, wait=True)
        counts.append(len(scene.find("hut").children))
    assert counts == [0, 1, 1, 0]


def test_a_model_is_read_and_followed():
    scene = oriel.Scene()
    actor = scene.add(model=STORED / "baked-6.oriel")
    model = actor.model
    (node,) = [node for node in model.nodes if node.triangles]
    (primitive,) = model.primitives(node.name)
    assert primitive["triangles"].shape == (2, 3)
    assert np.array([primitive["positions"].min(0), primitive["positions"].max(0)]) == approx(model.bounds, abs=1e-3)
    assert model.material(node.materials[0])["base_color"] == approx([1, 0, 0])

    flag = scene.add(parent=actor, attach_to=node.name, position=(0, 1, 0))
    scene.time = 0.5
    assert actor.node_matrix(node.name)[:3, 3] == approx([0, 0, 1])
    assert flag.world_matrix[:3, 3] == approx([0, 1, 1])

    scene.time = 0
    actor.update(animation={"clips": []})
    actor.cross_fade(next(iter(model.clips)), 1)
    scene.time = 0.5
    assert flag.world_matrix[:3, 3] == approx([0, 1, 0.5])


def test_a_node_with_a_class_is_an_object_of_that_class(renderer):
    scene = oriel.Scene.load(STORED / "baked-6.oriel")
    actor = scene.roots[0]
    (name,) = [node.name for node in actor.model.nodes if node.triangles]
    actor.update(class_id=3, nodes=[{"name": name, "class_id": 9}], override={"base_color": (0, 1, 0)})
    images = renderer.render(scene, scene.camera("front", (9, 9)), outputs=("linear", "classes", "ids"), settings=PLAIN)
    assert images.classes[4, 4] == 9
    assert scene.object(int(images.ids[4, 4])).class_node == name
    assert images.linear[4, 4] == approx([0, 1, 0, 1])


def test_a_stored_level_opens_whole_and_keeps_its_hosts_keys(tmp_path):
    """The keys of a host stay declared, so this has a process of its own."""
    program = """
        import json, shutil, sys, warnings
        from pathlib import Path
        import oriel

        warnings.simplefilter("ignore")
        folder = Path(shutil.copytree(sys.argv[1], sys.argv[2]))
        scene = oriel.Scene.load(folder / "scene.json")
        scene.time = 0.5
        print(scene.find("ground").terrain.height_at(0, 0), scene.find("cart").world_matrix[0, 3])
        print(scene.find("flag").world_matrix[2, 3], scene.find("door").position[1], scene.settings["tide.height"])
        scene.save(folder / "again.json")
        saved, stored = (json.loads((folder / name).read_text()) for name in ("again.json", "scene.json"))
        print(saved | {"$schema": ""} == stored | {"$schema": ""})
        scene.find("cart").update(loot={"coins": 3})
        print(scene.find("cart").to_dict()["loot"]["coins"])
    """
    words = " ".join(run_python(program, STORED / "scene-2-level", tmp_path / "level")).split()
    assert [float(word) for word in words[:5]] == approx([2, 1, 1, 3, 4], abs=0.01)
    assert words[5:] == ["True", "3"]
