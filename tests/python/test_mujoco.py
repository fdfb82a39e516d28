"""`oriel.mujoco.Bridge`, against MuJoCo's own kinematics, rays and projection, and against closed forms."""

import os
import re
from pathlib import Path

import mujoco
import numpy as np
import pytest
from programs import run_python
from pytest import approx
from worlds import PLAIN

import oriel

DATA = Path(os.environ.get("ORIEL_TEST_DATA", "../shared/data"))
LABELS = ("depth", "ids", "classes")
SIZE = (64, 48)

ZOO = """
<mujoco>
  <extension><plugin plugin="mujoco.sdf.torus"><instance name="torus"/></plugin></extension>
  <asset>
    <texture name="cube" type="cube" builtin="checker" width="8"/>
    <material name="cube" texture="cube" texuniform="true"/>
    <mesh name="wedge" vertex="-.3 -.2 -.2  .4 -.2 -.2  0 .3 -.2  0 0 .4  -.3 -.2 .2"/>
    <mesh name="torus"><plugin instance="torus"/></mesh>
    <hfield name="hills" nrow="3" ncol="4" size=".5 .4 .4 .2" elevation="0 1 0 .5  .3 .2 1 0  1 0 .4 .1"/>
  </asset>
  <default><geom contype="0" conaffinity="0" material="MATERIAL"/></default>
  <worldbody>
    <geom type="plane" size="0 2 1" pos="0 0 -1" euler="5 0 0"/>
    <geom type="box" size="2 2 .1" pos="0 0 1" group="3"/>
    <geom type="box" size="2 2 .1" pos="0 0 1.3" rgba="1 1 1 0" material=""/>
    <body pos="-1.2 .6 0"><freejoint/><geom type="sphere" size=".35" pos=".1 0 0"/></body>
    <body pos="0 .6 0" name="arm">
      <joint type="ball"/>
      <geom type="capsule" size=".2" fromto="-.2 0 0 .2 .1 .1"/>
      <body pos=".8 0 0" name="hand">
        <joint axis="0 1 0"/><joint type="slide" axis="1 0 0"/>
        <geom type="cylinder" size=".25 .3" euler="40 0 0"/>
        <camera name="wrist" pos="0 0 1.5" euler="-10 20 0" fovy="80"/>
      </body>
    </body>
    <body pos="-1.4 -.6 0" mocap="true"><geom type="ellipsoid" size=".4 .2 .3" rgba="1 0 0 .4"/></body>
    <body pos="-.6 -.6 0"><freejoint/><geom type="box" size=".3 .2 .25"/></body>
    <body pos=".2 -.6 0"><freejoint/><geom type="mesh" mesh="wedge" euler="0 30 0"/></body>
    <body pos="1.2 -.6 0" euler="20 0 30"><geom type="hfield" hfield="hills"/></body>
    <body pos="0 -1.5 0"><geom type="sdf" mesh="torus"><plugin instance="torus"/></geom></body>
    <camera name="fixed" pos="0 -3 3" euler="42 0 0"/>
    <camera name="aimed" pos="2 -2 2" mode="targetbody" target="hand"/>
    <camera name="plan" pos="0 0 3" euler="20 0 10" projection="orthographic" fovy="3.5"/>
  </worldbody>
</mujoco>
"""


def zoo(material=""):
    return mujoco.MjModel.from_xml_string(ZOO.replace('material="MATERIAL"', material and f'material="{material}"'))


def model_of(bodies, assets="", visual='<headlight diffuse="0 0 0" ambient="0 0 0"/>'):
    """It is dark, unless it has lights."""
    return mujoco.MjModel.from_xml_string(
        f"<mujoco><visual>{visual}</visual><asset>{assets}</asset><worldbody>{bodies}</worldbody></mujoco>"
    )


def posed(model, seed=None):
    data = mujoco.MjData(model)
    if seed is not None:
        random = np.random.default_rng(seed)
        mujoco.mj_integratePos(model, data.qpos, random.uniform(-0.3, 0.3, model.nv), 1)
        data.mocap_pos += random.uniform(-0.2, 0.2, data.mocap_pos.shape)
    mujoco.mj_forward(model, data)
    return data


