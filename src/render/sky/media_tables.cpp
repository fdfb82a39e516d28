#include "render/sky/media_tables.h"

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "render/sky/capture.h"
#include "render/sky/describe.h"

namespace oriel {
namespace {

constexpr std::uint64_t grid_unit = 16;  // bytes

/// A cell for every so many pixels, and at least two each way.
ivec2 grid_size(ivec2 view, int pixels) {
    return (view + pixels - 1) / pixels + 1;
}

/// Lays one kind of grid of all views out from `end` on, in the buffer that is yet to be made.
MediaCells lay_out(std::vector<Media>& rows, RayGrid Media::* kind, std::uint64_t ray_bytes, std::uint64_t& end) {
    MediaCells result{.cells = {.offset = end}};
    for (Media& row : rows) {
        RayGrid& grid = row.*kind;
        grid.start = uint(end / grid_unit);
        end += (ray_bytes * grid.size.x * grid.size.y + grid_unit - 1) / grid_unit * grid_unit;
        result.largest = glm::max(result.largest, uvec2(grid.size));
    }
    result.cells.size = end - result.cells.offset;
    return result;
}

void add_clouds(Media& media, const CloudSettings& settings, const ViewRow& view, double seconds, SkyPainter& painter) {
    CloudLayer& clouds = media.sky.clouds = describe_clouds(settings, eye_of(view), seconds);
    painter.add_noise(clouds);
    media.cloud_rays.size = grid_size(view.size, 2);
    if (media.sun == no_sun || settings.shadows == 0) return;

    // Its texels keep their places among the clouds, so that the shadows do not crawl.
    const int texels = std::max(view.size.x, view.size.y) > 256 ? 384 : 96;
    const float texel = cloud_shadow_span * clouds.size / float(texels);
    const vec2 slant = vec2(media.sky.to_sun.x, media.sky.to_sun.z) / std::max(media.sky.to_sun.y, lowest_shadow_sine);
    const vec2 eye = clouds.origin * cloud_period * clouds.size;
    media.cloud_shadows.size = ivec2(texels + 1);
    media.shadow_corner = (glm::round((eye + slant * clouds.base) / texel) - float(texels) / 2) * texel - eye;
}

/// `media` must already have its clouds.
void add_atmosphere(Media& media, const MediaSettings& settings, const ViewRow& view, double seconds,
                    SkyPainter& painter) {
    const AtmosphereSettings& own = settings.atmosphere;
    media.has_atmosphere = 1;
    media.sun_radius = glm::radians(own.sun_size) / 2;
    media.aerial_scale = own.aerial_perspective;
    media.sky.altitude = altitude_of(own, eye_of(view).y);
    media.sky.scale = std::max({media.sky.sunlight.r, media.sky.sunlight.g, media.sky.sunlight.b}) / sky_gain;
    media.sky.atmosphere = describe_atmosphere(own);
    painter.add_tables(media.sky.atmosphere);
    if (own.aerial_perspective > 0) media.aerial.size = glm::min(grid_size(view.size, 12), ivec2(96, 64));

    // The clouds need not be captured again until they have moved by a fraction of a texel.
    Sky captured = media.sky;
    if (captured.clouds.density > 0) {
        captured.clouds = describe_clouds(settings.clouds, eye_of(view), seconds, settings.clouds.size / 1000);
        painter.add_noise(captured.clouds);
    }
    media.images = painter.capture(captured, view.size);
}

}  // namespace

MediaTables capture_skies(gpu::Graph& graph, SkyCache& cache, LightStore& lights, const SceneHandles& scene,
                          const ViewSet& views, const MediaSettings& settings, std::span<const uint> samples) {
    SkyPainter painter(graph, cache);
    const bool has_clouds = settings.clouds.enabled && settings.clouds.coverage > 0 && settings.clouds.density > 0;
    std::vector<Media> rows;
    std::vector<FogVolumeRow> volumes;
    bool any = has_clouds;
    for (const ViewRow& view : views.rows) {
        const WorldId world{view.world};
        const HeldLight* sun = find_sun(lights.of(WorldId(view.lighting)));
        const double seconds = scene.clocks->seconds(world);
        const uint sample = samples[rows.size()];
        Media& media = rows.emplace_back(Media{
            .sky = {.to_sun = sun ? sun->row.backward : vec3(0, 1, 0), .sunlight = sun ? sun->row.intensity : vec3(0)},
            .sun = sun ? sun->index : no_sun,
            .jitter = float(glm::fract(sample * (std::numbers::phi - 1)))});
        if (has_clouds) add_clouds(media, settings.clouds, view, seconds, painter);
        if (settings.atmosphere.enabled && sun) add_atmosphere(media, settings, view, seconds, painter);
        media.fog = describe_fog(settings.fog, view, seconds, scene.effects->of(world), volumes);
        if (media.fog.reach > 0)
            media.froxels.size = grid_size(view.size, std::max(std::min(view.size.x, view.size.y) / 135, 4));
        any = any || media.has_atmosphere != 0 || media.fog.reach > 0;
    }
    if (!any) return {};

    std::uint64_t end = (rows.size() * sizeof(Media) + grid_unit - 1) / grid_unit * grid_unit;
    MediaTables tables{.aerial = lay_out(rows, &Media::aerial, aerial_slices * sizeof(Haze), end),
                       .cloud_rays = lay_out(rows, &Media::cloud_rays, sizeof(CloudRay), end),
                       .cloud_shadows = lay_out(rows, &Media::cloud_shadows, sizeof(float), end),
                       .froxels = lay_out(rows, &Media::froxels, (fog_slices + 1) * sizeof(vec4), end),
                       .images = std::make_shared<std::vector<gpu::Image>>(painter.finish())};
    tables.all = graph.create_buffer("media", end);
    for (MediaCells* kind : {&tables.aerial, &tables.cloud_rays, &tables.cloud_shadows, &tables.froxels}) {
        kind->cells = kind->cells.size > 0 ? tables.all.slice(kind->cells.offset, kind->cells.size) : gpu::Buffer{};
    }
    const auto bytes = std::as_bytes(std::span(rows));
    tables.rows = tables.all.slice(0, bytes.size());
    graph.upload("media.rows", tables.rows, std::make_shared<std::vector<std::byte>>(bytes.begin(), bytes.end()));
    // lavapipe runs a loop's body once more with no lane active, and still reads from uniform addresses.
    volumes.emplace_back();
    if (tables.froxels.cells) tables.fog_volumes = graph.upload("fog.volumes", volumes);
    tables.host_rows = std::make_shared<std::vector<Media>>(std::move(rows));
    return tables;
}

}  // namespace oriel
