#include "render/path/trace_paths.h"

#include "render/path/wavefront.h"
#include "shaders/clear_image.h"

namespace oriel {
namespace {

/// A path takes a bounce for each surface that it passes straight through, so scenes with such have at least this many.
constexpr uint least_layered_bounces = 64;

/// The particles on one side of the nearest translucent surfaces, over nothing.
gpu::Image particle_image(gpu::Graph& graph, const ViewSet& views, const PathStarts& starts, uint side) {
    if (!starts.particles || (side == particles_behind_layers && !starts.layers)) return {};
    const gpu::Image image = graph.create_image("particles", {hdr_format(true), views.atlas});
    graph.compute("particles.clear", shaders::clear_image, views.pixels(), [=, table = views.table](gpu::Pass& pass) {
        return ClearImageParameters{pass.read(table), pass.write(image)};
    });
    draw_particles(graph, views, starts.visible, starts.particles, starts.waters, starts.layers, side, image);
    return image;
}

}  // namespace

void trace_paths(gpu::Graph& graph, const ViewSet& views, const RayTables& rays, const PathStarts& starts,
                 const PathLights& lights, const FilmTables& film, const PathOptions& options) {
    const LightingSettings& settings = options.lighting;
    const auto inputs = std::make_shared<const PathInputs>(
        rays, starts, lights, particle_image(graph, views, starts, particles_before_layers),
        particle_image(graph, views, starts, particles_behind_layers),
        (options.shows_background ? option_shows_background : 0) | (options.casts_shadows ? option_casts_shadows : 0) |
            (settings.denoise ? option_denoises : 0),
        settings.max_bounces);
    const bool has_layers = rays.scene.any_translucent || starts.waters;
    const uint bounces = std::max(settings.max_bounces, has_layers ? least_layered_bounces : 0);
    const uint runs = divide_up(views.largest.y, std::max(options.most_paths / (views.largest.x * views.count()), 1u));
    const uint rows = divide_up(views.largest.y, runs);
    for (uint first_row = 0; first_row < views.largest.y; first_row += rows) {
        Wavefront wavefront(graph, inputs,
                            {views.largest.x, first_row, rows, options.views_per_sample, options.first_sample,
                             film.sample_count, settings.seed, views.largest.x * rows * views.count()},
                            bounces);
        Queue paths = wavefront.start(views);
        for (uint bounce = 0; bounce <= bounces; ++bounce) {
            // The rasterizer has found the camera rays' opaque surfaces.
            if (bounce > 0 || rays.scene.any_translucent) wavefront.trace(paths);
            paths = wavefront.shade(paths, bounce);
        }
        wavefront.expose(views, film);
    }
}

}  // namespace oriel
