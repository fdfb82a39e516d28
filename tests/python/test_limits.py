"""Input that is over a limit is refused by name, within little memory and time."""

import json
import struct
import subprocess
import zlib

import pytest

CAPS = ("prlimit", f"--data={3 << 30}", "--cpu=30")


def scene(*entities):
    return {"scene.json": json.dumps({"entities": entities})}


def nested(depth, key, innermost):
    return f'{{"{key}": [' * depth + innermost + "]}" * depth


def model(**parts):
    return {"model.gltf": json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], **parts})}


def one_primitive(count, **primitive):
    return model(
        nodes=[{"mesh": 0}],
        meshes=[{"primitives": [{"attributes": {"POSITION": 0}, **primitive}]}],
        accessors=[{"componentType": 5126, "type": "VEC3", "count": count}],
    )


def png_header(side):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    header = chunk(b"IHDR" + struct.pack(">2I5B", side, side, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT" + zlib.compress(bytes(64))) + chunk(b"IEND")


def graph(nodes):
    text = json.dumps({"nodes": nodes, "outputs": {"roughness": list(nodes)[-1]}})
    return scene({"shape": {}, "material": {"graph": "graph.json"}}) | {"graph.json": text}


def chain(length, kind, key):
    return {f"n{i}": {"type": kind, key: f"n{i - 1}" if i else 0.5} for i in range(length)}


CASES = {
    "instances": (scene({"shape": {}, "copies": {"grid": {"count": [5000, 1, 5000]}}}), "20000000"),
    "lights": (scene(*[{"light": {}}] * 262_145), "262144"),
    "children": ({"scene.json": f'{{"entities": [{nested(100_000, "children", "{}")}]}}'}, "256"),
    "keys": ({"scene.json": json.dumps({f"k{i}": 0 for i in range(200_000)})}, "1024"),
    "distance": (scene({"scale": [1e15] * 3, "children": [{"position": [1e15, 0, 0], "shape": {}}]}), "1e+18"),
    "texture": (
        scene({"shape": {}, "material": {"base_color_texture": "a.png"}}) | {"a.png": png_header(60_000)},
        "16384",
    ),
    "heightmap": (scene({"terrain": {"heightmap": "a.png"}}) | {"a.png": png_header(60_000)}, "1638"),
    "environment": (
        {"scene.json": '{"environment": {"file": "a.hdr"}}', "a.hdr": "#?RADIANCE\n\n-Y 60000 +X 60000\n"},
        "a.hdr",
    ),
    "cube": ({"scene.json": '{"settings": {"grade": {"lut": "a.cube"}}}', "a.cube": "LUT_3D_SIZE 2000\n"}, "129"),
    "particles": (scene({"particles": {"rate": 1e7, "lifetime": [100, 100]}}), "16777216"),
    "scatter": (scene({"scatter": {"size": [1e6, 1e6], "density": 1e4, "genera": [{"shape": {}}]}}), "candidates"),
    "text": (scene({"text": {"text": "a" * 70_000}}), "65536"),
    "interface": ({"scene.json": f'{{"entities": [{{"ui": {{"root": {nested(40, "children", "{}")}}}}}]}}'}, "16"),
    "graph nodes": (graph(chain(5000, "sine", "value")), "1024"),
    "graph lookups": (graph(chain(100, "noise", "position")), "64"),
    "model json": ({"model.gltf": nested(100_000, "extras", "0")}, "128"),
    "model nodes": (model(nodes=[*({"children": [i + 1]} for i in range(100_000)), {}]), "4096"),
    "accessor": (one_primitive(2**31), "/accessors/0"),
    "zeros": (one_primitive(3 << 27), "/accessors/0"),
    "morph targets": (one_primitive(3, targets=[{"POSITION": 0}] * 5000), "4096"),
}


@pytest.mark.parametrize("name", CASES)
def test_too_much_is_named_and_costs_little(name, tmp_path):
    files, limit = CASES[name]
    for file, content in files.items():
        (tmp_path / file).write_bytes(content if isinstance(content, bytes) else content.encode())
    ended = subprocess.run([*CAPS, "oriel", "info", next(iter(files))], cwd=tmp_path, capture_output=True, text=True)
    # A fault in a graph is a warning, and its objects show checks.
    assert ended.returncode == (0 if name.startswith("graph") else 1), ended.stderr
    message = ended.stderr + ended.stdout
    assert limit in message.replace(",", "")
    assert any(file in message for file in files)
