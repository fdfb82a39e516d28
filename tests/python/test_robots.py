"""URDF files and their joints, against MuJoCo's kinematics."""

import re
import subprocess
from pathlib import Path

import model_files as files
import mujoco
import numpy as np
import pytest
from model_files import POINTS, RED, write
from pytest import approx
from test_model_formats import DATA, needs_data
from worlds import PLAIN, assert_alike

import oriel

pytestmark = pytest.mark.filterwarnings("error")

Y_UP_FROM_Z_UP = np.array([(1, 0, 0), (0, 0, 1), (0, -1, 0)])
FIXED = PLAIN | {"exposure.auto": False}
CAMERA = oriel.Camera.look_at((2, 2, 3), (0, 0.5, 0), (48, 40))
SHAPES = ['<box size=".5 .3 .2"/>', '<cylinder radius=".15" length=".6"/>', '<sphere radius=".2"/>']


def link(name, shape=SHAPES[0], rest=""):
    return f'<link name="{name}"><visual><geometry>{shape}</geometry>{rest}</visual></link>'


def joint(name, kind, parent, child, rest=""):
    return f'<joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>{rest}</joint>'


def robot(*parts):
    return f'<robot name="robot">{"".join(parts)}</robot>'


def mesh(file, scale="1 1 1"):
    return f'<mesh filename="{file}" scale="{scale}"/>'


def random_robot(seed):
    """A branching tree with every kind of joint. Neither the file nor the alphabet has its joints depth first."""
    random = np.random.default_rng(seed)

    def origin():
        place, angles = random.uniform(-0.5, 0.5, 3), random.uniform(-3, 3, 3)
        return f'<origin xyz="{files.words(place)}" rpy="{files.words(angles)}"/>'

    parts = [link(f"link{index}", SHAPES[index % 3], origin()) for index in range(9)]
    for index in range(1, 9):
        rest = f'{origin()}<axis xyz="{files.words(random.normal(size=3))}"/>'
        rest += '<limit lower="-1" upper="2" effort="1" velocity="1"/>'
        kind = ("revolute", "continuous", "prismatic", "fixed")[index % 4]
        parts.append(joint(f"joint{9 - index}", kind, f"link{random.integers(index)}", f"link{index}", rest))
    return robot(*parts)


def in_mujoco(text):
    """With every link as a body, and every visual that is not a mesh as a geom."""
    text = re.sub(r"<(visual|collision)\b(?:(?!</\1>).)*<mesh.*?</\1>", "", text, flags=re.DOTALL)
    text = re.sub("<inertial>.*?</inertial>", "", text, flags=re.DOTALL)
    options = 'fusestatic="false" discardvisual="false" balanceinertia="true" boundmass="1" boundinertia="1"'
    model = mujoco.MjModel.from_xml_string(text.replace("</robot>", f"<mujoco><compiler {options}/></mujoco></robot>"))
    return model, mujoco.MjData(model)


def placed(file, **keys):
    scene = oriel.Scene()
    return scene, scene.add("robot", model=oriel.Model(file), **keys)


