// Unit vectors: making, transforming and packing them.
#ifndef ORIEL_RENDER_DIRECTIONS_GLSL
#define ORIEL_RENDER_DIRECTIONS_GLSL

const float pi = 3.14159265;

// Holds for vectors whose squared length a float cannot.
vec3 unit_or(vec3 v, vec3 otherwise) {
    const float largest = max(max(abs(v.x), abs(v.y)), abs(v.z));
    return largest > 1e-35 ? normalize(v / largest) : otherwise;
}

// The inverse transpose times the determinant, which exists even for a flattened instance.
mat3 cofactors(mat3 m) {
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}

vec2 sign_or_one(vec2 v) {
    return mix(vec2(1), vec2(-1), lessThan(v, vec2(0)));
}

// Cigolle and others 2014, "A survey of efficient representations for independent unit vectors".
vec2 to_octahedron(vec3 n) {
    const vec2 point = n.xy / (abs(n.x) + abs(n.y) + abs(n.z));
    return n.z >= 0 ? point : (1 - abs(point.yx)) * sign_or_one(point);
}

vec3 from_octahedron(vec2 point) {
    const float z = 1 - abs(point.x) - abs(point.y);
    return normalize(vec3(z >= 0 ? point : (1 - abs(point.yx)) * sign_or_one(point), z));
}

#endif
