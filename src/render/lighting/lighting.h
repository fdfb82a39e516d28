#pragma once

#include <map>

#include "render/lighting/environment.h"
#include "render/lighting/light_store.h"
#include "render/material/shade.h"
#include "render/renderer.h"
#include "render/scene/table.h"
#include "render/shadow/shadows.h"

namespace oriel {

/// The lasting lights and environments of every world.
class Lighting {
public:
    explicit Lighting(gpu::Device& device) : device_(device), uploader_(device) {}

    /// Ignores the commands that are not about light.
    void apply(const Command& command);

    struct Handles {
        gpu::Buffer worlds;  // stands for the environments' images too, which never change
        gpu::Buffer lights;
        gpu::Image brdf_table;
    };

    /// Sends what changed.
    Handles prepare(gpu::Graph& graph);

    LightStore& lights() { return lights_; }

private:
    struct LitWorld {
        Environment environment;
        std::shared_ptr<const EnvironmentMaps> maps;
        uint first_light = 0;        // in the table
        std::uint64_t revision = 0;  // of the lights that lie there
    };

    void set_world(const command::SetWorld& set);
    void fill_tables();

    gpu::Device& device_;
    gpu::Uploader uploader_;
    std::map<WorldId, LitWorld> worlds_;
    LightStore lights_;
    std::shared_ptr<const EnvironmentMaps> studio_;
    gpu::SharedImage brdf_table_;
    Table<WorldLighting> world_table_;
    Table<PunctualLight> light_table_;
    bool changed_ = true;
};

/// An HDR image of the atlas's size: premultiplied radiance times each view's exposure. It holds half floats, unless
/// the linear picture is among `outputs`. Automatic exposure first corrects the exposures in the views' table.
gpu::Image light_surfaces(gpu::Graph& graph, Lighting& lighting, const ViewSet& views, const Visibility& visible,
                          const GBuffer& surface, const Shadows& shadows, const RenderSettings& settings,
                          const FrameOutputs& outputs);

}  // namespace oriel
