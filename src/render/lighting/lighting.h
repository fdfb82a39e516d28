#pragma once

#include <unordered_map>

#include "render/core/hdr.h"
#include "render/gbuffer/shade.h"
#include "render/irradiance/cache_tables.h"
#include "render/light/environment.h"
#include "render/light/light_grid.h"
#include "render/lighting/lighting_data.h"
#include "render/probe/probe_store.h"
#include "render/ray/ray_tables.h"
#include "render/scene/table.h"
#include "render/shadow/shadows.h"
#include "render/sky/media_tables.h"

namespace oriel {

/// The lights, environments and probes of every world.
class Lighting {
public:
    explicit Lighting(gpu::Device& device) : device_(device), uploader_(device) {}

    /// Ignores the commands that are not about light.
    void apply(const Command& command);
    /// Ends a list of commands. Until then, a new world may take over the environment of one that has just gone.
    void drop_unused_maps() { unused_.clear(); }

    struct Handles {
        gpu::Buffer worlds;  // stands for the environments' images too, which never change
        gpu::Buffer lights;
        gpu::Image brdf_table;
        bool has_masks = false;  // see LightStore
    };

    /// Sends what changed.
    Handles prepare(gpu::Graph& graph);

    /// The maps of an environment's image, or of the studio. They are uploaded unless something still holds them.
    std::shared_ptr<const EnvironmentMaps> maps_for(const std::shared_ptr<const ImageData>& image);
    /// Has `maps_for` return these for an image, for as long as something holds them.
    void add_maps(const std::shared_ptr<const ImageData>& image, const std::shared_ptr<const EnvironmentMaps>& maps);
    /// True if a command's image has no maps yet, and its world has an environment to show until it does.
    bool can_wait_for(const command::SetWorld& set) const;
    /// No world has this id, or any later one.
    WorldId first_free_id() const;

    /// Tables that only the device knows, with a WorldLighting for each replica.
    struct ReplicaLights {
        gpu::SharedBuffer worlds;
        gpu::SharedBuffer lights;
    };
    /// While this is set, every graph sees these tables in place of those of the worlds.
    const ReplicaLights* replicas = nullptr;

    const EnvironmentMaps& maps_of(WorldId world) const { return *worlds_.at(world).maps; }
    bool is_z_up(WorldId world) const { return worlds_.at(world).environment.is_z_up; }
    LightStore& lights() { return lights_; }
    ProbeStore& probes() { return probes_; }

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
    std::unordered_map<WorldId, LitWorld> worlds_;
    std::vector<LitWorld> unused_;
    std::map<std::weak_ptr<const ImageData>, std::weak_ptr<const EnvironmentMaps>, std::owner_less<>> known_maps_;
    LightStore lights_;
    ProbeStore probes_;
    std::shared_ptr<const EnvironmentMaps> studio_;
    gpu::SharedImage brdf_table_;
    Table<WorldLighting> world_table_;
    Table<PunctualLight> light_table_;
    bool changed_ = true;
};

/// The light of a frame, as any pass that lights surfaces reads it.
struct Lights {
    Lighting::Handles tables;
    LightGrid grid;
    Shadows shadows;
    ProbeTables probes;
    MediaTables media;
    RayTables rays;          // set if the shadows on surfaces are traced
    bool maps_suns = false;  // true if even then the shadows of suns come from maps
    CacheTables cache;       // set if the light is cached

    LightTables read(gpu::Pass& pass) const;

    /// The constant `light_features` of a shader. Only opaque pixels are `masked`: they have the shadow mask.
    uint features(bool masked, bool lobes) const;
    /// The same for a shader that includes traced_shadow.glsl, and its constant `ray_features`.
    uint surface_features(bool masked, bool lobes) const;
    uint ray_features() const { return rays ? rays.shadow_features() : 0; }
    /// Such a shader, if it has no other code of material graphs, as it must be for its rays.
    const gpu::Shader& for_rays(const gpu::Shader& shader) const;
};

Lights gather_lights(gpu::Graph& graph, Lighting& lighting, const ViewSet& views, const Shadows& shadows,
                     const ProbeTables& probes, const MediaTables& media, bool culls);

struct ExposureSettings;

struct LightingOptions {
    bool keeps_full_floats = false;  // the linear output needs them; half floats suffice for the display
    bool shows_background = true;
    std::optional<float> max_traced_roughness;   // absent without screen-space reflections
    const ExposureSettings* metering = nullptr;  // null unless the exposure is automatic
};

struct LitPicture {
    /// The lit atlas, which holds premultiplied radiance times each view's exposure.
    gpu::Image hdr;
    gpu::Buffer reflectors;  // by pixel_index; only for screen-space reflections
};

/// Automatic exposure first corrects the exposures in the views' table. `occlusion` may be absent.
LitPicture light_surfaces(gpu::Graph& graph, const Lights& lights, const ViewSet& views, const Visibility& visible,
                          const GBuffer& surface, const gpu::Image& occlusion, const LightingOptions& options);

}  // namespace oriel
