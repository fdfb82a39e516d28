// Boulders and cliffs: solids that planes have cut and weather has worn.
#include <algorithm>
#include <array>
#include <cmath>

#include "asset/generate/nature/noise.h"
#include "asset/generate/nature/sky_occlusion.h"
#include "asset/generate/nature/surface_net.h"
#include "base/parallel.h"

namespace oriel::nature {
namespace {

/// Gives each triangle the texture coordinates of the side of a box that it faces most.
Submesh wrap_in_texture(const Submesh& bare, float tile_size) {
    Submesh submesh{stone_material()};
    std::vector<std::array<std::optional<uint>, 3>> copies(bare.vertices.size());
    for (std::size_t i = 0; i < bare.indices.size(); i += 3) {
        const std::span<const uint> corners(&bare.indices[i], 3);
        vec3 facing(0);
        for (const uint corner : corners) facing += bare.vertices[corner].normal;
        facing = glm::abs(facing);
        const int axis = facing.y > std::max(facing.x, facing.z) ? 1 : facing.x > facing.z ? 0 : 2;
        for (const uint corner : corners) {
            std::optional<uint>& copy = copies[corner][axis];
            Vertex vertex = bare.vertices[corner];
            vertex.uv = vec2(vertex.position[axis == 0 ? 2 : 0], -vertex.position[axis == 1 ? 2 : 1]) / tile_size;
            if (!copy) copy = submesh.add(vertex);
            submesh.indices.push_back(*copy);
        }
    }
    return submesh;
}

/// Hollows are dark, and moss grows in patches of about `patch_size` where the rain falls.
void weather(Submesh& submesh, const DistanceField& field, float patch_size, uint seed) {
    parallel_for_small(
        submesh.vertices.size(),
        [&](std::size_t i) {
            Vertex& vertex = submesh.vertices[i];
            const float probe = patch_size / 4;
            const float exposed = std::clamp(field(vertex.position + vertex.normal * probe) / probe, 0.0f, 1.0f);
            const float patches = solid_noise(vertex.position / patch_size, 4, seed);
            const float moss = ramp(
                0.7f, 0.95f,
                0.85f * vertex.normal.y + patches + 0.35f * solid_noise(vertex.position * (7 / patch_size), 1, seed));
            vertex.color = glm::mix(vertex.color * glm::mix(0.55f, 1.0f, exposed), vec3(0.42f, 0.54f, 0.14f), moss);
        },
        512);
}

/// Beds of stone that dip a little. Joints break each into blocks, and some stand out further than others.
class Cliff {
public:
    explicit Cliff(Random& random) : seed_(random.bits()), dip_(random.in_disc() * 0.07f) {
        for (float top = -4; beds_.empty() || beds_.back().top < 16;) {
            const float thickness = random.uniform() < 0.35f ? random.between(1.4f, 2.3f) : random.between(0.6f, 1.1f);
            top += thickness;
            beds_.push_back({top, thickness, random.around(0.35f), random.uniform(), random.bits()});
        }
    }

    float distance(vec3 point) const {
        constexpr float most_relief = 2.6f;
        if (const float rough = massif(point); std::abs(rough) > most_relief) return rough;
        const float level = level_of(point);
        const Bed& bed = bed_at(level);
        const WorleySample block =
            tiled_worley(vec2(point.x, point.z) / (64 * (1.6f + bed.thickness)), ivec2(64), bed.seed);
        // Each bed takes its outline from near its middle, which makes steps of slopes.
        const vec3 sample = point + up * (0.7f * (bed.top - bed.thickness / 2 - level));
        const float seam = std::min(bed.top - level, level - bed.top + bed.thickness);
        return massif(sample) + bed.inset + 0.35f * block.traits.x +
               0.6f * glm::dot(block.offset, vec2(block.traits.y, block.traits.z)) + 0.22f * ramp(0.2f, 0, seam) +
               0.25f * ramp(0.1f, 0, block.edge) + 0.9f * solid_noise(point * vec3(0.22f, 0.1f, 0.22f), 3, seed_);
    }