@pytest.fixture
def bridge(renderer):
    def make(model, *arguments, outputs=LABELS, **options):
        return oriel.mujoco.Bridge(model, *arguments, outputs=outputs, settings=PLAIN, renderer=renderer, **options)

    return make


def cast(model, data, camera, size=SIZE, groups=(0, 1, 2)):
    """Returns the depth and the geom that `mj_ray` finds at each pixel of one of the model's cameras."""
    width, height = size
    turn, fovy = data.cam_xmat[camera].reshape(3, 3), model.cam_fovy[camera]
    is_orthographic = model.cam_projection[camera] == mujoco.mjtProjection.mjPROJ_ORTHOGRAPHIC
    pitch = (fovy if is_orthographic else 2 * np.tan(np.radians(fovy / 2))) / height
    depth, geoms = np.zeros((height, width)), np.zeros((height, width, 1), np.int32)
    shown = np.isin(range(6), groups).astype(np.uint8)
    for row, column in np.ndindex(height, width):
        aside = turn[:, :2] @ (column - (width - 1) / 2, (height - 1) / 2 - row) * pitch
        origin, way = data.cam_xpos[camera] + aside * is_orthographic, aside * (not is_orthographic) - turn[:, 2]
        length = np.linalg.norm(way)
        depth[row, column] = mujoco.mj_ray(model, data, origin, way / length, shown, 1, -1, geoms[row, column]) / length
    return np.maximum(depth, 0), geoms[..., 0]


def assert_labels_match_rays(images, place, model, data, camera, **options):
    """Returns the geoms that are seen. Triangles move round outlines a little, and coincident faces tie."""
    depth, geoms = cast(model, data, camera, **options)
    agrees = images.ids[place] == geoms + 1
    assert agrees.mean() > 0.99
    assert (images.classes[place] == np.where(geoms < 0, 0, model.geom_bodyid[geoms] + 1))[agrees].all()
    errors = np.abs(images.depth[place] - depth) / np.maximum(depth, 1e-9)
    is_near = agrees & (geoms >= 0) & (depth < 10)  # at the horizon, a pixel spans hundreds of metres
    for geom in np.unique(geoms[is_near]):
        own, kind = errors[is_near & (geoms == geom)], mujoco.mjtGeom(model.geom_type[geom]).name
        if kind in ("mjGEOM_PLANE", "mjGEOM_HFIELD", "mjGEOM_BOX", "mjGEOM_MESH"):
            # The rasterizer snaps vertices to a fraction of these large pixels.
            assert np.median(own) < 3e-4 and own.max() < 5e-3, kind
        else:
            assert np.median(own) < 1e-3 and own.max() < 0.02, kind
    return set(geoms.ravel())


@pytest.mark.parametrize(("material", "count"), [("", 2), ("cube", 1)])
def test_every_kind_of_geom_and_camera_shows_what_mujoco_s_rays_meet(bridge, material, count):
    """A cube texture cuts the geoms into smaller triangles."""
    model = zoo(material)
    states = [posed(model, seed) for seed in range(count)]
    images = bridge(model, count, size=SIZE).render(states)
    assert images.depth.shape == (count, 4, 48, 64)
    seen = set()
    for world, camera in np.ndindex(count, 4):
        seen |= assert_labels_match_rays(images, (world, camera), model, states[world], camera)
    assert seen - {-1} == set(range(model.ngeom)) - {1, 2}


def test_only_the_chosen_groups_are_drawn(bridge):
    model = zoo()
    made, data = bridge(model, 1, "fixed", size=SIZE, groups=[3]), posed(model)
    seen = assert_labels_match_rays(made.render(data), (0, 0), model, data, model.camera("fixed").id, groups=[3])
    assert seen == {-1, 1}
    assert [geom is not None for geom in made.geoms] == list(model.geom_group == 3)


