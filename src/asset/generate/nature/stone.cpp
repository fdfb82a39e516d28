// Boulders and cliffs: solids that planes have cut and weather has worn.
#include <algorithm>
#include <array>
#include <cmath>

#include "asset/generate/nature/shelter.h"
#include "asset/generate/nature/surface_net.h"
#include "base/parallel.h"

namespace oriel::nature {
namespace {

/// Gives each triangle the texture coordinates of the side of a box that it faces most.
Part wrap_in_texture(const Part& bare, float tile_size) {
    Part part{stone_material()};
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
            if (!copy) copy = part.add(vertex);
            part.indices.push_back(*copy);
        }
    }
    return part;
}

/// Hollows are dark, and moss grows in patches of about `patch_size` where the rain falls.
void weather(Part& part, const Solid& solid, float patch_size, uint seed) {
    parallel_for_small(
        part.vertices.size(),
        [&](std::size_t i) {
            Vertex& vertex = part.vertices[i];
            const float probe = patch_size / 4;
            const float exposed = std::clamp(solid(vertex.position + vertex.normal * probe) / probe, 0.0f, 1.0f);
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
    explicit Cliff(Dice& dice) : seed_(dice.bits()), dip_(dice.in_disc() * 0.07f) {
        for (float top = -4; beds_.empty() || beds_.back().top < 16;) {
            const float thickness = dice.share() < 0.35f ? dice.between(1.4f, 2.3f) : dice.between(0.6f, 1.1f);
            top += thickness;
            beds_.push_back({top, thickness, dice.around(0.35f), dice.share(), dice.bits()});
        }
    }

    float distance(vec3 point) const {
        constexpr float most_relief = 2.6f;
        if (const float rough = massif(point); std::abs(rough) > most_relief) return rough;
        const float level = level_of(point);
        const Bed& bed = bed_at(level);
        const Cell block = tiled_cell(vec2(point.x, point.z) / (64 * (1.6f + bed.thickness)), ivec2(64), bed.seed);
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

Sketch make_rock(Dice& dice) {
    const vec3 radii{dice.between(0.85f, 1.05f), dice.between(0.55f, 0.75f), dice.between(0.65f, 0.9f)},
        middle = up * 0.25f;
    std::array<vec4, 26> cuts{};
    for (vec4& cut : cuts) {
        const vec3 normal = dice.direction();
        cut = vec4(normal, -glm::length(normal * radii) * dice.between(0.62f, 0.95f));
    }
    const uint seed = dice.bits();
    const Solid solid = [&](vec3 point) {
        float distance = (glm::length((point - middle) / radii) - 1.08f) * 0.7f;
        for (const vec4& cut : cuts) distance = std::max(distance, glm::dot(cut, vec4(point - middle, 1)));
        return distance + 0.045f * solid_noise(point * vec3(2, 4, 2), 3, seed);
    };
    Part part = mesh_solid(solid, middle - radii * 1.25f, middle + radii * 1.25f, 0.065f);
    weather(part, solid, 0.45f, seed + 1);
    for (Vertex& vertex : part.vertices) vertex.openness = glm::mix(0.45f, 1.0f, ramp(-0.1f, 0.35f, vertex.position.y));
    return {wrap_in_texture(part, 2)};
}

Sketch make_cliff(Dice& dice) {
    const Cliff cliff(dice);
    const Solid solid = [&](vec3 point) { return std::max(cliff.distance(point), -2 - point.y); };
    Part part = mesh_solid(solid, {-13.5f, -2.4f, -10}, {13.5f, 12.5f, 10}, 0.26f);
    part.material = stone_material();
    const Shelter shelter(part);
    parallel_for_small(
        part.vertices.size(),
        [&](std::size_t i) {
            Vertex& vertex = part.vertices[i];
            vertex.color = cliff.color_at(vertex.position);
            const float open =
                shelter.opening_at(vertex.position + vertex.normal * shelter.cell_size(), vertex.normal).share;
            vertex.openness = 0.45f + 0.55f * open;
        },
        512);
    weather(part, solid, 2, dice.bits());
    return {wrap_in_texture(part, 5)};
}

}  // namespace oriel::nature
