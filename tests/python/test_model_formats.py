"""OBJ, STL, PLY, COLLADA and FBX, against their twins in glTF."""

import os
import struct
import subprocess
from pathlib import Path

import model_files as files
import numpy as np
import pytest
from model_files import COLORS, FACES, POINTS, RED, TEXELS, gltf, linear, png, write
from pytest import approx
from worlds import PLAIN

import oriel

pytestmark = pytest.mark.filterwarnings("error")
DATA = Path(os.environ.get("ORIEL_TEST_DATA", "../shared/data"))
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="there is no test data; set ORIEL_TEST_DATA")

CAMERAS = oriel.Camera.look_at([(2, 2, 3), (-1, -1, -3)], (0.7, 0.5, 0.3), (32, 32))
GREY = (0.8, 0.8, 0.8)
IMAGE = png(TEXELS)
PAINT = f"newmtl paint\nKd {files.words(RED)}\nKs 1 1 1\nNs 30\n"
PHONG_30 = (2 / 32) ** 0.25
HOLES = np.indices((4, 4, 1)).sum(0) % 2 * 255
VERTEX_COLORS = gltf(colors=linear(COLORS[FACES.ravel()]))
TEXTURED = gltf(texels=TEXELS)


def as_on_windows(text):
    return "\ufeff" + text.replace("\n", "\r\n")


TWINS = {
    "obj": ({"a.obj": files.obj(), "solid.mtl": PAINT}, gltf(RED, roughness=PHONG_30)),
    "obj from Windows": (
        {
            "À b.OBJ": as_on_windows(files.obj("Looks\\my paint.MTL")).replace("f 1/1", "f -4/1 \\\r\n"),
            "looks/my paint.mtl": as_on_windows("newmtl paint\nTr 1\nPr 0.6\nmap_Kd C:\\Users\\é\\A B.png"),
            "a b.png": IMAGE,
        },
        TEXTURED,
    ),
    "obj with holes": (
        {
            "a.obj": files.obj(),
            "solid.mtl": PAINT + "map_Kd a.png\nmap_d holes.png",
            "a.png": IMAGE,
            "holes.png": png(HOLES.repeat(3, 2)),
        },
        gltf(RED, roughness=PHONG_30, texels=np.dstack([TEXELS, HOLES]), alphaMode="MASK"),
    ),
    "text stl": ({"a.stl": files.text_stl()}, gltf(GREY)),
    "text stl from Windows": ({"A.STL": as_on_windows(files.text_stl().upper().replace("ONE", "É"))}, gltf(GREY)),
    "binary stl": ({"a.stl": files.binary_stl() + b"\n"}, gltf(GREY)),
    "text ply": ({"a.ply": as_on_windows(files.ply("ascii").decode())}, VERTEX_COLORS),
    "little ply": ({"a.ply": files.ply("binary_little_endian")}, VERTEX_COLORS),
    "big ply with seams": ({"a.ply": files.ply("binary_big_endian", texture="a b.png"), "a b.png": IMAGE}, TEXTURED),
    "point cloud": (
        {"a.ply": files.ply("ascii", has_faces=False)},
        gltf(corners=POINTS, colors=linear(COLORS), is_cloud=True),
    ),
    "collada": ({"a.dae": as_on_windows(files.collada())}, gltf(RED, roughness=PHONG_30)),
    "collada, Z up, in inches": ({"a.dae": files.collada("Z", 0.0254)}, gltf(RED, roughness=PHONG_30)),
    "collada, X up": (
        {"a.dae": files.collada("X", texture="a%20b.png"), "a b.png": IMAGE},
        gltf(texels=TEXELS, roughness=PHONG_30),
    ),
    "text fbx": ({"a.fbx": as_on_windows(files.text_fbx())}, gltf(RED, roughness=1)),
    "binary fbx, Z up, in metres": ({"a.fbx": files.binary_fbx("Z", 1)}, gltf(RED, roughness=1)),
}


def draw(renderer, file, cameras=CAMERAS):
    return renderer.render_batch(oriel.Scene.load(file), cameras, outputs=("linear", "depth"), settings=PLAIN)


def triangles_of(model):
    return sum(node.triangles for node in model.nodes)


@pytest.mark.parametrize("name", TWINS)
def test_a_model_is_drawn_as_its_twin(renderer, tmp_path, name):
    given, twin = TWINS[name]
    found, expected = draw(renderer, write(tmp_path, given)), draw(renderer, write(tmp_path, {"twin.gltf": twin}))
    assert (expected.depth > 0).sum() >= (4 if name == "point cloud" else 200)
    assert found.depth == approx(expected.depth, abs=1e-4)
    assert found.linear == approx(expected.linear, abs=0.004)