@pytest.mark.skipif(not DATA.is_dir(), reason=f"no test data in {DATA}; set ORIEL_TEST_DATA")
def test_a_real_arm_shows_what_mujoco_s_rays_meet(bridge):
    spec = mujoco.MjSpec.from_file(str(DATA / "robots/trossen_vx300s/scene.xml"))
    spec.worldbody.add_camera(pos=(0.3, -0.8, 0.7), xyaxes=(1, 0, 0, 0, 0.5, 1))
    spec.body("gripper_link").add_camera(pos=(0.02, 0, 0.08), xyaxes=(0, -1, 0, 0.8, 0, 1), fovy=70)
    model = spec.compile()
    states = [posed(model, seed) for seed in range(2)]
    images = bridge(model, 2, size=SIZE).render(states)
    seen = set()
    for world, camera in np.ndindex(2, 2):
        seen |= assert_labels_match_rays(images, (world, camera), model, states[world], camera)
    inside_the_gripper = model.body("gripper_prop_link").id
    assert set(model.geom_bodyid[list(seen - {-1})]) >= set(range(model.nbody)) - {inside_the_gripper}


class OnlyDLPack:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


def test_batched_arrays_give_the_pictures_of_a_list_of_data(bridge):
    model = zoo()
    made, states = bridge(model, 3, size=(32, 24)), [posed(model, seed) for seed in range(3)]
    expected = made.render(states).ids
    assert (made.render(states[1]).ids == expected[1]).all()
    assert (expected[0] != expected[1]).any()

    arrays = {name: np.stack([getattr(data, name) for data in states]) for name in ("xpos", "xquat", "cam_xpos")}
    arrays["cam_xmat"] = np.stack([data.cam_xmat.reshape(-1, 3, 3) for data in states])
    assert (made.render({name: OnlyDLPack(array) for name, array in arrays.items()}).ids == expected).all()


def test_a_world_that_has_been_reset_shows_no_motion(bridge):
    model = zoo()
    made = bridge(model, 2, size=(32, 24), outputs="motion")
    made.render(posed(model, 0))
    moved, reset = made.render(posed(model, 1), reset=[False, True]).motion
    assert moved.any()
    assert not reset.any()
    with pytest.raises(ValueError, match="reset must have a bool for each of the 2 worlds"):
        made.update(posed(model), reset=[1, 0])


def centroid(mask):
    return np.argwhere(mask).mean(axis=0)[::-1]


def test_a_camera_with_intrinsics_has_its_resolution_and_its_principal_point(bridge):
    model = model_of("""
        <camera resolution="80 60" sensorsize=".008 .0045" focalpixel="70 90" principalpixel="10 -6"/>
        <geom type="box" size=".2 .2 .001" pos=".4 .2 -2"/>""")
    ids = bridge(model).render(posed(model)).ids[0, 0]
    assert ids.shape == (60, 80)
    assert (ids == 1).sum() == 14 * 18
    # MuJoCo's principal point is how far the picture is shifted, so the axis meets it on the other side.
    assert centroid(ids == 1) == approx((39.5 - 10 + 70 * 0.2, 29.5 + 6 - 90 * 0.1))


def test_own_cameras_stand_in_mujoco_s_axes_or_ride_on_a_body(bridge):
    model = zoo()
    data = posed(model, 0)
    wrist, fixed = model.camera("wrist"), model.camera("fixed")

    def twin(camera):
        turn = np.empty(9)
        mujoco.mju_quat2Mat(turn, camera.quat)
        _, up, back = turn.reshape(3, 3).T
        return oriel.Camera.look_at(camera.pos, camera.pos - back, (32, 24), up=up, fov_degrees=camera.fovy[0])

    cameras = {"model's": ["wrist", fixed.id], "own": [twin(wrist), twin(fixed)]}
    images = bridge(model, 1, cameras, size={"model's": (32, 24)}, mounts={"own": ["hand", None]}).render(data)
    assert images["own"].depth == approx(images["model's"].depth, abs=1e-3)


