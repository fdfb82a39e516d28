// Lights on a Stage, and how much of them reaches each pixel.
#pragma once

#include "support/stage.h"

namespace oriel::test {

inline dmat4 shining(const dvec3& from, const dvec3& toward) {
    return {dvec4(0), dvec4(0), dvec4(glm::normalize(from - toward), 0), dvec4(from, 1)};
}

/// A stage with no light from the sky, and a matte white material.
class DarkStage : public Stage {
public:
    explicit DarkStage(const RendererOptions& options = {}) : Stage(options) { darken({}); }

    void darken(WorldId world) { apply(command::SetWorld{world, {.intensity = 0}}); }
    void light(uint id, const LightData& data, const dmat4& transform, WorldId world = {}) {
        apply(command::SetLight{world, LightId(id), data, transform});
    }

    const MaterialId matte = add(MaterialData{.metallic = 0});
};

/// A picture with shadows, beside the same without.
struct Shade {
    Shade(Stage& stage, const ViewProxy& view) : view(view) {
        stage.settings.shadows.enabled = false;
        bare = stage.draw(view, {Output::linear}).linear;
        stage.settings.shadows.enabled = true;
        pictures = stage.draw(view, {Output::linear, Output::depth, Output::ids});
    }

    size_t size() const { return pictures.ids.size(); }
    bool faces_light(size_t pixel) const { return bare[pixel * 4] > 0; }
    double lit_share(size_t pixel) const { return pictures.linear[pixel * 4] / bare[pixel * 4]; }

    dvec3 position(size_t pixel) const {
        const Lens& lens = view.lens;
        const double top = lens.orthographic ? lens.height / 2 : std::tan(lens.vertical_fov_radians / 2);
        const double right = top * view.size.x / view.size.y;
        const dvec4 edges = view.edges.value_or(dvec4(-right, right, -top, top));
        const dvec2 place = (dvec2(pixel % view.size.x, pixel / view.size.x) + 0.5) / dvec2(view.size);
        const dvec2 across = glm::mix(dvec2(edges.x, edges.w), dvec2(edges.y, edges.z), place);
        const double ahead = pictures.depth[pixel];
        return view.eye + view.world_from_view * dvec3(across * (lens.orthographic ? 1 : ahead), -ahead);
    }

    ViewProxy view;
    std::vector<float> bare;
    ViewPictures pictures;
};

}  // namespace oriel::test
