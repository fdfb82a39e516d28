#include "render/cached/cache_domains.h"

#include <map>

#include "render/ray/bvh_fitting.h"

namespace oriel {
namespace {

/// In metres. Rays start within this distance of their anchor, where floats resolve 30 micrometres.
constexpr double anchor_spacing = 256;

/// A smaller tile shows too little of the walls around a narrow passage.
constexpr float least_tile_pixels = 4;

dvec3 shared_anchor(const ViewProxy& view) {
    const Box& bounds = view.world_bounds;
    if (!bounds.empty() && glm::distance(bounds.min, bounds.max) < anchor_spacing) return anchor_within(bounds);
    return glm::round(view.eye / anchor_spacing) * anchor_spacing + 0.0;  // which makes a negative zero positive
}

/// All that a probe's light depends on, beside its place and the state of its world.
struct DomainKey {
    std::uint64_t world = 0;  // see IrradianceCache::number_of
    std::uint64_t replica = no_replica;
    std::array<double, 3> anchor{};
    std::uint64_t own_number = 0;  // of a view that shares nothing
    std::array<uint, 4> settings{};
};
static_assert(sizeof(DomainKey) == 64, "it is hashed as bytes, and so must have no padding");

/// The distance between the probes of surfaces, in a view's pixels.
float probe_pixels(uvec2 size, const LightingSettings& settings) {
    if (settings.probe_spacing > 0) return std::max(settings.probe_spacing, 1.0f);
    constexpr float probes_per_side = 30;
    constexpr float least_pixels = 16;
    constexpr float least_probes_per_side = 9;
    const float side = std::sqrt(float(size.x) * float(size.y));
    return std::max({side / probes_per_side, std::min(least_pixels, side / least_probes_per_side), 1.0f});
}

}  // namespace

CacheDomains assign_domains(IrradianceCache& cache, const GpuScene& scene, std::span<const ViewProxy> views,
                            const DomainOptions& options) {
    const RenderSettings& settings = options.settings;
    const LightingSettings& lighting = settings.lighting;
    const bool has_own_sky = settings.atmosphere.enabled || settings.clouds.enabled;
    const uint switches = settings.shadows.enabled | settings.atmosphere.enabled << 1 | settings.clouds.enabled << 2;

    CacheDomains domains;
    std::map<std::uint64_t, uint> owners;
    uint tile_count = 0;
    for (const ViewProxy& view : views) {
        DomainKey key{.world = cache.number_of(view.world),
                      .replica = options.replicas_differ ? view.replica : no_replica,
                      .settings = {switches, lighting.seed, lighting.probe_samples, lighting.max_bounces}};
        ViewProxy& anchored = domains.anchored.emplace_back(view);
        // A still's sky, terrain and scatter follow its camera.
        const bool is_alone = has_own_sky || view.cut != 0 || scene.scatter().has_any(view.world);
        if (!options.is_real_time && is_alone) {
            key.own_number = cache.unique_number();
        } else if (!options.is_real_time) {
            anchored.eye = shared_anchor(view);
            key.anchor = {anchored.eye.x, anchored.eye.y, anchored.eye.z};
        }
        const std::uint64_t domain = std::hash<std::string_view>()({reinterpret_cast<const char*>(&key), sizeof(key)});
        const Box bounds = view.world_bounds.empty() ? Box{view.eye - 1.0, view.eye + 1.0} : view.world_bounds;
        const float spacing = probe_pixels(view.size, lighting);
        const uvec2 tiles = glm::ceil(vec2(view.size) / std::max(spacing, least_tile_pixels));
        domains.rows.push_back({.domain = uvec2(domain, domain >> 32),
                                .owner = owners.try_emplace(domain, uint(domains.rows.size())).first->second,
                                .probe_pixels = spacing,
                                .bounds_center = (bounds.min + bounds.max) / 2.0,
                                .bounds_radius = float(glm::distance(bounds.min, bounds.max) / 2),
                                .tiles = tiles,
                                .first_tile = tile_count});
        tile_count += tiles.x * tiles.y;
    }
    return domains;
}

}  // namespace oriel
