import shutil
import struct
import subprocess
from pathlib import Path

import pytest

import oriel

SHADER = """#version 460
#include "oriel/pass.glsl"
layout(local_size_x = 8, local_size_y = 8) in;
void main() {
    const ivec2 pixel = oriel_pixel();
    oriel_store(vec4(oriel_id(pixel), oriel_chosen_id(pixel), OrielWords(oriel.parameters).at[0], 1));
}
"""


@pytest.mark.skipif(shutil.which("glslc") is None, reason="it needs glslc")
def test_a_pass_reads_ids_and_an_entity_that_another_hides(renderer):
    folder = Path(oriel.__file__).parent.parent
    command = ["glslc", "--target-env=vulkan1.3", "-fshader-stage=compute", f"-I{folder}", "-o", "-", "-"]
    spirv = subprocess.run(command, input=SHADER.encode(), capture_output=True, check=True).stdout
    scene = oriel.Scene()
    wall = scene.add(mesh=oriel.Mesh.box((2, 2, 0.1)), position=(1, 0, 1))
    ball = scene.add(mesh=oriel.Mesh.sphere())
    camera = oriel.Camera.look_at((0, 0, 4), (0, 0, 0), (32, 32))
    settings = {"antialiasing.samples": 1, "exposure.auto": False}

    oriel.add_pass(renderer, "show", spirv, reads="ids", chosen=[ball], parameters=struct.pack("I", 7))
    try:
        shown = renderer.render(scene, camera, outputs="linear", settings=settings).linear
        with pytest.raises(oriel.Error, match="already a pass show"):
            oriel.add_pass(renderer, "show", spirv)
    finally:
        oriel.remove_pass(renderer, "show")
    assert (shown[..., 0] == renderer.render(scene, camera, outputs="ids").ids).all()
    wall.visible = False
    assert (shown[..., 1] == renderer.render(scene, camera, outputs="ids").ids).all()
    assert shown[16, 17, :3].tolist() == [1, 2, 7]
    with pytest.raises(oriel.Error, match="not the SPIR-V"):
        oriel.add_pass(renderer, "bad", b"text")
