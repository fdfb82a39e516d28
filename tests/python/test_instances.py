"""Poses, boxes, amodal masks and keypoints of single pictures."""

import base64
import json
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from worlds import BOX, FLOOR, PLAIN, ring, unit

import oriel

STORED = Path(__file__).with_name("stored")
FRONT = oriel.Camera.look_at((0, 0, 6), (0, 0, 0), (64, 48))


@pytest.fixture
def label(renderer):
    return lambda scene, camera=FRONT, **options: oriel.label_instances(scene, camera, device=renderer, **options)


@pytest.fixture
def silhouette(renderer):
    return lambda scene, camera=FRONT: renderer.render(scene, camera, outputs="ids", settings=PLAIN).ids > 0


def alone(**keys):
    scene = oriel.Scene()
    scene.add(**keys)
    return scene


def box_of(mask):
    rows, columns = np.nonzero(mask)
    return (columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1) if mask.any() else None


@pytest.mark.parametrize(
    "camera",
    [
        ring(3)[0],
        ring(3, distortion=(-0.2, 0.03, 0.01, 0))[1],
        oriel.Camera.look_at((0, 0.3, 0), (1, 0, 1), (48, 40), fov_degrees=110),
        oriel.Camera(ring(3)[2].pose("opencv"), None, (48, 40), convention="opencv", orthographic_height=6),
        oriel.Camera.look_at((0, 0.3, 0), (1, 0, 1), (48, 24), model="equirectangular"),
    ],
    ids=["pinhole", "distorted", "among", "orthographic", "panorama"],
)
def test_an_amodal_mask_is_the_object_drawn_alone(renderer, label, silhouette, camera):
    random = np.random.default_rng(1)
    things = [
        {
            "mesh": (BOX, oriel.Mesh.sphere(segments=8))[number % 2],
            "position": random.uniform(-2.5, 2.5, 3),
            "rotation": unit(random.normal(size=4)),
            "scale": random.uniform(0.4, 1.6, 3) * (-1) ** (number // 9),
            "class_id": number + 1,
        }
        for number in range(12)
    ]
    scene = alone(mesh=FLOOR)
    entities = [scene.add(**keys) for keys in things]
    classes = renderer.render(scene, camera, outputs="classes", settings=PLAIN).classes
    found = label(scene, camera)
    assert [one.entity for one in found] == entities
    for one, keys in zip(found, things, strict=True):
        whole, seen = silhouette(alone(**keys), camera), classes == keys["class_id"]
        np.testing.assert_array_equal(one.amodal_mask, whole)
        np.testing.assert_array_equal(one.mask, seen)
        assert (one.box, one.amodal_box) == (box_of(seen), box_of(whole))
        assert one.visible_share == seen.sum() / max(whole.sum(), 1)
        assert camera.pose("opencv") @ one.pose @ np.diag([*one.scale, 1]) == approx(one.entity.world_matrix)
        assert np.linalg.det(one.pose) == approx(1)
        assert one.box_3d == approx(np.outer((-0.5, 0.5), np.abs(keys["scale"])), abs=1e-6)
    assert any(0 < one.visible_share < 1 for one in found)


def test_what_no_pixel_shows_is_described_unless_a_threshold_leaves_it_out(label):
    scene = alone(name="wall", mesh=BOX, position=(-2, 0, 2), scale=(4, 4, 0.1))
    for name, position in [("covered", (-1, 0, 0)), ("half", (0, 0, 0)), ("clear", (1.5, 0, 0)), ("behind", (0, 0, 9))]:
        scene.add(name, mesh=BOX, position=position, class_id=1)
    scene.add("hidden", mesh=BOX, class_id=1, parent=scene.add(visible=False))
    scene.add("empty", class_id=1)
    scene.add("pond", water={"size": (1, 1)}, position=(0, -2, 0), class_id=2)
    found = {one.entity.name: one for one in label(scene)}
    assert {name: one.visible_share for name, one in found.items()} == {
        "covered": 0,
        "half": 0.5,
        "clear": 1,
        "behind": 0,
    }
    assert found["covered"].amodal_mask.sum() > 100
    assert found["behind"].pose[:3, 3] == approx([0, 0, -3])
    assert np.isnan(found["behind"].corners).all()
    assert found["clear"].corners[[0, 1, 7]] == approx(FRONT.project([(1, -0.5, -0.5), (1, -0.5, 0.5), (2, 0.5, 0.5)]))
    assert [one.entity.name for one in label(scene, min_visible_share=0.5)] == ["half", "clear"]
    assert label(oriel.Scene()) == []


def test_descendants_join_their_ancestor_even_where_they_shear(label, silhouette):
    def robot(has_tool):
        scene = oriel.Scene()
        base = scene.add("base", scale=(1.5, 0.7, 1), rotation=unit(np.array([0.1, 0.2, 0.3, 1])), class_id=1)
        arm = scene.add("arm", parent=base, mesh=BOX, rotation=unit(np.array([0, 0, 0.4, 1])))
        scene.add("hand", parent=arm, mesh=BOX, position=(1, 0, 0), scale=(-0.5, 0.5, 0.5))
        if has_tool:
            scene.add("tool", parent=arm, mesh=BOX, position=(0, 0, 1), scale=0.6, class_id=2)
        return scene

    body, tool = label(robot(has_tool=True))
    assert (body.entity.name, tool.entity.name, tool.visible_share) == ("base", "tool", 1)
    np.testing.assert_array_equal(body.amodal_mask, silhouette(robot(has_tool=False)))
    np.testing.assert_array_equal(body.mask, body.amodal_mask & ~tool.mask)
    assert [one.class_id for one in label(robot(has_tool=True), settings={"labels.inherit_classes": False})] == [2]


def test_a_faint_child_has_the_labels_of_the_class_that_it_inherits(label):
    scene = oriel.Scene()
    scene.add(parent=scene.add(class_id=1), mesh=BOX, material=oriel.Material((1, 1, 1, 0.2), blending="alpha"))
    (veil,) = label(scene)
    assert veil.mask.any()
    np.testing.assert_array_equal(veil.amodal_mask, veil.mask)


def test_each_copy_is_an_instance(label, silhouette):
    grid = {"count": (3, 1, 1), "spacing": (0.4, 1, 1), "scale": (1, 2, 0.5)}
    found = label(alone(mesh=BOX, position=(-1, 0.1, 0), copies={"grid": grid}, class_id=4))
    assert [one.copy for one in found] == [0, 1, 2]
    for one in found:
        twin = alone(mesh=BOX, position=(0.4 * one.copy - 1, 0.1, 0), scale=grid["scale"])
        np.testing.assert_array_equal(one.amodal_mask, silhouette(twin))
        assert [*one.pose[:3, 3], *one.scale] == approx([0.4 * one.copy - 1, -0.1, 6, 1, 2, 0.5])


def test_clips_tracks_and_attachments_keep_their_pose(label, silhouette):
    scene = oriel.Scene()
    actor = scene.add(model=STORED / "baked-6.oriel", class_id=1)
    (node,) = [node.name for node in actor.model.nodes if node.triangles]
    scene.time = 0.5
    expected = silhouette(scene)
    flag = scene.add(parent=actor, attach_to=node, mesh=BOX, position=(0.5, 0.5, 0), class_id=2)
    keys = [{"time": 0, "value": [0, 0, -1]}, {"time": 1, "value": [3, 0, -1]}]
    scene.add(parent=scene.add(position=(0, -1, 0)), mesh=BOX, tracks=[{"keys": keys}], class_id=3)
    found = label(scene)
    np.testing.assert_array_equal(found[0].amodal_mask, expected)
    for one, position in zip(found[1:], [flag.world_matrix[:3, 3], (1.5, -1, -1)], strict=True):
        np.testing.assert_array_equal(one.amodal_mask, silhouette(alone(mesh=BOX, position=position)))
        assert one.box_3d == approx(np.outer((-0.5, 0.5), np.ones(3)))


@pytest.fixture
def chain(tmp_path):
    """Three unit squares that face +Z. Each is the child of the one before, which covers a part of it."""
    corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, -1, 0), (1, 1, 0), (-1, 1, 0)], np.float32) / 2
    step = {"mesh": 0, "translation": [0.6, 0.1, -0.2], "rotation": [0, 0, np.sin(0.2), np.cos(0.2)]}
    bounds = {"min": [-0.5, -0.5, 0], "max": [0.5, 0.5, 0]}
    content = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"name": "a", "mesh": 0, "children": [1]},
            {"name": "b", "children": [2], **step},
            {"name": "c", **step},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", **bounds}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "buffers": [
            {"byteLength": 72, "uri": f"data:application/octet-stream;base64,{base64.b64encode(corners).decode()}"}
        ],
    }
    (tmp_path / "chain.gltf").write_text(json.dumps(content))
    return tmp_path / "chain.gltf"


