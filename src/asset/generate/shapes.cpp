#include "asset/generate/shapes.h"

#include <cmath>
#include <functional>
#include <numbers>

#include "asset/input_limits.h"
#include "base/error.h"

namespace oriel {
namespace {

struct GridVertex {
    vec3 position;
    vec3 normal;
};

void check_segments(const char* shape, uint segments, uint least) {
    if (segments < least || segments > limits::shape_segments) {
        fail("a {} needs {} to {} segments, not {}", shape, least, limits::shape_segments, segments);
    }
}

/// Adds a grid of quads over the unit square of texture coordinates. Seen from the front, u runs right and v down.
void add_grid(MeshData& mesh, uvec2 quads, const std::function<GridVertex(dvec2 uv)>& surface) {
    const uint first = uint(mesh.positions.size());
    for (uint row = 0; row <= quads.y; ++row) {
        for (uint column = 0; column <= quads.x; ++column) {
            const dvec2 uv = dvec2(column, row) / dvec2(quads);
            const GridVertex point = surface(uv);
            mesh.positions.push_back(point.position);
            mesh.normals.push_back(point.normal);
            mesh.uv0.emplace_back(uv);
            if (row == quads.y || column == quads.x) continue;
            const uint top = first + row * (quads.x + 1) + column, bottom = top + quads.x + 1;
            mesh.indices.insert(mesh.indices.end(), {top, bottom, top + 1, top + 1, bottom, bottom + 1});
        }
    }
}

/// The horizontal unit vector at `u` turns: -Z at both 0 and 1, exactly, so that the seam closes; +Z at a half.
vec3 around(double u) {
    const double angle = 2 * std::numbers::pi * (u == 1 ? 0 : u);
    return {-std::sin(angle), 0, -std::cos(angle)};
}

void add_disc(MeshData& mesh, float radius, float y, float facing, uint segments) {
    const uint center = uint(mesh.positions.size());
    const auto add_vertex = [&](vec3 direction) {
        mesh.positions.push_back(direction * radius + vec3(0, y, 0));
        mesh.normals.emplace_back(0, facing, 0);
        mesh.uv0.push_back(vec2(direction.x, direction.z * facing) * 0.5f + 0.5f);
    };
    add_vertex(vec3(0));
    for (uint i = 0; i < segments; ++i) {
        add_vertex(around(double(i) / segments));
        const uint here = center + 1 + i, next = center + 1 + (i + 1) % segments;
        mesh.indices.insert(mesh.indices.end(), {center, facing > 0 ? here : next, facing > 0 ? next : here});
    }
}

}  // namespace

MeshData make_box(vec3 size) {
    MeshData mesh;
    for (const vec3 normal :
         {vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0), vec3(0, 0, 1), vec3(0, 0, -1)}) {
        const vec3 down = normal.y == 0 ? vec3(0, -1, 0) : vec3(0, 0, normal.y);
        const vec3 right = glm::cross(normal, down);
        add_grid(mesh, {1, 1}, [&](dvec2 uv) {
            return GridVertex{(normal * 0.5f + right * float(uv.x - 0.5) + down * float(uv.y - 0.5)) * size, normal};
        });
    }
    return mesh;
}

MeshData make_sphere(float radius, uint segments) {
    check_segments("sphere", segments, 3);
    MeshData mesh;
    add_grid(mesh, uvec2(segments), [&](dvec2 uv) {
        const float ring = uv.y == 1 ? 0 : float(std::sin(std::numbers::pi * uv.y));
        const vec3 normal = around(uv.x) * ring + vec3(0, std::cos(std::numbers::pi * uv.y), 0);
        return GridVertex{normal * radius, normal};
    });
    return mesh;
}

MeshData make_plane(vec2 size, uint segments) {
    check_segments("plane", segments, 1);
    MeshData mesh;
    add_grid(mesh, uvec2(segments), [&](dvec2 uv) {
        return GridVertex{vec3((uv.x - 0.5) * size.x, 0, (uv.y - 0.5) * size.y), vec3(0, 1, 0)};
    });
    return mesh;
}

MeshData make_cylinder(float radius, float height, uint segments) {
    check_segments("cylinder", segments, 3);
    MeshData mesh;
    add_grid(mesh, {segments, 1}, [&](dvec2 uv) {
        return GridVertex{around(uv.x) * radius + vec3(0, (0.5 - uv.y) * height, 0), around(uv.x)};
    });
    add_disc(mesh, radius, height / 2, 1, segments);
    add_disc(mesh, radius, -height / 2, -1, segments);
    return mesh;
}

MeshData make_capsule(float radius, float length, uint segments) {
    check_segments("capsule", segments, 3);
    constexpr double pi = std::numbers::pi;
    const uint cap_rows = divide_up(segments, 2u);
    const uint rows = 2 * cap_rows + 1;
    MeshData mesh;
    std::vector<float> arcs;  // of each vertex, from the top
    add_grid(mesh, {segments, rows}, [&](dvec2 uv) {
        const auto row = uint(std::lround(uv.y * rows));
        const bool is_lower = row > cap_rows;
        const double angle = pi / 2 * (row - uint(is_lower)) / cap_rows;
        const vec3 normal = around(uv.x) * (row == rows ? 0 : float(std::sin(angle))) + vec3(0, std::cos(angle), 0);
        arcs.push_back(float(angle) * radius + (is_lower ? length : 0));
        return GridVertex{normal * radius + vec3(0, (is_lower ? -length : length) / 2, 0), normal};
    });
    for (std::size_t vertex = 0; vertex < arcs.size(); ++vertex) mesh.uv0[vertex].y = arcs[vertex] / arcs.back();
    return mesh;
}

}  // namespace oriel