def assert_kinematics_match(file):
    model, data = in_mujoco(file.read_text())
    _scene, entity = placed(file)
    assert [one.name for one in entity.model.robot_joints] == [model.joint(index).name for index in range(model.njnt)]
    data.qpos = np.random.default_rng(0).uniform(-3, 3, model.nq)
    mujoco.mj_kinematics(model, data)
    entity.set_joints(data.qpos)
    for index in range(1, model.nbody):
        matrix = entity.node_matrix(model.body(index).name)
        assert matrix[:3, 3] == approx(Y_UP_FROM_Z_UP @ data.xpos[index], abs=1e-9)
        assert matrix[:3, :3] == approx(Y_UP_FROM_Z_UP @ data.xmat[index].reshape(3, 3), abs=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_links_stand_where_mujoco_puts_them(tmp_path, seed):
    assert_kinematics_match(write(tmp_path, {"a.urdf": random_robot(seed)}))


@needs_data
@pytest.mark.parametrize(
    "name", ["so100/so100.urdf", "example-robot-data/robots/hyq_description/robots/hyq_no_sensors.urdf"]
)
def test_real_robots_move_as_in_mujoco(name):
    assert_kinematics_match(DATA / "robots" / name)


def test_rays_meet_the_shapes_where_mujocos_do(renderer, tmp_path):
    model, data = in_mujoco(random_robot(1))
    scene, entity = placed(write(tmp_path, {"a.urdf": random_robot(1)}))
    random = np.random.default_rng(2)
    data.qpos = random.uniform(-1, 1, model.nq)
    mujoco.mj_forward(model, data)
    entity.set_joints(data.qpos)
    eye = np.array([3.0, 2, 4])
    rays = data.geom_xpos.repeat(20, 0) + random.uniform(-0.2, 0.2, (20 * model.ngeom, 3)) - eye
    rays /= np.linalg.norm(rays, axis=1, keepdims=True)
    expected = np.array([mujoco.mj_ray(model, data, eye, ray, None, 1, -1, np.zeros(1, np.int32)) for ray in rays])
    found = renderer.cast_rays(scene, Y_UP_FROM_Z_UP @ eye, rays @ Y_UP_FROM_Z_UP.T).distances
    assert (expected > 0).sum() > 100
    assert (np.abs(found - expected)[expected > 0] < 0.002).mean() > 0.97  # facets differ where a ray grazes


GRIPPER = robot(
    *map(link, ("palm", "left", "right", "tip")),
    joint("tip", "prismatic", "right", "tip", '<axis xyz="0 1 0"/><mimic joint="right" multiplier="2" offset=".5"/>'),
    joint("right", "prismatic", "palm", "right", '<mimic joint="left" multiplier="-1" offset=".1"/>'),
    joint("left", "revolute", "palm", "left", '<limit lower="-.5" upper="1"/>'),
)


def test_a_mimic_follows_its_leader_through_a_chain(tmp_path):
    _scene, entity = placed(write(tmp_path, {"a.urdf": GRIPPER}))
    assert entity.model.robot_joints == [oriel.RobotJoint("left", "left", is_prismatic=False, lower=-0.5, upper=1)]
    for left in (0, 3):
        entity.set_joints({"left": left})
        right = 0.1 - left
        assert entity.node_matrix("tip")[:3, 3] == approx(Y_UP_FROM_Z_UP @ (right, 2 * right + 0.5, 0))


def test_a_classed_link_has_its_own_box_however_the_joints_stand(renderer, tmp_path):
    """The tip's joints are mimics, one of which slides."""
    turn = joint("roll", "continuous", "tip", "nail", '<axis xyz="0 1 1"/><mimic joint="left"/>')
    file = write(tmp_path, {"a.urdf": GRIPPER.replace("</robot>", f"{link('nail')}{turn}</robot>")})
    scene, entity = placed(file, nodes=[{"name": "left", "class_id": 1}, {"name": "nail", "class_id": 2}])
    entity.set_joints([0.7])
    found = oriel.label_instances(scene, CAMERA, device=renderer)
    assert [one.node for one in found] == ["left", "nail"]
    for one in found:
        assert one.box_3d == approx(np.outer((-0.5, 0.5), (0.5, 0.3, 0.2)), abs=1e-4)
        twin = oriel.Scene()
        oriel.EntityArray([twin.add(mesh=oriel.Mesh.box((0.5, 0.3, 0.2)))]).set_poses([entity.node_matrix(one.node)])
        silhouette = renderer.render(twin, CAMERA, outputs="ids", settings=PLAIN).ids > 0
        assert silhouette.any()
        np.testing.assert_array_equal(one.amodal_mask, silhouette)


def test_joints_are_saved_in_degrees_and_metres(tmp_path):
    file = write(tmp_path, {"a.urdf": random_robot(0)})
    scene, entity = placed(file, joints=[{"name": "joint8", "position": 90}, {"name": "joint7", "position": 0.25}])
    entity.set_joints({"joint5": -1.25})
    names = [one.name for one in entity.model.robot_joints]
    expected = [{"joint8": np.pi / 2, "joint7": 0.25, "joint5": -1.25}.get(name, 0) for name in names]
    assert entity.joint_positions == approx(expected)
    scene.save(tmp_path / "scene.json")
    again = oriel.Scene.load(tmp_path / "scene.json").find("robot")
    assert again.joint_positions == approx(expected)
    assert again.node_matrix("link8") == approx(entity.node_matrix("link8"))


def test_a_robot_can_stand_in_a_space_whose_up_is_z(tmp_path):
    scene = oriel.Scene()
    space = scene.add(rotation=(-(0.5**0.5), 0, 0, 0.5**0.5))
    model, unturned = oriel.Model(write(tmp_path, {"a.urdf": GRIPPER})), [{"name": "palm", "rotation": [0, 0, 0, 1]}]
    entity = scene.add(model=model, parent=space, position=(1, 2, 3), nodes=unturned)
    assert entity.node_matrix("palm")[:3] == approx(np.c_[Y_UP_FROM_Z_UP, (1, 3, -2)])


def test_wrong_joints_are_refused_and_change_nothing(tmp_path):
    scene, entity = placed(write(tmp_path, {"a.urdf": GRIPPER}))
    for positions, error in [({"left": 1, "lefd": 1}, "'lefd'"), ([1, 2], r"\(1,\)"), ([np.nan], "positions")]:
        with pytest.raises(ValueError, match=error):
            entity.set_joints(positions)
    assert entity.joint_positions == [0]
    with pytest.raises((oriel.Error, ValueError), match=r'joints/0/name: .*"lefd".*left'):
        scene.add(model=entity.model, joints=[{"name": "lefd"}])


def test_the_gripper_as_format_7_baked_it_keeps_its_joints():
    _scene, entity = placed(Path(__file__).with_name("stored") / "robot-7.oriel")
    assert entity.model.robot_joints == [oriel.RobotJoint("left", "left", is_prismatic=False, lower=-0.5, upper=1)]
    entity.set_joints([1])
    assert entity.node_matrix("tip")[:3, 3] == approx(Y_UP_FROM_Z_UP @ (-0.9, -1.3, 0))


def test_joints_outlast_baking_and_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    # Enough triangles to be cached. Those without area cook quickly.
    dense = files.binary_stl(np.r_[files.CORNERS, np.zeros((300_000, 3))])
    file = write(tmp_path, {"a.urdf": GRIPPER.replace(SHAPES[0], mesh("a.stl")), "a.stl": dense})
    subprocess.run(["oriel", "bake", file, "-o", tmp_path / "a.oriel"], check=True)
    before = oriel.Model(file).bounds
    assert len(list((tmp_path / "cache").rglob("*.oriel"))) == 1
    for source in (file, tmp_path / "a.oriel"):
        _scene, entity = placed(source, joints=[{"name": "left", "position": np.degrees(1)}])
        assert entity.model.robot_joints[0].lower == -0.5
        assert entity.node_matrix("right")[0, 3] == approx(-0.9)
    write(tmp_path, {"a.stl": files.binary_stl(np.r_[3 * files.CORNERS, np.zeros((300_000, 3))])})
    assert (oriel.Model(file).bounds[1] > before[1]).any()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.stl", files.binary_stl()),
        ("a.dae", files.collada("Z", 0.01, points=POINTS * 100)),
        ("a.dae", files.collada("Y")),
        ("a.gltf", files.gltf(corners=files.CORNERS @ Y_UP_FROM_Z_UP.T)),
    ],
    ids=["stl", "collada in centimetres", "collada that calls Y up", "gltf"],
)
def test_a_mesh_has_the_axes_of_its_link(tmp_path, name, content):
    paint = '<material name="paint"><color rgba="0 1 0 1"/></material>'
    model = oriel.Model(write(tmp_path, {"a.urdf": robot(link("a", mesh(name, "1 -2 3"), paint)), name: content}))
    points = POINTS * (1, -2, 3) @ Y_UP_FROM_Z_UP.T
    assert model.bounds == approx(np.array([points.min(0), points.max(0)]), abs=1e-5)
    expected = {"a.stl": (0, 1, 0), "a.dae": RED, "a.gltf": (1, 1, 1)}[name]
    assert model.material(model.materials[0])["base_color"] == approx(expected)


