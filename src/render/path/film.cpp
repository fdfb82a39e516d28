#include "render/path/film.h"

#include "render/lighting/meter.h"
#include "shaders/demodulate.h"
#include "shaders/develop_film.h"
#include "shaders/estimate_variance.h"
#include "shaders/film_to_hdr.h"
#include "shaders/filter_light.h"
#include "shaders/meter_film.h"

namespace oriel {
namespace {

/// Direct light has the sharpest edges, and its stratified samples err less than their halves suggest, so it soon stops
/// spreading. The last two levels smooth the seams that the wide ones leave.
constexpr FilterLevel filter_levels[] = {{{9, 10, 10}, 1},   {{5, 10, 6}, 2},        {{2.5f, 10, 3.6f}, 4},
                                         {{1, 10, 2.2f}, 8}, {{0.3f, 10, 1.3f}, 16}, {{3, 30, 4}, 2},
                                         {{3, 30, 4}, 1}};

/// Returns DenoisedLights.
gpu::Buffer denoise(gpu::Graph& graph, const ViewSet& views, const FilmTables& film, std::uint64_t pixels) {
    const gpu::Buffer shapes = graph.create_buffer("denoiser shapes", pixels * sizeof(vec4));
    const gpu::Buffer trust = graph.create_buffer("denoiser trust", pixels * sizeof(uint));
    gpu::Buffer light;
    const auto run = [&](const char* name, const gpu::Shader& shader, const FilterLevel& level = {}) {
        const gpu::Buffer source =
            std::exchange(light, graph.create_buffer("denoised", pixels * sizeof(DenoisedLight)));
        graph.compute(name, shader, views.pixels(), [=, table = views.table, target = light](gpu::Pass& pass) {
            return FilterFilmParameters{pass.read(table),
                                        film.read(pass),
                                        source ? pass.read(shapes) : pass.write(shapes),
                                        source ? pass.read(trust) : pass.write(trust),
                                        pass.read(source),
                                        pass.write(target),
                                        level};
        });
    };
    run("denoise.demodulate", shaders::demodulate);
    run("denoise.variance", shaders::estimate_variance);
    for (const FilterLevel& level : filter_levels) run("denoise.filter", shaders::filter_light, level);
    return light;
}

}  // namespace

Film::Film(std::span<const ViewProxy> views, uint sample_count) : sample_count_(sample_count) {
    for (const ViewProxy& view : views) {
        first_pixels_.push_back(uint(pixel_count_));
        pixel_count_ += std::uint64_t{view.size.x} * view.size.y;
    }
}

FilmTables Film::open(gpu::Graph& graph, gpu::FramePool& pool) {
    const auto sum_in = [&](gpu::SharedBuffer& buffer, std::uint64_t pixel_bytes) {
        const bool is_new = !buffer;
        if (is_new) buffer = pool.buffer(pixel_count_ * pixel_bytes, gpu::Memory::device);
        const gpu::Buffer sums = graph.import(buffer).slice(0, pixel_count_ * pixel_bytes);
        if (is_new) graph.fill("film.clear", sums, 0);
        return sums;
    };
    return {sum_in(early_, sizeof(FilmLight)), sum_in(late_, sizeof(FilmLight)), sum_in(guides_, sizeof(FilmGuide)),
            graph.upload("film.views", first_pixels_), sample_count_};
}

gpu::Buffer Film::blurred_surfaces(gpu::Graph& graph, gpu::FramePool& pool, std::uint64_t bytes) {
    if (!blurred_surfaces_) blurred_surfaces_ = pool.buffer(bytes, gpu::Memory::device);
    return graph.import(blurred_surfaces_).slice(0, bytes);
}

DevelopedFilm Film::develop(gpu::Graph& graph, gpu::FramePool& pool, const ViewSet& views, bool denoises,
                            const LightingOptions& options) {
    const FilmTables film = open(graph, pool);
    const gpu::Buffer table = views.table;
    const bool is_new = !radiance_;
    if (is_new) radiance_ = pool.buffer(pixel_count_ * sizeof(vec4), gpu::Memory::device);
    const gpu::Buffer radiance = graph.import(radiance_);
    if (is_new) {
        const gpu::Buffer denoised = denoises ? denoise(graph, views, film, pixel_count_) : gpu::Buffer{};
        graph.compute("film.develop", {shaders::develop_film, shaders::DevelopFilmConstants{.is_denoised = denoises}},
                      views.pixels(), [=](gpu::Pass& pass) {
                          return DevelopFilmParameters{pass.read(table), film.read(pass), pass.read(denoised),
                                                       pass.write(radiance)};
                      });
    }
    const auto inputs = [=](gpu::Pass& pass) {
        return DevelopFilmParameters{
            .views = pass.read(table), .film = film.read(pass), .radiance = pass.read(radiance)};
    };
    if (options.metering != nullptr) {
        const gpu::Buffer points = create_metered_points(graph, views);
        graph.compute("meter.points", shaders::meter_film, gpu::Threads{{metered_points, 1, views.count()}},
                      [=](gpu::Pass& pass) {
                          DevelopFilmParameters parameters = inputs(pass);
                          parameters.points = pass.write(points);
                          return parameters;
                      });
        meter_exposure(graph, views, points, *options.metering);
    }
    const gpu::ImageDescription shape{hdr_format(options.keeps_full_floats), views.atlas};
    const DevelopedFilm result{graph.create_image("hdr", shape), graph.create_image("highlights", shape)};
    graph.compute("film.hdr", shaders::film_to_hdr, views.pixels(), [=](gpu::Pass& pass) {
        DevelopFilmParameters parameters = inputs(pass);
        parameters.hdr = pass.write(result.hdr);
        parameters.highlights = pass.write(result.highlights);
        parameters.largest_value = largest_value(result.hdr);
        return parameters;
    });
    return result;
}

}  // namespace oriel