def test_a_concave_polygon_keeps_its_area(tmp_path):
    outline = [(2, 1), (1, 1), (1, 2), (0, 2), (0, 0), (2, 0)]
    points = [f"{x} {y} 0\n" for x, y in outline]
    header = "ply\nformat ascii 1.0\nelement vertex 6\n" + "".join(f"property float {axis}\n" for axis in "xyz")
    header += "element face 1\nproperty list uchar int vertex_index\nend_header\n"
    for given in (
        {"a.ply": header + "".join(points) + "6 0 1 2 3 4 5"},
        {"a.obj": "".join("v " + point for point in points) + "f 1 2 3 4 5 6"},
    ):
        model = oriel.Model(write(tmp_path, given))
        (mesh,) = model.primitives(model.nodes[-1].name)
        a, b, c = np.moveaxis(mesh["positions"][mesh["triangles"]], 1, 0)
        areas = np.cross(b - a, c - a)[:, 2] / 2
        assert (areas > 0).all()
        assert areas.sum() == approx(3)


def test_a_survey_keeps_its_millimetres(tmp_path):
    points = np.array([(500_000.001, 5_400_000.002, 10), (500_001.003, 5_400_002.004, 11)])
    header = "ply\nformat binary_little_endian 1.0\nelement vertex 2\n"
    header += "".join(f"property double {axis}\n" for axis in "xyz") + "end_header\n"
    model = oriel.Model(write(tmp_path, {"a.ply": header.encode() + points.tobytes()}))
    assert model.bounds == approx(points, abs=1e-5)


TWO_LISTS = files.collada().replace(
    "</mesh>", '<triangles count="1"><input semantic="VERTEX" source="#vertices"/><p>0 1 {}</p></triangles></mesh>'
)


@pytest.mark.parametrize(
    ("given", "warning", "triangles"),
    [
        ({"a.obj": files.obj()}, "mtllib names .*solid.mtl.*drawn without its materials", 4),
        ({"a.obj": files.obj(), "solid.mtl": "newmtl paint\nKd red"}, "MTL file cannot be parsed", 4),
        ({"a.obj": files.obj(), "solid.mtl": PAINT + "map_Kd no.png"}, "no.png.*drawn without this texture", 4),
        ({"a.obj": files.obj(), "solid.mtl": PAINT + "bump a.png", "a.png": png(HOLES.repeat(3, 2))}, "heights", 4),
        ({"a.obj": files.obj() + "f 1 2 99", "solid.mtl": PAINT}, "line 24 has the corner '99'", 4),
        ({"a.obj": files.obj() + "f 1 2", "solid.mtl": PAINT}, "line 24 has too few corners", 4),
        ({"a.stl": files.binary_stl(np.r_[files.CORNERS, np.full((3, 3), np.nan)])}, "NaN", 4),
        ({"a.ply": files.ply("ascii").replace(b"3 0 2 1", b"3 0 2 9")}, "the index 9, but there are 4 vertices", 3),
        ({"a.dae": TWO_LISTS.format(4)}, "<p> in line .* has the index 4", 4),
        ({"a.dae": TWO_LISTS.format("x")}, "'x', which is not an index", 4),
    ],
)
def test_a_flaw_costs_only_its_part(tmp_path, given, warning, triangles):
    with pytest.warns(UserWarning, match=f"{next(iter(given))}: .*{warning}"):
        assert triangles_of(oriel.Model(write(tmp_path, given))) == triangles


def doubling_collada(levels):
    nodes = (f'<node id="n{n}">' + f'<instance_node url="#n{n + 1}"/>' * 2 + "</node>" for n in range(levels))
    text = files.collada().replace("<scene>", f"<library_nodes>{''.join(nodes)}</library_nodes><scene>")
    return text.replace("</node></visual", '<instance_node url="#n0"/></node></visual')


