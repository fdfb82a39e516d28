import io
import os
import pickle
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from worlds import BOX, LABELS, PLAIN, assert_same, needs_cpu_device, ring, unit, yard

import oriel
from oriel import _devices

ABOVE = oriel.Camera.look_at((0, 10, 0), (0, 0, 0), (33, 33))


def test_a_mesh_shows_its_texture_with_row_zero_at_the_top(renderer):
    texels = np.kron([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]], np.ones((8, 8, 1), int))
    texture = oriel.Texture(texels)
    material = oriel.Material((1, 1, 1), unlit=True, base_color_texture=texture)
    corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
    mesh = oriel.Mesh(np.insert(corners * 8 - 4, 1, 0, axis=1), [(0, 1, 2), (0, 2, 3)], uvs=corners)
    scene = oriel.Scene()
    scene.add(mesh=mesh, material=material)

    def quarters():
        return renderer.render(scene, ABOVE, outputs="linear", settings=PLAIN).linear[8::16, 8::16, :3]

    np.testing.assert_allclose(quarters(), texels[::8, ::8] / 255, atol=0.01)
    texture.update(texels[::-1])
    material.update(base_color=(0.5, 0.5, 0.5))
    np.testing.assert_allclose(quarters(), texels[::-8, ::8] / 510, atol=0.01)


def test_a_lamp_lights_a_floor_by_the_inverse_square(renderer):
    scene = oriel.Scene()
    scene.set_environment(intensity=0)
    scene.add(mesh=oriel.Mesh.plane(9, 9))
    lamp = scene.add(light={"intensity": 10, "range": 1000}, position=(0, 1, 0))

    def middle():
        return renderer.render(scene, ABOVE, outputs="linear", settings=PLAIN).linear[16, 16, 1]

    near = middle()
    lamp.update(position=(0, 2, 0), light={"intensity": 20})
    assert middle() == pytest.approx(near / 2, rel=0.02)
    assert lamp.to_dict()["light"]["range"] == 1000


def test_terrain_takes_heights_from_an_array_and_scatter_stands_on_it(renderer):
    scene = oriel.Scene()
    land = scene.add("land", terrain={"size": (16, 16), "flat_resolution": (17, 17)}, class_id=1)
    z, x = np.mgrid[-8:9, -8:9]
    land.terrain.set_heights(2 + 0.1 * x + 0.05 * z)
    assert land.terrain.height_at(3, -2) == pytest.approx(2.2, abs=1e-3)
    assert renderer.render(scene, ABOVE, outputs=LABELS).depth[16, 16] == pytest.approx(8, abs=1e-3)

    scatter = {"size": (4, 4), "density": 1, "genera": [{"shape": {"type": "box"}}], "modifiers": [{"sample": {}}]}
    stones = scene.add(scatter=scatter, class_id=2)
    x, y, z = stones.scattered((-9, -9, -9), (9, 9, 9))["position"].T
    assert len(x) > 4
    np.testing.assert_allclose(y, 2 + 0.1 * x + 0.05 * z, atol=0.01)
    assert np.unique(renderer.render(scene, ABOVE, outputs=LABELS).classes).tolist() == [1, 2]
    land.terrain.lift(0, 0, 2, 1)
    assert land.terrain.height_at(0, 0) == pytest.approx(3, abs=0.01)


def test_poses_from_one_array_equal_those_set_one_by_one():
    random = np.random.default_rng(0)
    scenes = [oriel.Scene(), oriel.Scene()]
    entities = [scenes[i % 2].add(mesh=BOX) for i in range(6)]
    poses = np.hstack([random.normal(size=(6, 3)), unit(random.normal(size=(6, 4)))])
    for entity, pose in zip(entities, poses, strict=True):
        entity.position, entity.rotation = pose[:3], pose[3:]
    matrices = np.array([entity.world_matrix for entity in entities])
    np.testing.assert_allclose(matrices[:, :3, 3], poses[:, :3])
    together = oriel.EntityArray(entities)
    for given in (poses.astype(np.float32), np.asfortranarray(matrices)):
        together.set_poses(np.tile((0, 0, 0, 0, 0, 0, 1), (6, 1)))
        together.set_poses(given)
        np.testing.assert_allclose([entity.world_matrix for entity in entities], matrices, atol=1e-5)