def test_a_robot_reads_its_package_and_the_allowed_ones(tmp_path):
    def load(url, **options):
        return oriel.Model(write(tmp_path, {"arm-main/urdf/a.urdf": robot(link("a", mesh(url)))}), **options)

    write(tmp_path, {"arm-main/meshes/a.stl": files.binary_stl(), "hand/a.stl": files.binary_stl()})
    with pytest.raises(oriel.Error, match="outside the model's folder"):
        load("../meshes/a.stl")
    with pytest.raises(oriel.Error, match=r'no package "arm".*--allow'):
        load("package://arm/meshes/a.stl")
    write(tmp_path, {"arm-main/package.xml": "<package><name> arm </name></package>"})
    for url in ("../meshes/a.stl", "package://arm/Meshes/A.STL", f"file://{tmp_path}/arm-main/meshes/a.stl"):
        assert load(url).nodes[-1].triangles == 4
        with pytest.raises(oriel.Error, match=r"confined|no package"):
            load(url, confine_to=tmp_path / "arm-main/urdf")
    for url in ("package://hand/a.stl", "package://arm/../hand/a.stl"):
        with pytest.raises(oriel.Error, match=f"--allow '{tmp_path}/hand'"):
            load(url)
        for folder in (tmp_path, tmp_path / "hand"):
            assert load(url, allow=folder).nodes[-1].triangles == 4


