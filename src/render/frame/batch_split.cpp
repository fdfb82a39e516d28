#include "render/frame/batch_split.h"

#include <set>

#include "render/frame/sample_passes.h"
#include "render/path/trace_paths.h"

namespace oriel {
namespace {

/// An estimate: a part that turns out too large is halved.
double bytes_of(const FrameGroup& group, const FrameRequest& request, bool has_layers) {
    const RenderSettings& settings = group.settings;
    const OutputSet outputs = drawn_outputs(request, group);
    const bool is_lit = outputs.has_color();
    const bool has_maps = is_lit && settings.shadows.enabled && group.maps_suns();
    const bool fits_scenes = has_maps && settings.shadows.fit == ShadowFit::scene;
    double pixel_bytes = group.fuses ? 24 + (is_lit && has_layers) * 96 : is_lit ? 128 : 64;
    if (is_lit) {
        pixel_bytes += (settings.antialiasing.samples > 1) * 32 + outputs.has(Output::linear) * 32 +
                       settings.gtao.enabled * 16 + settings.ssr.enabled * 48 + (has_maps && !fits_scenes) * 40;
    }
    pixel_bytes += (is_lit && settings.blurs()) * 48 + needs_sensor(request, group) * 64;
    // A film with the denoiser's buffers, and at least one path.
    if (path_samples(request, group) > 0) pixel_bytes += 300 + bytes_per_path;
    const bool has_media =
        is_lit && (settings.atmosphere.enabled || settings.clouds.enabled || settings.fog.density > 0);
    const double view_bytes = has_media ? 4 << 20 : 64 << 10;
    const double world_bytes =
        fits_scenes ? 4.0 * settings.shadows.scene_resolution * settings.shadows.scene_resolution : 0;

    double bytes = 0;
    std::set<std::pair<WorldId, uint>> cuts;
    for (const ViewProxy& view : group.views) {
        bytes += pixel_bytes * view.size.x * view.size.y + view_bytes;
        if (fits_scenes && cuts.emplace(view.world, view.cut).second) bytes += world_bytes;
    }
    return bytes;
}

}  // namespace

std::size_t views_at_once(const FrameGroup& group, const FrameRequest& request, const GpuScene& scene,
                          const gpu::DeviceInfo& device) {
    // A CPU gains nothing by large parts, and a batch can only be cancelled between them.
    const std::uint64_t usual = std::min(device.memory_bytes / 4, std::uint64_t{device.is_cpu ? 256u : 3072u} << 20);
    const std::uint64_t budget = request.batch->working_bytes > 0 ? request.batch->working_bytes : usual;
    const auto count = double(group.views.size());
    // Each wavefront reads and writes the film, so it should hold several samples of all the views.
    const uint samples = path_samples(request, group);
    const double paths = count * group.views[0].size.x * group.views[0].size.y * std::min(samples, 4u);
    const double parts = std::ceil(std::max({bytes_of(group, request, scene.any_translucent()) / double(budget),
                                             count / max_views, paths / paths_at_once(request, samples, device)}));
    return std::size_t(std::ceil(count / group.faces / parts)) * group.faces;
}

uint paths_at_once(const FrameRequest& request, uint samples, const gpu::DeviceInfo& device) {
    // A GPU needs many, since the last bounces of any wavefront leave it nearly idle. A long still is worth more
    // memory.
    constexpr uint long_still_samples = 32;
    const std::uint64_t usual = device.is_cpu ? 1 << 18 : samples < long_still_samples ? 1 << 22 : 1 << 23;
    const std::uint64_t budget =
        request.batch && request.batch->working_bytes > 0 ? request.batch->working_bytes / 2 : device.memory_bytes / 8;
    return uint(std::clamp<std::uint64_t>(budget / bytes_per_path, 1 << 10, usual));
}

}  // namespace oriel
