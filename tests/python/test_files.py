"""Which files are read and written, and how their names are taken."""

import json
import os

import numpy as np
import pytest
from PIL import Image
from worlds import BOX, PLAIN

import oriel

FRONT = oriel.Camera.look_at((0, 0, 2), (0, 0, 0), (9, 9))


def write_model(file, image):
    """An unlit triangle that fills the middle of FRONT."""
    numbers = np.array([-2, -1, 0, 2, -1, 0, 0, 2, 0, 0, 0, 1, 0, 0, 1], np.float32)
    file.parent.mkdir(exist_ok=True)
    (file.parent / "triangle.bin").write_bytes(numbers.tobytes())
    floats = {"bufferView": 0, "componentType": 5126, "count": 3}
    material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "extensions": {"KHR_materials_unlit": {}}}
    content = {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_materials_unlit"],
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"name": "wide", "camera": 0, "translation": [0, 0, 2]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": np.pi / 2, "aspectRatio": 2, "znear": 0.1}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [material],
        "textures": [{"source": 0}],
        "images": [{"uri": image}],
        "buffers": [{"uri": "triangle.bin", "byteLength": numbers.nbytes}],
        "bufferViews": [{"buffer": 0, "byteLength": numbers.nbytes}],
        "accessors": [
            {**floats, "type": "VEC3", "min": [-2, -1, 0], "max": [2, 2, 0]},
            {**floats, "type": "VEC2", "byteOffset": 36},
        ],
    }
    file.write_text(json.dumps(content))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    write_model(tmp_path / "models/own.gltf", "green.png")
    write_model(tmp_path / "models/reaching.gltf", "../images/red.png")
    (tmp_path / "images").mkdir()
    Image.new("RGB", (2, 2), (0, 255, 0)).save(tmp_path / "models/green.png")
    Image.new("RGB", (2, 2), (255, 0, 0)).save(tmp_path / "images/red.png")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def middle(renderer, scene):
    return renderer.render(scene, FRONT, outputs="linear", settings=PLAIN).linear[4, 4, :3].round(2).tolist()


ENTRY_POINTS = {
    "load": lambda file, **options: oriel.Scene.load(file, **options),
    "from_dict": lambda file, **options: oriel.Scene.from_dict({"entities": [{"model": file}]}, **options),
    "Model": lambda file, **options: oriel.Scene().add(model=oriel.Model(file, **options)).scene,
    "add": lambda file, **options: oriel.Scene().add(model=file, **options).scene,
    "update": lambda file, **options: (one := oriel.Scene().add()).update(model=file, **options) or one.scene,
    "Scene": lambda file, **options: oriel.Scene(**options).add(model=file).scene,
    "from_dict, then add": lambda file, **options: oriel.Scene.from_dict({}, **options).add(model=file).scene,
    "copy, then add": lambda file, **options: oriel.Scene(**options).copy().add(model=file).scene,
}


@pytest.mark.parametrize("name", ENTRY_POINTS)
def test_a_model_reads_outside_its_folder_only_where_it_is_allowed(renderer, name):
    load = ENTRY_POINTS[name]
    for allow in ("images", ["models", "images"]):
        assert middle(renderer, load("models/reaching.gltf", allow=allow)) == [1, 0, 0]
    with pytest.raises(oriel.Error, match="allow="):
        load("models/reaching.gltf")


@pytest.mark.parametrize("name", ENTRY_POINTS)
def test_nothing_is_read_outside_the_folder_of_confinement(renderer, name):
    load = ENTRY_POINTS[name]
    assert middle(renderer, load("models/own.gltf", confine_to="models")) == [0, 1, 0]
    with pytest.raises(oriel.Error, match=r"own\.gltf"):
        load("models/own.gltf", confine_to="images")
    with pytest.raises(oriel.Error, match=r"red\.png"):
        load("models/reaching.gltf", confine_to="models", allow="images")
    for argument in ("confine_to", "allow"):
        with pytest.raises(ValueError, match=f"{argument} must name a folder"):
            load("models/own.gltf", **{argument: ""})


@pytest.mark.parametrize("name", ENTRY_POINTS)
def test_a_tilde_is_the_home_folder_of_what_is_read(renderer, folder, monkeypatch, name):
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.chdir("images")
    assert middle(renderer, ENTRY_POINTS[name]("~/models/reaching.gltf", allow="~/images", confine_to="~")) == [1, 0, 0]