@pytest.mark.parametrize(
    ("part", "warning"),
    [
        (link("b", mesh("no.stl")) + joint("j", "fixed", "a", "b"), 'link "b" names .*no.stl'),
        (link("b", mesh("a.urdf")) + joint("j", "fixed", "a", "b"), "is a robot, not a mesh"),
        (link("b", '<box size="1"/>') + joint("j", "fixed", "a", "b"), "visual"),
        (link("b") + joint("j", "floating", "a", "b"), "floating or planar"),
        (link("b") + joint("j", "continuous", "a", "b", '<axis xyz="0 0 0"/>'), "axis of no length"),
        (link("b") + joint("j", "continuous", "a", "b", '<mimic joint="j"/>'), "cannot follow"),
        (link("b") + joint("j", "fixed", "a", "b") + joint("k", "fixed", "b", "b"), "closes a loop"),
    ],
    ids=range(7),
)
def test_a_flaw_costs_only_its_part(tmp_path, capfd, part, warning):
    with pytest.warns(UserWarning) as caught:
        model = oriel.Model(write(tmp_path, {"a.urdf": robot(link("a"), part)}))
    assert any(re.search(f"a.urdf: .*{warning}", str(one.message)) for one in caught)
    assert [(node.name, node.triangles) for node in model.nodes[:3]] == [("a", 0), ("a/visual_0", 12), ("b", 0)]
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (GRIPPER[:-20], "is truncated"),
        (robot(link("a"), joint("j", "fixed", "a", "b")), r"child link \[b\]"),
        (robot("<xacro:arm/>"), "expand the file with xacro"),
        (robot(*(f'<link name="{index}"/>' for index in range(5000))), "limit of 4096 links"),
    ],
    ids=range(4),
)
def test_a_broken_robot_is_refused(tmp_path, text, error):
    with pytest.raises(oriel.Error, match=f"a.urdf: .*{error}"):
        oriel.Model(write(tmp_path, {"a.urdf": text}))


def test_worlds_move_joints_as_a_scene_does(renderer, tmp_path):
    """Two robots, one of which holds a box, and a camera that rides on a link of the other."""
    scene, first = placed(write(tmp_path, {"a.urdf": random_robot(3)}), position=(-0.5, 0, 0))
    second = scene.add(model=first.model, position=(0.5, 0.5, 0), scale=(0.8,) * 3)
    first.set_joints(np.full(6, 0.4))
    scene.add(mesh=oriel.Mesh.box(), parent=first, attach_to="link8", scale=(0.3,) * 3, position=(0, 0, 0.3))
    wrist = scene.add(parent=first, attach_to="link5")
    outputs, eye = ("depth", "ids"), np.array([0, 0, 3])
    riding = oriel.Camera.look_at(eye, (0, 0, 0), (48, 40))
    worlds = oriel.Worlds(
        scene, 3, [CAMERA, riding], mounts=[None, wrist], outputs=outputs, settings=FIXED, renderer=renderer
    )
    robots = worlds.select([first, second])

    def assert_world_is_scene(images, world):
        matrix = first.node_matrix("link5")
        carried = oriel.Camera.look_at(matrix[:3] @ (*eye, 1), matrix[:3, 3], (48, 40), up=matrix[:3, 1])
        for index, camera in enumerate((CAMERA, carried)):
            expected = renderer.render(scene, camera, outputs=outputs, settings=FIXED)
            assert (expected.ids > 0).sum() > 40
            assert_alike(images, (world, index), expected, outputs)

    assert_world_is_scene(worlds.render(), 1)
    positions = np.random.default_rng(4).uniform(-0.6, 0.6, (3, 2, 6))
    robots.set(joints=positions)
    robots.set(joints=np.array([[[500.0]]], np.float32), joint_names=["joint8"], worlds=[2])
    images = worlds.render()
    for world in range(3):
        for entity, own in zip((first, second), positions[world], strict=True):
            entity.set_joints(own)
            entity.set_joints({"joint8": 500} if world == 2 else {})
        assert_world_is_scene(images, world)


def test_worlds_move_mimics_and_refuse_wrong_joints(renderer, tmp_path):
    scene, gripper = placed(write(tmp_path, {"a.urdf": GRIPPER}))
    box = scene.add(mesh=oriel.Mesh.box(), position=(0, -2, 0))
    worlds = oriel.Worlds(scene, 2, CAMERA, outputs=("depth", "ids"), settings=FIXED, renderer=renderer)
    selection = worlds.select(gripper)
    selection.set(joints=[[0.5], [np.nan]])
    for error, arguments in [(r"\(2, 1, 1\)", {}), ('"lefd"', {"joint_names": ["left", "lefd"]})]:
        with pytest.raises(ValueError, match=f"joints.*{error}"):
            selection.set(joints=np.zeros((2, 2)), **arguments)
    with pytest.raises(ValueError, match="has no joints"):
        worlds.select(box).set(joints=[0.0])
    images = worlds.render()
    gripper.set_joints([0.5])
    assert_alike(images, (0, 0), renderer.render(scene, CAMERA, outputs="depth", settings=FIXED), ["depth"])
    assert images.statistics.invalid_poses == 3
