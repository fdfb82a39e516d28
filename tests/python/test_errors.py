import numpy as np
import pytest
from worlds import BOX, LABELS, needs_cpu_device, ring, yard

import oriel

MATRIX = [[50, 0, 15.5], [0, 50, 15.5], [0, 0, 1]]


def camera(**changes):
    return oriel.Camera(
        **{"pose": np.eye(4), "intrinsics": MATRIX, "size": (32, 32), "convention": "opencv", **changes}
    )


def poses_with(index, value):
    poses = np.tile(np.eye(4), (3, 1, 1))
    poses[index] = value
    return poses


@pytest.mark.parametrize(
    ("changes", "kind", "message"),
    [
        ({"pose": np.eye(3)}, ValueError, r"pose must have the shape \(4, 4\) or \(N, 4, 4\), not \(3, 3\)"),
        ({"pose": "front"}, TypeError, "pose must hold numbers, not str"),
        ({"pose": poses_with((2, 1, 3), np.nan)}, ValueError, r"pose\[2, 1, 3\] is nan"),
        ({"pose": poses_with((1, 0, 0), 2)}, ValueError, r"pose\[1\]"),
        ({"pose": poses_with((1, 0, 0), -1)}, ValueError, r"pose\[1\]"),
        ({"pose": poses_with((2, 3, 0), 5)}, ValueError, r"pose\[2\]"),
        ({"pose": np.zeros((0, 4, 4))}, ValueError, "at least one.*pose"),
        ({"intrinsics": np.transpose(MATRIX)}, ValueError, "intrinsics must be"),
        ({"intrinsics": [MATRIX] * 2, "pose": [np.eye(4)] * 3}, ValueError, "'pose': 3, 'intrinsics': 2"),
        ({"size": (32.5, 32)}, TypeError, "size must hold integers"),
        ({"size": (0, 32)}, ValueError, "width in size"),
        ({"convention": "blender"}, ValueError, "convention must be one of 'opencv', 'opengl'"),
        ({"distortion": [0.1] * 14}, ValueError, "distortion can have only 12"),
        ({"distortion": [0.1] * 8, "model": "pinhole"}, ValueError, "distortion can have only 5"),
        ({"distortion": [0.1] * 5, "model": "fisheye"}, ValueError, "distortion must have the shape"),
        ({"distortion": [0.1] * 4, "model": "equirectangular"}, ValueError, "has no distortion"),
        ({"model": "brown"}, ValueError, "model must be one of"),
        ({"distortion": [0.1] * 3}, ValueError, "distortion must have the shape"),
        ({"distortion": np.full((4, 1), 0.1)}, ValueError, "fisheye"),
        ({"near": -1}, ValueError, "near must be above 0"),
    ],
)
def test_a_wrong_camera_is_refused_by_argument(changes, kind, message):
    with pytest.raises(kind, match=message):
        camera(**changes)


@pytest.mark.parametrize(
    ("changes", "kind", "message"),
    [
        ({"scenes": [oriel.Scene(), "room.glb"]}, TypeError, r"scenes\[1\] must be of type Scene"),
        ({"scenes": [oriel.Scene()] * 3}, ValueError, "scenes has 3 and cameras 2"),
        ({"scenes": []}, ValueError, "scenes has 0"),
        ({"cameras": np.eye(4)}, TypeError, "cameras must be of type Camera"),
        ({"outputs": ["rgb"]}, ValueError, "outputs must be one of 'color'"),
        ({"outputs": []}, ValueError, "outputs"),
        ({"settings": {"gtao.enable": False}}, oriel.Error, "gtao.enable"),
        ({"settings": {"antialiasing.samples": -1}}, oriel.Error, "antialiasing.samples"),
        ({"settings": {"fog.density": np.nan}}, ValueError, "settings.fog.density"),
        ({"previous": ring(3)}, ValueError, "previous"),
        ({"cameras": camera(), "previous": camera(distortion=(0.1, 0, 0, 0))}, oriel.Error, "same distortion"),
        ({"to": "torch"}, ValueError, "to must be one of"),
    ],
)
def test_a_wrong_batch_is_refused_by_argument_and_the_renderer_goes_on(renderer, changes, kind, message):
    arguments = {"scenes": yard(0), "cameras": ring(2), "outputs": LABELS}
    with pytest.raises(kind, match=message):
        renderer.render_batch(**arguments | changes)
    assert renderer.render_batch(**arguments).ids.any()


@pytest.mark.parametrize(
    ("make", "kind", "message"),
    [
        (lambda: oriel.Mesh(np.zeros((3, 2))), ValueError, "positions must have the shape"),
        (lambda: oriel.Mesh(np.eye(3), [(0, 1, 3)]), ValueError, "triangles names the vertex 3"),
        (lambda: oriel.Mesh(np.eye(3), [(0, 1, -1)]), ValueError, r"triangles\[0, 2\]"),
        (lambda: oriel.Mesh(np.eye(3), [(0.0, 1, 2)]), TypeError, "triangles must hold integers"),
        (lambda: oriel.Mesh(np.eye(3), uvs=np.zeros((2, 2))), ValueError, "uvs"),
        (lambda: oriel.Texture(np.zeros((2, 2, 3), bool)), TypeError, "image must hold numbers"),
        (lambda: oriel.Material(roughness=2), oriel.Error, "roughness"),
        (lambda: oriel.Scene.load("absent.glb"), oriel.Error, "absent.glb"),
        (lambda: oriel.Scene().add(light={"intensty": 3}), oriel.Error, "intensty"),
        (lambda: oriel.Scene().find("nobody"), oriel.Error, "nobody"),
        (lambda: oriel.Renderer("cuda:99"), oriel.Error, "cuda:99"),
    ],
)
def test_a_wrong_part_of_a_world_is_refused_by_name(make, kind, message):
    with pytest.raises(kind, match=message):
        make()


def test_a_refused_change_changes_nothing():
    scene = oriel.Scene()
    entities = [scene.add(mesh=BOX, position=(1, 2, 3)) for _ in range(3)]
    together = oriel.EntityArray(entities)
    for poses in (poses_with((2, 0, 3), np.nan), poses_with((2, 0, 0), 3), np.zeros((3, 7)), np.zeros((2, 3))):
        with pytest.raises(ValueError, match="poses"):
            together.set_poses(poses)
    with pytest.raises(oriel.Error, match="intensity"):
        entities[0].update(position=(0, 0, 0), light={"intensity": "high"})
    with pytest.raises(ValueError, match="position"):
        scene.add(position=(1, 2))
    assert [entity.position.tolist() for entity in scene.roots] == [[1, 2, 3]] * 3
    entities[1].destroy()
    with pytest.raises(oriel.Error, match="destroyed"):
        together.set_poses(np.zeros((3, 3)))
    assert entities[0].position.tolist() == [1, 2, 3]


@needs_cpu_device
def test_the_cpu_says_that_it_has_no_tensors():
    with pytest.raises(oriel.Error, match="CUDA"):
        oriel.Renderer("cpu", validation=True).render(yard(0), outputs="depth", to="cuda")


def test_vertex_colours_in_bytes_are_refused():
    with pytest.raises(ValueError, match="colors must be linear and from 0 to 1, not from 20 to 200"):
        oriel.Mesh(np.eye(3), colors=np.array([(200, 100, 20)] * 3, np.uint8))