def test_an_array_sets_scales_too_and_the_last_row_of_an_entity_wins():
    scene = oriel.Scene()
    first, second = scene.add(scale=(2, 2, 2), rotation=(0, 1, 0, 0)), scene.add()
    together = oriel.EntityArray([second, first, second])
    rows = np.arange(1, 10).reshape(3, 3)
    together.set_poses(rows)
    np.testing.assert_array_equal([first.position, second.position, first.scale], [rows[1], rows[2], (2, 2, 2)])
    together.set_poses(rows, scales=-rows)
    np.testing.assert_array_equal([first.scale, second.scale], -rows[1:])
    np.testing.assert_array_equal(first.rotation, (0, 1, 0, 0))
    with pytest.raises(ValueError, match=r"scales\[2\] must lie within"):
        together.set_poses(0 * rows, scales=-1.2e14 * rows)
    np.testing.assert_array_equal(first.position, rows[1])


def test_an_id_names_its_entity_and_its_copy(renderer):
    scene = oriel.Scene()
    row = scene.add("row", mesh=BOX)
    places = [(-3, 0, 0), (0, 0, 0), (3, 0, 1)]
    row.set_copies(places)
    ids = renderer.render(scene, ABOVE, outputs=LABELS).ids
    found = [scene.object(ids[y, x]) for x, y in ABOVE.project(places).round().astype(int)]
    assert [(one.entity, one.copy) for one in found] == [(row, 0), (row, 1), (row, 2)]
    assert scene.object(0) is None
    assert scene.cast_ray((3, 5, 1), (0, -1, 0)).distance == pytest.approx(4.5)


def test_a_saved_scene_draws_the_same(renderer, tmp_path):
    scene = yard(3)
    scene.settings.update(PLAIN)
    scene.settings.exposure.compensation = 1
    scene.save(tmp_path / "Ma cour é.json")
    loaded = oriel.Scene.load(tmp_path / "Ma cour é.json")
    assert loaded.settings["exposure.compensation"] == 1
    outputs = ("color", "depth", "classes")
    assert_same(*(renderer.render(one, ring(1)[0], outputs=outputs) for one in (scene, loaded)), outputs)


def test_settings_come_from_the_field_tables():
    settings = oriel.Settings({"gtao.enabled": False}, shadows={"fit": "scene"})
    assert pickle.loads(pickle.dumps(settings)).to_dict() == {"gtao": {"enabled": False}, "shadows": {"fit": "scene"}}
    assert settings.shadows.enabled is True
    for line in oriel.Settings.help().splitlines():
        path = line.split()[0]
        if settings[path] is not None:
            settings[path] = settings[path]
    assert len(settings.to_dict()) > 10


def test_pictures_save_and_show_themselves_in_a_notebook(renderer, tmp_path):
    images = renderer.render_batch(yard(0), ring(4), outputs=("color", "depth"), settings=PLAIN)
    np.testing.assert_array_equal(Image.open(io.BytesIO(images.color[2]._repr_png_())).convert("RGBA"), images.color[2])
    assert Image.open(io.BytesIO(images._repr_png_())).size == (96, 80)
    assert type(images.color / 255) is np.ndarray
    images.save(tmp_path / "depth.npy", "depth", 3)
    np.testing.assert_array_equal(np.load(tmp_path / "depth.npy"), images.depth[3])


