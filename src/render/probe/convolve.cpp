#include "render/probe/convolve.h"

#include <algorithm>
#include <numbers>

#include "render/light/light_data.h"
#include "shaders/probe_bands.h"
#include "shaders/probe_patches.h"
#include "shaders/probe_sharp.h"

namespace oriel {
namespace {

/// Full floats, since how bright a room is is not known until it is baked.
gpu::SharedImage make_map(gpu::Device& device, uvec2 size) {
    return std::make_shared<gpu::ImageResource>(device, gpu::ImageDescription{VK_FORMAT_R32G32B32A32_SFLOAT, size});
}

}  // namespace

// As face_axes in probe_faces.glsl.
ViewProxy probe_face(const command::SetProbe& probe, uint face, uint resolution) {
    constexpr double near_share = 1e-3;
    const dmat3 identity(1);
    const auto axis = int(face / 2);
    const dvec3 forward = identity[axis] * (face % 2 == 0 ? 1.0 : -1.0);
    const dvec3 down = identity[(axis + 1) % 3];
    const vec3& size = probe.probe.size;
    return {.world = probe.world,
            .size = uvec2(resolution),
            .eye = dvec3(probe.world_from_probe * dvec4(probe.probe.capture_offset, 1)),
            .world_from_view = dmat3(probe.world_from_probe) * dmat3(glm::cross(down, forward), -down, -forward),
            .lens = {.vertical_fov_radians = std::numbers::pi / 2,
                     .near = near_share * std::max(std::min({size.x, size.y, size.z}), 1e-9f)}};
}

ProbeMaps convolve_probe(gpu::Graph& graph, const ViewSet& views, uint first_face, gpu::Buffer linear) {
    const uint steps = 2 * uint(views.rows[first_face].size.x);
    ProbeMaps maps{make_map(graph.device(), uvec2(steps + 1)),
                   make_map(graph.device(), {probe_band_left(band_count), finest_probe_band_steps + 1})};
    const gpu::Image sharp = graph.import(maps.sharp);
    const gpu::Image bands = graph.import(maps.bands);
    const gpu::Buffer faces = views.table.slice(first_face * sizeof(ViewRow), probe_faces * sizeof(ViewRow));
    const gpu::Buffer patches =
        graph.create_buffer("probe patches", sizeof(LightPatch) * coarse_patch_count * (1 + patches_per_face));
    graph.compute("probe.sharp", shaders::probe_sharp, gpu::Threads{uvec3(sharp.size(), 1)}, [=](gpu::Pass& pass) {
        return ConvolveParameters{
            .faces = pass.read(faces), .linear = pass.read(linear), .target = pass.write(sharp), .steps = steps};
    });
    graph.compute("probe.patches", shaders::probe_patches, gpu::Groups{{coarse_patch_count, 1, 1}},
                  [=](gpu::Pass& pass) {
                      return ConvolveParameters{
                          .faces = pass.read(faces), .linear = pass.read(linear), .patches = pass.write(patches)};
                  });
    graph.compute("probe.bands", shaders::probe_bands, gpu::Threads{uvec3(uvec2(bands.size().y), band_count)},
                  [=](gpu::Pass& pass) {
                      return ConvolveParameters{.patches = pass.read(patches), .target = pass.write(bands)};
                  });
    return maps;
}

}  // namespace oriel
