"""Writes one small, lopsided solid in every format."""

import base64
import json
import struct
import zlib

import numpy as np

POINTS = np.array([(0, 0, 0), (2, 0, 0), (0, 1.5, 0), (0.25, 0.5, 1)], np.float32)
FACES = np.array([(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)])
CORNERS = POINTS[FACES].reshape(-1, 3)
# For each corner, with V running up. Faces that share a vertex give it different ones.
UVS = np.random.default_rng(0).integers(0, 17, (12, 2)) / 16
COLORS = np.array([(255, 0, 0), (10, 200, 30), (0, 0, 255), (128, 128, 128)])
RED = (0.8, 0.1, 0.2)
TEXELS = np.random.default_rng(1).integers(0, 256, (4, 4, 3))


def png(texels):
    def chunk(name, content):
        return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))

    height, width, channels = texels.shape
    rows = b"".join(b"\0" + row.astype(np.uint8).tobytes() for row in texels)
    header = struct.pack(">IIBBBBB", width, height, 8, {3: 2, 4: 6}[channels], 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def words(values):
    return " ".join(map(str, np.ravel(values).tolist()))


def linear(srgb):
    srgb = np.asarray(srgb) / 255
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


def gltf(color=(1, 1, 1), *, corners=CORNERS, roughness=0.6, colors=None, texels=None, is_cloud=False, **material):
    """The twin: the same surface in plain floats."""
    arrays = {"POSITION": corners, "COLOR_0": colors, "TEXCOORD_0": None if texels is None else UVS * (1, -1) + (0, 1)}
    arrays = {name: np.asarray(values, np.float32) for name, values in arrays.items() if values is not None}
    factors = {"baseColorFactor": [*color, 1], "metallicFactor": 0, "roughnessFactor": roughness}
    primitive = {"attributes": {name: index for index, name in enumerate(arrays)}, "material": 0}

    def uri(content):
        return "data:;base64," + base64.b64encode(content).decode()

    model = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [primitive | {"mode": 0 if is_cloud else 4}]}],
        "materials": [{"pbrMetallicRoughness": factors, "doubleSided": True, **material}],
        "buffers": [{"uri": uri(values.tobytes()), "byteLength": values.nbytes} for values in arrays.values()],
        "bufferViews": [{"buffer": index, "byteLength": one.nbytes} for index, one in enumerate(arrays.values())],
        "accessors": [
            {"bufferView": index, "componentType": 5126, "count": len(values), "type": f"VEC{values.shape[1]}"}
            for index, values in enumerate(arrays.values())
        ],
    }
    if texels is not None:
        factors["baseColorTexture"] = {"index": 0}
        model |= {"textures": [{"source": 0}], "images": [{"uri": uri(png(texels))}]}
    return json.dumps(model)


def obj(library="solid.mtl"):
    lines = [f"mtllib {library}", "o solid", "usemtl paint"]
    lines += [f"v {words(point)}" for point in POINTS] + [f"vt {words(uv)}" for uv in UVS]
    for index, face in enumerate(FACES):
        lines.append("f " + " ".join(f"{vertex + 1}/{3 * index + corner + 1}" for corner, vertex in enumerate(face)))
    return "\n".join(lines) + "\n"