@needs_cpu_device
def test_the_cpu_is_never_used_in_silence():
    program = "import oriel; print(oriel.Renderer().device.is_cpu)"
    ended = subprocess.run(
        [sys.executable, "-c", program],
        env={**os.environ, "CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
        check=True,
    )
    assert ("drawing on the CPU" in ended.stderr) == (ended.stdout == "True\n")


def test_all_that_is_public_has_a_docstring():
    for name in oriel.__all__:
        public = getattr(oriel, name)
        members = vars(public).items() if isinstance(public, type) else []
        routines = [key for key, member in members if callable(member) or isinstance(member, property | classmethod)]
        for key in routines:
            assert key.startswith("_") or getattr(public, key).__doc__, f"{name}.{key}"
        assert public.__doc__, name


def test_one_number_of_an_environment_changes_alone(renderer, tmp_path):
    def sky(scene):
        return renderer.render(scene, ring(1)[0], outputs="linear", settings=PLAIN).linear[..., :3]

    def made_with(*file, **arguments):
        scene = oriel.Scene()
        scene.set_environment(*file, **arguments)
        return sky(scene)

    file = tmp_path / "yard.exr"
    renderer.render(yard(0), ring(1, (64, 32))[0], outputs="linear", settings=PLAIN).save(file, "linear")
    scene = oriel.Scene()
    studio = sky(scene)
    scene.set_environment(file, intensity=3)
    scene.set_environment(rotation_degrees=90)
    np.testing.assert_array_equal(sky(scene), made_with(file, intensity=3, rotation_degrees=90))
    scene.set_environment(intensity=2)
    np.testing.assert_array_equal(sky(scene), made_with(file, intensity=2, rotation_degrees=90))
    scene.set_environment(file)
    np.testing.assert_array_equal(sky(scene), made_with(file, intensity=1, rotation_degrees=0))
    scene.set_environment(None, intensity=2)
    np.testing.assert_allclose(sky(scene), 2 * studio, rtol=2e-3)
    scene.set_environment(gradient=dict.fromkeys(("zenith", "horizon", "ground"), (0.5, 0.5, 0.5)))
    scene.set_environment(intensity=4)
    np.testing.assert_allclose(sky(scene), 2, rtol=2e-3)
    scene.set_environment()
    np.testing.assert_array_equal(sky(scene), studio)


def test_a_meshs_tangents_turn_its_normal_map(renderer):
    corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
    quad = np.insert(corners * 8 - 4, 1, 0, axis=1), [(0, 1, 2), (0, 2, 3)]
    attributes = {"uvs": corners, "normals": [(0, 1, 0)] * 4}
    mesh = oriel.Mesh(*quad, tangents=[(0, 0, 1, 1)] * 4, **attributes)
    scene = oriel.Scene()
    tilted = oriel.Texture(np.full((2, 2, 3), (204, 128, 230)), srgb=False)
    scene.add(mesh=mesh, material=oriel.Material(normal_texture=tilted))
    np.testing.assert_allclose(renderer.render(scene, ABOVE, outputs="normal").normal[16, 16], (0, 0.8, 0.6), atol=0.01)
    mesh.update(*quad, tangents=[(-1, 0, 0, 1)] * 4, **attributes)
    np.testing.assert_allclose(
        renderer.render(scene, ABOVE, outputs="normal").normal[16, 16], (-0.6, 0.8, 0), atol=0.01
    )


@pytest.mark.parametrize(
    ("hidden_by", "reason"),
    [
        (["HIP_VISIBLE_DEVICES"], "hidden by HIP_VISIBLE_DEVICES"),
        ([], "oriel doctor"),
        (["", "ROCR_VISIBLE_DEVICES"], None),
    ],
)
def test_a_fallback_names_only_the_variable_that_hides_the_gpus(monkeypatch, hidden_by, reason):
    gpus = [SimpleNamespace(missing=[], is_cpu=False, hidden_by=variable) for variable in hidden_by]
    monkeypatch.setattr(_devices, "_core", SimpleNamespace(cuda_device_count=lambda: 0, list_devices=lambda: gpus))
    if reason is None:
        assert _devices.choose(None) == "gpu"
    else:
        with pytest.warns(RuntimeWarning, match=reason):
            assert _devices.choose(None) == "cpu"


def test_the_help_of_a_setting_sets_its_choices_apart():
    assert oriel.Settings.help("shadows.method").endswith("Worlds ['auto', 'maps', 'rays']")
    assert oriel.Settings.help("shadows.enabled").endswith("cast shadows")
