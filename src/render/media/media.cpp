#include "render/media/media.h"

#include "render/media/media_pass_data.h"
#include "render/sky/sky_pass_data.h"
#include "shaders/aerial_perspective.h"
#include "shaders/apply_media.h"
#include "shaders/cloud_shadows.h"
#include "shaders/inject_fog.h"
#include "shaders/integrate_fog.h"
#include "shaders/march_clouds.h"

namespace oriel {

void draw_media(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, const Lights& lights) {
    const MediaTables& media = lights.media;
    const gpu::Buffer table = views.table;
    const auto fill = [&](const char* name, const gpu::Shader& shader, const MediaCells& grid,
                          DeviceAddress (gpu::Pass::*use)(gpu::Buffer)) {
        if (!grid.cells) return;
        graph.compute(name, shader, gpu::Threads{uvec3(grid.largest, views.count())},
                      [=, worlds = lights.tables.worlds](gpu::Pass& pass) {
                          (pass.*use)(grid.cells);
                          return MediaGridParameters{pass.read(table), media.read_rows(pass), pass.read(worlds),
                                                     pass.read(visible.pixels)};
                      });
    };
    const auto fill_lit = [&](const char* name, const gpu::Shader& shader, const gpu::Constants& constants,
                              const MediaCells& grid, uvec2 groups) {
        if (!grid.cells) return;
        graph.compute(name, {shader, constants}, gpu::Groups{uvec3(groups, views.count())}, [=](gpu::Pass& pass) {
            pass.write(grid.cells);
            return LitMediaParameters{pass.read(table), lights.read(pass), pass.read(media.fog_volumes),
                                      pass.read(visible.pixels)};
        });
    };
    const uint features = lights.features(false, false);
    fill("clouds.shadows", shaders::cloud_shadows, media.cloud_shadows, &gpu::Pass::write);
    fill("clouds.march", shaders::march_clouds, media.cloud_rays, &gpu::Pass::write);
    fill_lit("sky.aerial", shaders::aerial_perspective, shaders::AerialPerspectiveConstants{.light_features = features},
             media.aerial, divide_up(media.aerial.largest, uvec2(1, aerial_group_rays)));
    // The slices lie below each other, each in whole workgroups.
    fill_lit("fog.inject", shaders::inject_fog, shaders::InjectFogConstants{.light_features = features}, media.froxels,
             divide_up(media.froxels.largest, uvec2(fog_group_side)) * uvec2(1, fog_slices + 1));
    fill("fog.integrate", shaders::integrate_fog, media.froxels, &gpu::Pass::modify);
}

void apply_media(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, const MediaTables& media,
                 const gpu::Image& hdr) {
    if (!media.aerial.cells && !media.cloud_rays.cells && !media.froxels.cells) return;
    graph.compute("media", shaders::apply_media, views.pixels(), [=, table = views.table](gpu::Pass& pass) {
        return ApplyMediaParameters{.views = pass.read(table),
                                    .media = media.read(pass),
                                    .visibility = pass.read(visible.pixels),
                                    .source = pass.sample(hdr),
                                    .target = pass.write(hdr),
                                    .largest_value = largest_value(hdr)};
    });
}

}  // namespace oriel
