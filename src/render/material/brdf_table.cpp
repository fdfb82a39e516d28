// Integrates over visible normals, drawn as in Dupuy and Benyoub 2023, "Sampling visible GGX normals with spherical
// caps".
#include "render/material/brdf_table.h"

#include <cmath>
#include <numbers>

#include "render/material/brdf_data.h"
#include "render/material/sheen_data.h"

namespace oriel {
namespace {

constexpr uint sample_count = 512;

/// A point of a Fibonacci lattice on a cylinder of height 1: a cosine, a sine and a height.
vec3 lattice_point(uint index) {
    const double angle = 2 * std::numbers::pi * std::numbers::phi * index;
    return {std::cos(angle), std::sin(angle), (index + 0.5) / sample_count};
}

/// Smith's function: masking is 1 / (1 + lambda).
float lambda(float cosine, float alpha) {
    return (std::sqrt(1 + alpha * alpha * (1 / (cosine * cosine) - 1)) - 1) / 2;
}

vec2 integrate(float n_dot_v, float alpha, const std::vector<vec3>& lattice) {
    const vec3 to_eye(std::sqrt(1 - n_dot_v * n_dot_v), 0, n_dot_v);
    const vec3 stretch(alpha, alpha, 1);
    const vec3 stretched_eye = glm::normalize(to_eye * stretch);
    const float masking = 1 + lambda(n_dot_v, alpha);
    vec2 sum(0);
    for (const vec3& point : lattice) {
        const float height = glm::mix(-stretched_eye.z, 1.0f, point.z);
        const vec3 on_cap(vec2(point) * std::sqrt(1 - height * height), height);
        const vec3 halfway = glm::normalize((on_cap + stretched_eye) * stretch);
        const float v_dot_h = glm::dot(to_eye, halfway);
        const float n_dot_l = 2 * v_dot_h * halfway.z - n_dot_v;
        if (n_dot_l <= 0) continue;
        const float tilt = 1 - v_dot_h;
        const float fresnel_weight = tilt * tilt * tilt * tilt * tilt;
        sum += vec2(1 - fresnel_weight, fresnel_weight) * masking / (masking + lambda(n_dot_l, alpha));
    }
    return sum / float(lattice.size());
}

/// As sheen_lobe in highlights.glsl, over normals drawn by their projected area.
float integrate_sheen(float n_dot_v, float alpha, const std::vector<vec3>& normals) {
    const vec3 to_eye(std::sqrt(1 - n_dot_v * n_dot_v), 0, n_dot_v);
    const float masking = 1 + sheen_lambda(n_dot_v, alpha);
    float sum = 0;
    for (const vec3& halfway : normals) {
        const float v_dot_h = glm::dot(to_eye, halfway);
        const float n_dot_l = 2 * v_dot_h * halfway.z - n_dot_v;
        if (n_dot_l > 0) sum += v_dot_h / (halfway.z * n_dot_v * (masking + sheen_lambda(n_dot_l, alpha)));
    }
    return sum / float(normals.size());
}

std::vector<vec3> sheen_normals(float alpha, std::vector<vec3> lattice) {
    for (vec3& point : lattice) {
        const float sine = std::pow(point.z, alpha / (2 * alpha + 1));
        point = {vec2(point) * sine, std::sqrt(std::max(1 - sine * sine, 1e-12f))};
    }
    return lattice;
}

}  // namespace

std::vector<vec3> make_brdf_table() {
    std::vector<vec3> lattice(sample_count);
    for (uint index = 0; index < sample_count; ++index) lattice[index] = lattice_point(index);
    std::vector<vec3> table;
    for (uint row = 0; row < brdf_table_side; ++row) {
        const float sheen_alpha =
            std::pow(std::max(float(row) / float(brdf_table_side - 1), least_sheen_roughness), 2.0f);
        const std::vector<vec3> normals = sheen_normals(sheen_alpha, lattice);
        for (uint column = 0; column < brdf_table_side; ++column) {
            const vec2 place = vec2(column, row) / float(brdf_table_side - 1);
            const float n_dot_v = std::max(place.x * place.x, 1e-4f);
            table.emplace_back(integrate(n_dot_v, place.y * place.y, lattice),
                               integrate_sheen(n_dot_v, sheen_alpha, normals));
        }
    }
    return table;
}

}  // namespace oriel
