// KHR_materials_unlit, and points and lines without normals.
#version 460

#include "render/material/master.glsl"

Surface evaluate(Hit hit, MaterialRecord material) {
    const vec3 color = base_color(hit, material);
    return Surface(color, 1, hit.normal * hit.side, 1, 0, color + material.emissive, false);
}