@pytest.mark.parametrize(
    ("name", "content", "error"),
    [
        ("a.stl", files.binary_stl()[:-1], "promises 4 triangles, but it holds 3"),
        ("a.stl", bytes(80) + struct.pack("<I", 2**31) + bytes(100), "promises 2147483648 triangles"),
        ("a.stl", files.text_stl()[:200], "is truncated"),
        ("a.ply", files.ply("ascii")[:-8], "is truncated"),
        ("a.ply", files.ply("binary_big_endian")[:-1], "is truncated"),
        ("a.ply", files.ply("ascii").replace(b"vertex 4", b"vertex 4000000000"), "promises 4000000000"),
        ("a.obj", "v 0 0 0\nf 1 2 3\n", "line 2 has the corner '2'"),
        ("a.obj", "<html>Not found</html>", "is not an OBJ file"),
        ("a.dae", files.collada()[:-30], "is truncated"),
        ("a.dae", files.collada().replace('count="12"', 'count="2000000000"', 1), "promises 2000000000 values"),
        ("a.dae", files.collada().replace("</node>", '<instance_node url="#node"/></node>'), "cycle"),
        ("a.dae", doubling_collada(40), "past the limit of 4194304 nodes"),
        ("a.fbx", files.binary_fbx()[:-40], "is truncated"),
        ("a.fbx", files.binary_fbx().replace(b"d\x0c\0\0\0", b"d\0\0\0\x18"), "promises 3221225472 bytes"),
        ("a.fbx", files.binary_fbx(connections=[(2, 2)]), "cycle"),
        ("a.fbx", files.text_fbx(connections=[(2, 2)]), "cycle"),
        ("a.fbx", files.text_fbx()[:-40], "is truncated"),
        ("a.fbx", files.text_fbx().replace("*12", "*2000000000"), "promises more values"),
        ("a.fbx", files.text_fbx().replace("Layer: 0", "Layer:"), "Layer without a number"),
        ("a.fbx", "A: {\n" * 100_000, "nests deeper"),
        *((f"a.{extension}", "", "") for extension in ("obj", "stl", "ply", "dae", "fbx", "urdf")),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_a_file_of_which_nothing_can_be_trusted_is_refused(tmp_path, name, content, error):
    with pytest.raises(oriel.Error, match=f"{name}: .*{error}"):
        oriel.Model(write(tmp_path, {name: content}))


@pytest.mark.parametrize(
    "given",
    [
        {"in/a.obj": files.obj("../out/solid.mtl"), "out/solid.mtl": PAINT + "map_Kd a.png"},
        {"in/a.obj": files.obj(), "in/solid.mtl": PAINT + "map_Kd ../out/a.png"},
        {"in/a.ply": files.ply("ascii", texture="../out/a.png")},
        {"in/a.dae": files.collada(texture="../out/a.png")},
    ],
)
def test_a_model_reads_outside_its_folder_only_if_allowed(tmp_path, given):
    file = write(tmp_path, given | {"out/a.png": IMAGE})
    with pytest.raises(oriel.Error, match=r"outside the model's folder.*--allow"):
        oriel.Model(file)
    with pytest.raises(oriel.Error, match="confined"):
        oriel.Model(file, allow=tmp_path / "out", confine_to=tmp_path / "in")
    model = oriel.Model(file, allow=tmp_path / "out")
    assert model.material(model.materials[0])["textures"] == ["base_color_texture"]


def test_a_baked_model_is_drawn_as_its_source(renderer, tmp_path):
    source = write(tmp_path, TWINS["obj with holes"][0])
    subprocess.run(["oriel", "bake", source, "-o", tmp_path / "a.oriel"], check=True)
    assert draw(renderer, tmp_path / "a.oriel").depth == approx(draw(renderer, source).depth)


@needs_data
def test_a_scanned_bottle_has_the_same_seams_in_three_files():
    def corners_of(name):
        model = oriel.Model(DATA / "formats/fuze" / name)
        assert model.material(model.materials[0])["textures"] == ["base_color_texture"]
        (mesh,) = model.primitives(model.nodes[-1].name)
        assert len(mesh["triangles"]) == 1000
        return np.unique(np.c_[mesh["positions"], mesh["uvs"]], axis=0)

    expected = corners_of("fuze.obj")
    for name in ("fuze.ply", "fuze_ascii.ply"):
        distances = np.linalg.norm(corners_of(name)[:, None] - expected, axis=2)
        assert max(distances.min(0).max(), distances.min(1).max()) < 1e-3


@needs_data
def test_a_mesh_keeps_its_several_materials():
    model = oriel.Model(DATA / "formats/fbx/blender_suzanne_multimaterial_7400_binary.fbx")
    assert triangles_of(model) == 968
    assert len({tuple(model.material(name)["base_color"]) for name in model.materials}) > 3


@needs_data
def test_a_skinned_character_takes_the_pose_that_maya_exported(renderer):
    folder = DATA.resolve() / "formats/fbx"
    posed, exported = oriel.Scene(), oriel.Scene()
    posed.add(model=str(folder / "maya_kenney_character_7700_binary.fbx"))
    exported.add(model=str(folder / "maya_kenney_character_4.obj"), scale=(0.01,) * 3)  # Maya works in centimetres
    low, high = exported.bounds
    camera = oriel.Camera.look_at(high + (high - low) * (1, 0, 1), (low + high) / 2, (64, 64))

    def depth_of(scene):
        return renderer.render(scene, camera, outputs="depth", settings=PLAIN).depth

    def share_unlike():
        return (np.abs(depth_of(posed) - expected) > 0.002 * high[1]).sum() / (expected > 0).sum()

    expected = depth_of(exported)
    assert share_unlike() > 0.2
    posed.time = 4 / 24
    assert share_unlike() < 0.02