    /// Beds differ in hue, and water leaves dark streaks down them.
    vec3 color_at(vec3 point) const {
        const vec3 hue = glm::mix(vec3(0.85f, 0.84f, 0.84f), vec3(1, 0.9f, 0.74f), bed_at(level_of(point)).warmth);
        return hue * (1 - 0.45f * ramp(0.05f, 0.5f, solid_noise(point * vec3(0.9f, 0.08f, 0.9f), 3, seed_ + 1)));
    }

private:
    struct Bed {
        float top;
        float thickness;
        float inset;
        float warmth;
        uint seed;
    };

    /// A flat-topped mound, whose +Z side is hollowed out from below.
    static float massif(vec3 point) {
        const vec2 plan = vec2(point.x / 10.5f, point.z / 7.5f) * vec2(point.x / 10.5f, point.z / 7.5f);
        const float taper = point.y * (point.z > 0 ? 0.3f * plan.x : 0.3f * std::min(plan.x + plan.y, 1.0f));
        const float walls = (std::sqrt(std::sqrt(plan.x * plan.x + plan.y * plan.y + plan.x * plan.y)) - 1) * 8 + taper;
        const float top = point.y - 10 + 2 * plan.x;
        const float hollow = (1 - glm::length((point - vec3(0, 0, 8.5f)) / vec3(10, 6.2f, 7.5f))) * 6.5f;
        return std::max({walls, top, hollow});
    }

    float level_of(vec3 point) const {
        return point.y + glm::dot(dip_, vec2(point.x, point.z)) + 0.5f * solid_noise(point * 0.15f, 1, seed_ + 2);
    }
    const Bed& bed_at(float level) const {
        return *std::ranges::lower_bound(beds_.begin(), beds_.end() - 1, level, {}, &Bed::top);
    }

    uint seed_;
    vec2 dip_;
    std::vector<Bed> beds_;
};

}  // namespace

Submeshes make_rock(Random& random) {
    const vec3 radii{random.between(0.85f, 1.05f), random.between(0.55f, 0.75f), random.between(0.65f, 0.9f)},
        middle = up * 0.25f;
    std::array<vec4, 26> cuts{};
    for (vec4& cut : cuts) {
        const vec3 normal = random.direction();
        cut = vec4(normal, -glm::length(normal * radii) * random.between(0.62f, 0.95f));
    }
    const uint seed = random.bits();
    const DistanceField field = [&](vec3 point) {
        float distance = (glm::length((point - middle) / radii) - 1.08f) * 0.7f;
        for (const vec4& cut : cuts) distance = std::max(distance, glm::dot(cut, vec4(point - middle, 1)));
        return distance + 0.045f * solid_noise(point * vec3(2, 4, 2), 3, seed);
    };
    Submesh submesh = mesh_distance_field(field, middle - radii * 1.25f, middle + radii * 1.25f, 0.065f);
    weather(submesh, field, 0.45f, seed + 1);
    for (Vertex& vertex : submesh.vertices)
        vertex.sky_visibility = glm::mix(0.45f, 1.0f, ramp(-0.1f, 0.35f, vertex.position.y));
    return {wrap_in_texture(submesh, 2)};
}

Submeshes make_cliff(Random& random) {
    const Cliff cliff(random);
    const DistanceField field = [&](vec3 point) { return std::max(cliff.distance(point), -2 - point.y); };
    Submesh submesh = mesh_distance_field(field, {-13.5f, -2.4f, -10}, {13.5f, 12.5f, 10}, 0.26f);
    submesh.material = stone_material();
    const SkyOcclusion occlusion(submesh);
    parallel_for_small(
        submesh.vertices.size(),
        [&](std::size_t i) {
            Vertex& vertex = submesh.vertices[i];
            vertex.color = cliff.color_at(vertex.position);
            const float open =
                occlusion.bent_cone_at(vertex.position + vertex.normal * occlusion.cell_size(), vertex.normal)
                    .visibility;
            vertex.sky_visibility = 0.45f + 0.55f * open;
        },
        512);
    weather(submesh, field, 2, random.bits());
    return {wrap_in_texture(submesh, 5)};
}

}  // namespace oriel::nature