def text_stl():
    loops = ("".join(f"vertex {words(point)}\n" for point in POINTS[face]) for face in FACES)
    facets = "".join(f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n" for loop in loops)
    return f"solid one\n{facets}endsolid one\n"


def binary_stl(corners=CORNERS):
    """Its header begins as a text file does, like those of SolidWorks."""
    facets = np.zeros(len(corners) // 3, [("normal", "<f4", 3), ("corners", "<f4", 9), ("attribute", "<u2")])
    facets["corners"] = np.reshape(corners, (-1, 9))
    return b"solid part".ljust(80) + struct.pack("<I", len(facets)) + facets.tobytes()


def ply(encoding, *, has_faces=True, texture=None):
    """With colours at its vertices, or with a texture and coordinates at its corners."""
    header = ["ply", f"format {encoding} 1.0", *([f"comment TextureFile {texture}"] if texture else [])]
    header += ["element vertex 4", *(f"property float {axis}" for axis in "xyz")]
    header += [f"property uchar {channel}" for channel in ("red", "green", "blue")]
    rows = [("3f3B", [*point.tolist(), *color]) for point, color in zip(POINTS, COLORS.tolist(), strict=True)]
    if has_faces:
        header += ["element face 4", "property list uchar int vertex_indices"]
        header += ["property list uchar float texcoord"] if texture else []
        for face, uvs in zip(FACES.tolist(), UVS.reshape(4, 6).tolist(), strict=True):
            rows.append(("B3iB6f", [3, *face, 6, *uvs]) if texture else ("B3i", [3, *face]))
    order = {"binary_little_endian": "<", "binary_big_endian": ">"}.get(encoding)
    body = (
        struct.pack(order + form, *row) if order else " ".join(map(str, row)).encode() + b"\n" for form, row in rows
    )
    return "\n".join([*header, "end_header\n"]).encode() + b"".join(body)


def stored_points(up, metres):
    """The solid as a file holds it that has this up axis and unit."""
    x, y, z = POINTS.T / metres
    return np.stack({"X": (y, -x, z), "Y": (x, y, z), "Z": (x, -z, y)}[up], axis=1)


def collada(up="Y", metres=1.0, *, texture=None, points=None):
    def source(name, values, parameters):
        return f"""<source id="{name}"><float_array id="{name}s" count="{values.size}">{words(values)}</float_array>
        <technique_common><accessor source="#{name}s" count="{len(values)}" stride="{len(parameters)}">
        {"".join(f'<param name="{one}" type="float"/>' for one in parameters)}</accessor></technique_common></source>"""

    diffuse = '<texture texture="image" texcoord="uv"/>' if texture else f"<color>{words(RED)} 1</color>"
    return f"""<?xml version="1.0" encoding="utf-8"?>
<COLLADA version="1.4.1"><asset><unit meter="{metres}"/><up_axis>{up}_UP</up_axis></asset>
<library_images><image id="image"><init_from>{texture or "none.png"}</init_from></image></library_images>
<library_effects><effect id="effect"><profile_COMMON><technique sid="common"><phong><diffuse>{diffuse}</diffuse>
  <shininess><float>30</float></shininess></phong></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="paint"><instance_effect url="#effect"/></material></library_materials>
<library_geometries><geometry id="solid"><mesh>
  {source("point", stored_points(up, metres) if points is None else points, "XYZ")}{source("uv", UVS, "ST")}
  <vertices id="vertices"><input semantic="POSITION" source="#point"/></vertices>
  <triangles material="paint" count="4"><input semantic="VERTEX" source="#vertices" offset="0"/>
  <input semantic="TEXCOORD" source="#uv" offset="1"/><p>{words(np.c_[FACES.ravel(), range(12)])}</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene"><node id="node" name="solid"><instance_geometry url="#solid">
  <bind_material><technique_common><instance_material symbol="paint" target="#paint"/></technique_common>
  </bind_material></instance_geometry></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>"""


def fbx_records(up, metres, connections):
    """Each record is a name, a list of values and a list of records. An id is a NumPy integer."""

    def settings(**values):
        kinds = {int: "int", float: "double", tuple: "Color"}
        rows = [[name, kinds[type(one)], "", "", *np.ravel(one).tolist()] for name, one in values.items()]
        return [("Properties70", [], [("P", row, []) for row in rows])]

    axes = {"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1} if up == "Z" else {"UpAxis": 1, "FrontAxis": 2}
    indices = np.c_[FACES[:, :2], ~FACES[:, 2]].ravel().astype("<i4")
    by_face = [("MappingInformationType", ["AllSame"], []), ("ReferenceInformationType", ["IndexToDirect"], [])]
    layer = [("LayerElement", [], [("Type", ["LayerElementMaterial"], []), ("TypedIndex", [0], [])])]
    geometry = [
        ("Vertices", [stored_points(up, metres).ravel().astype("<f8")], []),
        ("PolygonVertexIndex", [indices], []),
        ("LayerElementMaterial", [0], [*by_face, ("Materials", [np.zeros(1, "<i4")], [])]),
        ("Layer", [0], layer),
    ]
    paint = settings(DiffuseColor=RED, SpecularColor=(0.0, 0.0, 0.0))
    objects = [
        ("Geometry", [np.int64(1), "Geometry::solid", "Mesh"], geometry),
        ("Model", [np.int64(2), "Model::solid", "Mesh"], [("Version", [232], [])]),
        ("Material", [np.int64(3), "Material::paint", ""], [("ShadingModel", ["lambert"], []), *paint]),
    ]
    links = [("C", ["OO", *np.array(pair, np.int64)], []) for pair in [(2, 0), (1, 2), (3, 2), *connections]]
    return [
        ("FBXHeaderExtension", [], [("FBXVersion", [7400], [])]),
        ("GlobalSettings", [], settings(**axes, UnitScaleFactor=100.0 * metres)),
        ("Objects", [], objects),
        ("Connections", [], links),
    ]


def text_fbx(up="Y", metres=0.01, connections=()):
    def value(one):
        if isinstance(one, np.ndarray):
            return f"*{one.size} {{\na: {words(one).replace(' ', ',')}\n}}"
        return f'"{one}"' if isinstance(one, str) else str(one)

    def record(name, values, children):
        inner = " {\n" + "".join(record(*child) for child in children) + "}" if children else ""
        return f"{name}: {', '.join(map(value, values))}{inner}\n"

    return "; FBX 7.4.0 project file\n" + "".join(record(*one) for one in fbx_records(up, metres, connections))


def binary_fbx(up="Y", metres=0.01, connections=()):
    def value(one):
        if isinstance(one, np.ndarray):
            packed = zlib.compress(one.tobytes())
            return (b"d" if one.dtype.kind == "f" else b"i") + struct.pack("<III", one.size, 1, len(packed)) + packed
        if isinstance(one, str):
            text = "\0\1".join(reversed(one.split("::"))).encode()
            return b"S" + struct.pack("<I", len(text)) + text
        code, form = {np.int64: (b"L", "<q"), int: (b"I", "<i"), float: (b"D", "<d")}[type(one)]
        return code + struct.pack(form, one)

    def add_records(records):
        for name, values, children in records:
            start, packed = len(content), b"".join(map(value, values))
            content.extend(struct.pack("<IIIB", 0, len(values), len(packed), len(name)) + name.encode() + packed)
            if children:
                add_records(children)
            struct.pack_into("<I", content, start, len(content))
        content.extend(bytes(13))

    content = bytearray(b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400))
    add_records(fbx_records(up, metres, connections))
    return bytes(content)


def write(folder, files):
    """Writes files by their names, and returns the path of the first."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / next(iter(files))