def test_lidars_on_a_body_measure_what_mujoco_s_rays_do(bridge):
    model = zoo()
    data, poses = posed(model, 1), np.tile(np.eye(4), (2, 1, 1))
    poses[:, 2, 3] = 0.6, 1.2
    lidars = oriel.Lidar.spinning(poses, [-60, -45, -30], 16, up="z")
    ranges = bridge(model, 1, {"scan": lidars, "eye": "wrist"}, size=(8, 8), mounts={"scan": "hand"}).render(data)
    hand, shown = data.body("hand"), np.array([1, 1, 1, 0, 0, 0], np.uint8)
    turn = hand.xmat.reshape(3, 3)
    expected = [
        max(mujoco.mj_ray(model, data, hand.xpos + turn @ pose[:3, 3], turn @ beam, shown, 1, -1, None), 0)
        for pose in poses
        for beam in lidars.directions.reshape(-1, 3)
    ]
    assert np.count_nonzero(expected) > 50
    assert ranges["scan"].depth.ravel() == approx(expected, abs=0.005)


def test_a_model_without_cameras_is_seen_as_mujoco_s_viewer_opens(bridge):
    visual = '<global azimuth="0" elevation="0" offwidth="33" offheight="21"/>'
    model = model_of('<geom type="box" size=".1 .1 .1"/><geom size=".05" pos="0 .15 .15"/>', visual=visual)
    model.stat.center, model.stat.extent = (0, 0, 0), 1
    images = bridge(model).render(posed(model))
    assert images.depth[0, 0, 10, 16] == approx(1.5 - 0.1)
    assert centroid(images.ids[0, 0] == 2) == approx((16 - 2.5, 10 - 2.5), abs=0.5)


@pytest.mark.parametrize(("visual", "depth"), [("", 0.006), ('<map znear=".02"/>', 2)])
def test_only_a_near_plane_that_the_model_sets_hides_what_is_close(bridge, visual, depth):
    boxes = '<geom type="box" size="1 1 .001" pos="0 0 -.007"/><geom type="plane" size="0 0 1" pos="0 0 -2"/>'
    model = model_of(f'<camera resolution="4 4"/>{boxes}', visual=visual)
    assert bridge(model).render(posed(model)).depth[0, 0, 2, 2] == approx(depth, rel=1e-3)


PALETTE = np.array([(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0), (0, 1, 1), (1, 0, 1)])
AXES = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)])


def light_toward(bridge, model, eyes, targets, data=None, **options):
    """Returns the radiance along some lines of sight."""
    cameras = oriel.Camera.look_at(eyes, targets, (1, 1), up=(0.1, 0.2, 1), fov_degrees=0.1)
    made = bridge(model, 1, cameras, outputs="linear", **options)
    return made.render(posed(model) if data is None else data).linear[0, :, 0, 0, :3]


def light_above(bridge, model, places, data=None, **options):
    """Returns the radiance that leaves some places (x, y) straight up."""
    targets = np.pad(np.asarray(places, float), [(0, 0), (0, 1)])
    return light_toward(bridge, model, targets + np.array([0, 0, 5]), targets, data, **options)


@pytest.mark.parametrize(
    ("geom", "material", "tile"),
    [
        ('type="plane" size="2 1 1"', 'texrepeat="1 1"', (4, 2)),
        ('type="box" size="2 1 .1"', 'texrepeat="2 4"', (2, 0.5)),
        ('type="cylinder" size="3 .1"', 'texrepeat="2 4" texuniform="true"', (1, 0.5)),
        ('type="plane" size="0 0 1"', 'texrepeat="5 5"', (0.4, 0.4)),
    ],
)
def test_a_2d_texture_is_centred_on_its_geom_and_repeats(bridge, geom, material, tile):
    assets = f"""<texture name="t" type="2d" builtin="flat" width="8" height="8"/>
                 <material name="m" texture="t" emission="1" {material}/>"""
    model = model_of(f'<geom {geom} material="m"/>', assets)
    model.tex("t").data[:] = np.kron(255 * PALETTE[:4].reshape(2, 2, 3), np.ones((4, 4, 1)))
    quarters = np.array([(-1, 1), (1, 1), (-1, -1), (1, -1)]) / 4
    assert light_above(bridge, model, quarters * tile) == approx(PALETTE[:4], abs=0.02)