def test_a_classed_node_is_drawn_without_the_nodes_above_and_below_it(label, silhouette, chain):
    nodes = [{"name": "b", "class_id": 2}, {"name": "c", "class_id": 3}]
    scene = alone(model=chain, position=(-1, 0, 1), nodes=nodes, class_id=1)
    found = label(scene)
    assert [(one.node, one.class_id, one.visible_share < 1) for one in found] == [
        ("", 1, False),
        ("b", 2, True),
        ("c", 3, True),
    ]
    for one, name in zip(found, "abc", strict=True):
        matrix = scene.roots[0].node_matrix(name)
        twin = alone(model=chain, nodes=[{"name": "b", "visible": False}])
        oriel.EntityArray(twin.roots).set_poses([matrix])
        np.testing.assert_array_equal(one.amodal_mask, silhouette(twin))
        assert FRONT.pose("opencv") @ one.pose == approx(matrix, abs=1e-6)
        assert one.box_3d == approx(np.outer((-0.5, 0.5), (1, 1, 0)), abs=1e-4)


def test_keypoints_are_visible_hidden_or_outside(label, chain):
    scene = alone(mesh=BOX, position=(0.6, -0.6, 2), scale=0.5)
    scene.add(mesh=BOX, scale=2, class_id=1)
    scene.add(model=chain, position=(-2.5, 0, 0), class_id=2)
    points = {"corner": (-0.5, 0.5, 0.5), "back": (0, 0, -0.5), "covered": (0.4, -0.4, 0.5), "far off": (9, 0, 0)}
    cube, squares = label(scene, keypoints={1: points, 2: {"elbow": "b"}})
    assert [(name, point.visibility) for name, point in cube.keypoints.items()] == list(
        zip(points, (2, 1, 1, 0), strict=True)
    )
    assert cube.keypoints["corner"].position == approx([-1, -1, 5])
    assert cube.keypoints["corner"].pixel == approx(FRONT.project([(-1, 1, 1)])[0])
    assert squares.keypoints["elbow"].position == approx([-1.9, -0.1, 6.2])
    assert squares.keypoints["elbow"].visibility == 2
    with pytest.raises(oriel.Error, match=r'keypoints\[2\] names the node "knee"'):
        label(scene, keypoints={2: {"elbow": "knee"}})


def test_a_panorama_sees_keypoints_behind_it(label):
    camera = oriel.Camera.look_at((0, 0, 0), (0, 0, -1), (48, 24), model="equirectangular")
    points = {"near side": (-0.5, 0, 0), "far side": (0.5, 0, 0)}
    (cube,) = label(alone(mesh=BOX, position=(1.5, 0, 0.4), class_id=1), camera, keypoints={1: points})
    assert [point.visibility for point in cube.keypoints.values()] == [2, 1]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"camera": ring(2)}, "camera holds 2"),
        ({"min_visible_share": 50}, "min_visible_share must be from 0 to 1"),
        ({"keypoints": [(0, 0, 0)]}, "keypoints must be a dict"),
        ({"keypoints": {1: [(0, 0, 0)]}}, r"keypoints\[1\] must be a dict"),
        ({"keypoints": {1: {"tip": (0, 0)}}}, r"keypoints\[1\]\['tip'\] must have the shape"),
    ],
)
def test_a_bad_argument_is_named(label, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        label(oriel.Scene(), **options)