@pytest.mark.parametrize("name", ENTRY_POINTS)
def test_a_models_warnings_reach_the_user_once(folder, name):
    write_model(folder / "models/bare.gltf", "absent.png")
    with pytest.warns(UserWarning, match=r"absent\.png") as caught:
        ENTRY_POINTS[name]("models/bare.gltf").add(model="models/own.gltf")
    assert [warning.filename for warning in caught] == [__file__]


def test_a_tilde_is_the_home_folder_of_what_is_written_and_of_all_other_paths(renderer, folder, monkeypatch):
    monkeypatch.setenv("HOME", str(folder / "images"))
    scene = oriel.Scene()
    renderer.render(scene, FRONT, outputs="linear", settings=PLAIN).save("~/sky.exr", "linear")
    scene.set_environment("~/sky.exr")
    scene.add("~", shape={}, material={"base_color": (1, 1, 1), "base_color_texture": "~/red.png", "unlit": True})
    scene.save("~/scene.json")
    loaded = oriel.Scene.load("~/scene.json")
    assert (loaded.roots[0].name, middle(renderer, loaded)) == ("~", [1, 0, 0])
    assert oriel.Settings({"grade.lut": "~/look.cube"}).grade.lut == str(folder / "images/look.cube")
    oriel.write_dataset("~/set", lambda index: oriel.Sample(scene, FRONT), 1, outputs="depth", device=renderer)
    assert (folder / "images/set/annotations.json").exists()
    assert not (folder / "~").exists()


def test_a_picture_does_not_replace_a_texture_that_was_read(renderer, folder):
    before = (folder / "models/green.png").read_bytes()
    images = renderer.render(oriel.Scene.load("models/own.gltf"), FRONT, settings=PLAIN)
    with pytest.raises(oriel.Error, match=r"green\.png"):
        images.save("models/green.png")
    assert (folder / "models/green.png").read_bytes() == before


def test_names_may_have_bytes_that_are_not_utf_8(renderer, folder):
    name = os.fsdecode(b"caf\xe9")
    for load in (oriel.Scene.load, oriel.Model, oriel.Texture.load):
        with pytest.raises(oriel.Error, match=r"caf\\xe9\.glb"):
            load(f"{name}.glb")
    with pytest.raises(oriel.Error, match=r"caf\\xe9"):
        oriel.Scene().find(name)
    with pytest.raises(oriel.Error, match=r"caf.*\.glb' is not UTF-8"):
        oriel.Scene().add(model=f"{name}.glb")

    write_model(folder / f"models/{name}.gltf", "green.png")
    scene = oriel.Scene.load(f"models/{name}.gltf")
    assert middle(renderer, scene) == [0, 1, 0]
    scene.add(name, mesh=BOX)
    assert scene.find(name).name == name
    oriel.write_dataset(name, lambda index: oriel.Sample(scene, FRONT), 1, outputs="depth", device=renderer)
    objects = json.loads((folder / name / "samples/000000.json").read_text())["objects"]
    assert name in [one["entity"] for one in objects.values()]


def test_a_models_camera_shows_its_whole_frame_in_a_narrower_picture():
    scene = oriel.Scene.load("models/own.gltf")
    # Its frame is 90 degrees high, and twice as wide as high.
    assert scene.camera("wide", (40, 40)).intrinsics[0, 0] == pytest.approx(10)
    assert scene.camera("wide", (160, 40)).intrinsics[0, 0] == pytest.approx(20)


def test_a_normal_map_that_is_loaded_with_default_arguments_is_read_as_data(renderer, folder):
    Image.new("RGB", (2, 2), (204, 128, 230)).save("tilted.png")
    scene = oriel.Scene()
    scene.add(mesh=oriel.Mesh.plane(), material=oriel.Material(normal_texture=oriel.Texture.load("tilted.png")))
    normal = renderer.render(scene, oriel.Camera.look_at((0, 2, 0), (0, 0, 0), (9, 9)), outputs="normal").normal
    np.testing.assert_allclose(normal[4, 4], (0.6, 0.8, 0), atol=0.01)


def test_a_call_confines_post_volumes_and_what_the_scene_already_holds(tmp_path):
    (tmp_path / "inside").mkdir()
    (tmp_path / "a.cube").write_text("LUT_1D_SIZE 2\n0 0 0\n1 1 1\n")
    (tmp_path / "graph.json").write_text('{"outputs": {"roughness": 0.5}}')
    scene = oriel.Scene()
    for keys in (
        {"post_volume": {"grade": {"lut": str(tmp_path / "a.cube")}}},
        {"shape": {}, "material": {"graph": str(tmp_path / "graph.json")}},
    ):
        scene.add(**keys)
        with pytest.raises(oriel.Error, match="confined"):
            scene.add(**keys, confine_to=tmp_path / "inside")