def test_a_mesh_keeps_its_texture_coordinates(bridge):
    model = model_of(
        '<geom type="mesh" mesh="tent" material="m"/>',
        """<mesh name="tent" vertex="-1 -1 0  1 -1 0  0 1 0  0 0 -1" face="0 1 2  0 3 1  1 3 2  2 3 0"
                 texcoord=".9 .5  .1 .5  .5 .5  .5 .5"/>
           <texture name="t" type="2d" builtin="flat" width="8" height="1"/>
           <material name="m" texture="t" emission="1"/>""",
    )
    model.tex("t").data[:] = np.repeat(255 * PALETTE[:2], 4, axis=0)
    assert light_above(bridge, model, [(0.5, -0.8), (-0.5, -0.8)]) == approx(PALETTE[:2], abs=0.02)


def paint_faces(texture):
    """Each face has its own colour, but is white in its top left quarter."""
    faces = texture.data.reshape(6, *texture.data.shape[1:2] * 2, 3)
    faces[:] = 255 * PALETTE[:, None, None]
    faces[:, : faces.shape[1] // 2, : faces.shape[1] // 2] = 255


# The middle of the top left quarter of each face, by the table of cube maps in OpenGL's specification.
TOP_LEFT = np.array([(2, 1, 1), (-2, 1, -1), (-1, 2, -1), (-1, -2, 1), (-1, 1, 2), (1, 1, -2)]) / 2
BOTTOM_RIGHT = 2 * AXES - TOP_LEFT


@pytest.mark.parametrize(
    ("geom", "is_uniform", "stretch"),
    [
        ('type="sphere" size=".5"', "false", 1),
        ('type="box" size=".2 .5 1"', "false", (0.2, 0.5, 1)),
        ('type="box" size=".2 .5 1"', "true", 1),
    ],
)
def test_a_cube_texture_is_projected_from_the_centre_of_its_geom(bridge, geom, is_uniform, stretch):
    assets = f"""<texture name="t" type="cube" builtin="checker" width="32"/>
                 <material name="m" texture="t" emission="1" texuniform="{is_uniform}"/>"""
    model = model_of(f'<geom {geom} material="m"/>', assets)
    paint_faces(model.tex("t"))
    eyes = 3 * np.concatenate([TOP_LEFT, BOTTOM_RIGHT]) * stretch
    assert light_toward(bridge, model, eyes, (0, 0, 0)) == approx(np.vstack([np.ones((6, 3)), PALETTE]), abs=0.02)


def test_the_skybox_stands_upright(bridge):
    model = model_of("", '<texture name="t" type="skybox" builtin="flat" width="32"/>')
    paint_faces(model.tex("t"))
    x, up, front = np.concatenate([TOP_LEFT, BOTTOM_RIGHT]).T
    seen = light_toward(bridge, model, (0, 0, 0), np.stack([x, -front, up], axis=1))
    assert seen == approx(np.vstack([np.ones((6, 3)), PALETTE]), abs=0.02)


def test_the_scene_can_be_saved_with_its_skybox(bridge, renderer, tmp_path):
    model = model_of("", '<texture type="skybox" builtin="flat" rgb1="0 1 1" rgb2="0 1 1" width="4"/>')
    bridge(model, size=(1, 1)).scene.save(tmp_path / "model.json")
    camera = oriel.Camera.look_at((0, 0, 0), (1, 0, 0), (1, 1))
    worlds = oriel.Worlds(
        oriel.Scene.load(tmp_path / "model.json"), 1, camera, outputs="linear", settings=PLAIN, renderer=renderer
    )
    assert worlds.render().linear[0, 0, 0, 0, :3] == approx((0, 1, 1), abs=0.01)


def test_a_geom_s_colour_overrides_its_material_s_and_is_that_of_the_display(bridge):
    model = model_of(
        '<geom size=".4" material="m"/><geom size=".4" pos="1 0 0" material="m" rgba="0 .5 1 1"/>',
        '<material name="m" rgba="1 .5 0 1" emission="1"/>',
    )
    assert light_above(bridge, model, [(0, 0), (1, 0)]) == approx(np.array([(1, 0.214, 0), (0, 0.214, 1)]), abs=0.005)


def test_layers_of_opacity_and_emission_apply(bridge):
    model = model_of(
        '<geom type="plane" size="1 1 1" material="m"/>',
        """<texture name="glow" type="2d" builtin="flat" rgb1="0 1 1" width="2" height="2"/>
           <texture name="holes" type="2d" builtin="flat" width="8" height="1"/>
           <material name="m">
             <layer texture="glow" role="emissive"/><layer texture="holes" role="opacity"/>
           </material>""",
    )
    model.tex("holes").data[:] = np.repeat([255, 51], 4)[:, None]
    assert light_above(bridge, model, [(-0.5, 0), (0.5, 0)]) == approx(np.array([(0, 1, 1), (0, 0.2, 0.2)]), abs=0.02)


MATTE = '<material name="matte" specular="0"/>'
FLOOR = '<geom type="plane" size="9 9 1" material="matte"/>'


@pytest.mark.parametrize(
    ("light", "headlight", "expected"),
    [
        ("", 'diffuse=".8 .4 0" ambient="0 0 0"', (0.8, 0.4, 0)),
        ("", 'diffuse="0 0 0" ambient=".1 .2 .3"', (0.1, 0.2, 0.3)),
        ('<light type="directional" dir=".6 0 -.8" diffuse="1.5 .5 0"/>', 'active="0"', (1.2, 0.4, 0)),
        ('<light pos="0 0 3"/><light active="false" pos="0 0 3" ambient="1 1 1"/>', 'active="0"', (0.7,) * 3),
        ('<light pos="0 0 3" attenuation="1 1 0" type="point"/>', 'active="0"', (0.7 / 4,) * 3),
        ('<light pos="0 0 2" diffuse="1 1 1" intensity="6.283" range="99"/>', 'active="0"', (0.5,) * 3),
        ('<light pos="1 0 3" cutoff="15"/>', 'active="0"', (0, 0, 0)),
    ],
)
def test_a_white_floor_is_as_bright_as_its_lights_are_strong(bridge, light, headlight, expected):
    model = model_of(FLOOR + light, MATTE, f"<headlight {headlight}/>")
    model.stat.center, model.stat.extent = (0, 0, 0), 1
    assert light_above(bridge, model, [(0, 0)])[0] == approx(expected, rel=0.06, abs=1e-3)


@pytest.mark.parametrize(
    "lamp",
    [
        '<body mocap="true"><light pos="0 0 3" cutoff="10"/></body>',
        '<body mocap="true"><light pos="0 0 3" cutoff="10" mode="track"/></body>',
        '<body mocap="true" name="target"/><light pos="0 0 3" cutoff="10" mode="targetbody" target="target"/>',
    ],
)
def test_a_light_follows_its_body_in_each_world(bridge, lamp):
    model = model_of(FLOOR + lamp + '<camera pos="0 0 9" projection="orthographic" fovy="6.2"/>', MATTE)
    states = [mujoco.MjData(model) for _ in range(3)]
    for data, place in zip(states, [(0, 0), (1, 0), (0, -2)], strict=True):
        data.mocap_pos[0, :2] = place
        mujoco.mj_forward(model, data)
    linear = bridge(model, 3, size=(31, 31), outputs="linear").render(states).linear[:, 0, ..., 0]
    spots = [centroid(picture > picture.max() / 2) for picture in linear]
    assert np.array(spots) == approx(np.array([(15, 15), (20, 15), (15, 25)]), abs=1)


def test_entities_can_be_added_and_randomized_and_the_geoms_keep_their_ids(bridge):
    model = model_of('<geom size="1" group="4"/><body><geom size=".3"/></body><camera pos="0 0 3" resolution="9 9"/>')
    made = bridge(model, 2, prepare=lambda scene: scene.add(mesh=oriel.Mesh.plane(9, 9), position=(0, 0, -1)))
    made.worlds.select(made.geoms[1]).set(scale=[1, 2])
    images = made.render(posed(model))
    assert images.depth[:, 0, 4, 4] == approx([2.7, 2.4], abs=2e-3)
    assert (images.ids[0, 0, 4, 4], images.ids[0, 0, 0, 0]) == (2, 3)


def test_the_scene_can_be_posed_for_labels_as_the_manual_says(bridge, renderer):
    model = model_of('<body name="cup"><freejoint/><geom name="cup" size=".1" pos=".2 0 0"/></body>')
    made, data = bridge(model, size=(1, 1)), posed(model, 0)
    assert made.scene.find("cup").children == [made.geoms[0]]
    page = (Path(__file__).parents[2] / "docs/reference/mujoco.md").read_text()
    program = re.search(r"## Labels and axes.*?```python(.*?)```", page, re.DOTALL)[1]
    exec(program, {"np": np, "oriel": oriel, "bridge": made, "data": data})
    camera = oriel.Camera.look_at((0, 0, 2), (0, 0, 0), (8, 8))
    (cup,) = oriel.label_instances(made.scene, camera, device=renderer)
    assert (camera.pose("opencv") @ cup.pose)[:3, 3] == approx(data.geom_xpos[0])


def test_what_is_left_out_is_named_in_a_warning(bridge):
    cloth = (
        '<flexcomp name="cloth" type="grid" count="2 2 1" spacing="1 1 1" dim="2"><edge equality="true"/></flexcomp>'
    )
    with pytest.warns(UserWarning, match=r"flexes \(1\)"):
        bridge(model_of(cloth), size=(4, 4))
    model = model_of('<body><light mode="track"/></body>')
    data = posed(model)
    with pytest.warns(UserWarning, match="no light_xpos and light_xdir"):
        bridge(model, size=(4, 4)).update({"xpos": data.xpos, "xquat": data.xquat})


SMALL = '<body name="cart"><geom size="1"/><camera name="eye"/><camera resolution="8 8"/></body>'


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({}, ValueError, r"all of one size, not of \[\(8, 8\), \(640, 480\)\]"),
        ({"cameras": "Eye"}, ValueError, r"cameras has 'Eye', .* names \['eye'\]"),
        ({"cameras": 2}, ValueError, "index below 2"),
        ({"cameras": range(3)}, ValueError, "cameras has 2, "),
        ({"cameras": np.arange(2)}, ValueError, "cameras has array"),
        ({"cameras": []}, ValueError, "at least one"),
        ({"cameras": {}}, ValueError, "at least one group"),
        ({"cameras": "eye", "mounts": [None, None]}, ValueError, "mounts has 2 entries, but there are 1"),
        ({"cameras": "eye", "mounts": "cart"}, ValueError, "mounts must be None for the camera 'eye'"),
        ({"cameras": oriel.Camera.look_at((1, 1, 1), (0, 0, 0)), "mounts": "car"}, ValueError, "mounts has 'car'"),
        ({"cameras": {"a": 0}, "size": {"b": (8, 8)}}, ValueError, "size must be a dict with some of the keys"),
        ({"groups": [6]}, ValueError, "each of groups must be from 0 to 5"),
        ({"groups": 2}, TypeError, "groups must be a list"),
    ],
)
def test_wrong_arguments_are_named(bridge, options, error, message):
    with pytest.raises(error, match=message):
        bridge(model_of(SMALL), **options)


def test_wrong_data_is_named(bridge):
    model = model_of(SMALL)
    made, data = bridge(model, 2, size=(8, 8)), posed(model)
    for wrong, error, message in [
        ([data], ValueError, "data has 1 entries, but there are 2 worlds"),
        ([data, None], TypeError, "each entry of data must be of type MjData"),
        (mujoco.MjData(model), ValueError, "call mujoco.mj_forward"),
        (posed(model_of("")), ValueError, "of another model"),
        (data.qpos, TypeError, "have the array xpos"),
        ({"xpos": np.zeros((3, 2, 3)), "xquat": data.xquat}, ValueError, r"xpos has the shape \(3, 2, 3\)"),
    ]:
        with pytest.raises(error, match=message):
            made.render(wrong)


def test_oriel_needs_mujoco_only_for_the_bridge():
    program = """
        import sys
        sys.modules["mujoco"] = None
        import oriel
        try:
            oriel.mujoco
        except ImportError as error:
            print(error)
    """
    assert run_python(program) == ["oriel.mujoco needs MuJoCo: pip install mujoco"]
