// A distorting lens, as the host plans it and a shader applies it. All of it has OpenCV's axes: X right, Y down and Z
// ahead.
#ifndef ORIEL_PROXY_LENS_DATA_H
#define ORIEL_PROXY_LENS_DATA_H

#include "base/shared.h"

SHARED_BEGIN

// The values of the public LensModel.
const uint lens_pinhole = 0;
const uint lens_fisheye = 1;
const uint lens_equirectangular = 2;

/// The faces of a cube around the eye look ahead, right, left, down, up and back.
const uint cube_face_count = 6;

SHARED_FUNCTION mat3 camera_from_face(uint face) {
    if (face == 1) return mat3(0, 0, -1, 0, 1, 0, 1, 0, 0);
    if (face == 2) return mat3(0, 0, 1, 0, 1, 0, -1, 0, 0);
    if (face == 3) return mat3(1, 0, 0, 0, 0, -1, 0, 1, 0);
    if (face == 4) return mat3(1, 0, 0, 0, 0, 1, 0, -1, 0);
    return face == 5 ? mat3(-1, 0, 0, 0, 1, 0, 0, 0, -1) : mat3(1, 0, 0, 0, 1, 0, 0, 0, 1);
}

struct LensShape {
    uint model;
    float widest_angle;  // from its axis: the rim of its image circle, where its polynomial may turn back
    vec4 radial;         // k1, k2 and k3, and a fisheye's k4
    vec3 denominator;    // a pinhole's k4, k5 and k6
    vec2 tangential;
    vec4 prism;
};

SHARED_END

#endif
