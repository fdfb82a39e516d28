// The order of the passes that light what is seen.
#include "render/ambient/gtao.h"
#include "render/ambient/ssr.h"
#include "render/frame.h"
#include "render/sky/air_passes.h"

namespace oriel {

gpu::Image draw_lit(gpu::Graph& graph, Queues& queues, const Frame& frame, const Seen& opaque, Lighting& lighting,
                    Film& film) {
    const SceneHandles& scene = frame.scene;
    const ViewSet& views = frame.views;
    const RenderSettings& settings = frame.settings;
    const auto& [visible, surface] = opaque;

    graph.begin_stage("through");
    const Layers layers = draw_layers(graph, queues, scene, views, visible);

    graph.begin_stage("light");
    if (frame.shadow_queues != nullptr) {
        draw_shadow_maps(graph, *frame.shadow_queues, scene, views, visible, layers, frame.shadows, frame.visibility);
    }
    const Shadows shadows = draw_shadow_mask(graph, views, visible, surface, frame.shadows);
    const AirTables air =
        capture_skies(graph, lighting.skies(), lighting.lights(), scene, views, settings, film.noise_index);
    const Lights lights = gather_lights(graph, lighting, views, shadows, air, settings);
    draw_air(graph, views, visible, lights);
    const Screen screen = survey_screen(graph, views, visible, surface);
    const gpu::Image occlusion = draw_occlusion(graph, views, screen, surface, settings.gtao, film);
    const LitPicture lit = light_surfaces(graph, lights, views, visible, surface, occlusion, settings, frame.outputs);
    reflect_screen(graph, views, screen, lit.hdr, lit.reflectors, settings.ssr, film);

    graph.begin_stage("through");
    apply_air(graph, views, visible, air, lit.hdr);
    return draw_through(graph, queues, frame, opaque, layers, lights, screen, lit.hdr);
}

}  // namespace oriel
