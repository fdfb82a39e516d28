#include "scene/components/decal.h"

#include <map>
#include <tuple>

#include "asset/input_limits.h"
#include "scene/components/define_component.h"
#include "scene/io/degrees.h"
#include "scene/io/load_materials.h"
#include "scene/sync/component_extractor.h"

namespace oriel::scene::component {
namespace {

constexpr ComponentPreset decal_presets[] = {
    {"Effect", "decal",
     R"({"rotation": [-0.7071, 0, 0, 0.7071], "decal": {"material": {"base_color": [0.6, 0.1, 0.05]}}})"}};

/// A texture that fills a decal just once must not show its far edge along the near one.
TextureSlot clamped_unless_tiled(TextureSlot slot) {
    if (slot.transform == mat3x2(1)) slot.sampler.wrap_u = slot.sampler.wrap_v = Wrap::clamp;
    return slot;
}

/// What a decal shows of a material. The result is always alpha-masked, so that its kind never changes. A graph is
/// shown as magenta.
MaterialData projected_material(const MaterialData& material) {
    return {.base_color = material.graph ? vec4(1, 0, 1, 1) : material.base_color,
            .roughness = material.roughness,
            .normal_scale = material.normal_scale,
            .alpha_masked = true,
            .alpha_cutoff = material.alpha_masked ? material.alpha_cutoff : 0,
            .base_color_texture = clamped_unless_tiled(material.base_color_texture),
            .metallic_roughness_texture = clamped_unless_tiled(material.metallic_roughness_texture),
            .normal_texture = clamped_unless_tiled(material.normal_texture)};
}

class DecalExtractor : public ComponentExtractor {
public:
    DecalExtractor(WorldId world, Channel& channel) : world_(world), channel_(channel) {}

    void send(const ExtractedComponent& component) override {
        const auto& decal = component.as<Decal>();
        const auto [found, is_new] = sent_.try_emplace(component.entity);
        Sent& sent = found->second;
        // A material whose last user lets go stays with the renderer until the next sweep.
        if (!is_new) release(sent);
        command::SetDecal now{world_, is_new ? ids_.take() : sent.command.id, decal.data, component.world_from_entity};
        now.decal.material = channel_.assets.acquire_converted(decal.material, projected_material);
        now.decal.rank = uint(component.order);
        const auto values = [](const command::SetDecal& own) { return std::tie(own.decal, own.world_from_decal); };
        if (is_new || values(now) != values(sent.command)) channel_.commands.emplace_back(now);
        sent = {now, decal.material};
    }

    void remove(uint entity) override {
        const auto sent = sent_.extract(entity);
        if (!sent) return;
        release(sent.mapped());
        channel_.commands.emplace_back(command::RemoveDecal{world_, sent.mapped().command.id});
        ids_.give_back(sent.mapped().command.id);
    }

    void release_assets() override {
        for (const auto& [entity, sent] : sent_) release(sent);
    }

private:
    struct Sent {
        command::SetDecal command;
        std::shared_ptr<const MaterialAsset> material;
    };

    void release(const Sent& sent) { channel_.assets.release_converted(*sent.material, projected_material); }

    WorldId world_;
    Channel& channel_;
    IdPool<DecalId> ids_;
    std::map<uint, Sent> sent_;  // by entity
};

}  // namespace

struct Decal::Entry {
    vec3 size{1};
    MaterialComponent material;
    int order = 0;
    float color_opacity = 1;
    float normal_opacity = 1;
    float roughness_opacity = 1;
    float fade_start = 60;
    float fade_end = 80;

    static Fields fields() {
        return {field<&Entry::size>("size", "The size of the decal's box, before the entity's scale. Z is its depth")
                    .positive(1e9)
                    .in("metres"),
                field<&Entry::material>(
                    "material", "The material whose base colour, alpha, normal texture and roughness are projected"),
                field<&Entry::order>("order",
                                     "A decal of higher order lies on top. Of equals, the later one in the file does"),
                field<&Entry::color_opacity>("color_opacity", "Multiplies the alpha with which the colour is applied")
                    .range(0, 1),
                field<&Entry::normal_opacity>("normal_opacity",
                                              "Multiplies the alpha with which the normal texture, if any, is applied")
                    .range(0, 1),
                field<&Entry::roughness_opacity>("roughness_opacity",
                                                 "Multiplies the alpha with which the roughness is applied")
                    .range(0, 1),
                field<&Entry::fade_start>(
                    "fade_start",
                    "The angle between the decal's +Z and a surface's normal at which the decal starts to fade")
                    .range(0, 180)
                    .in("degrees"),
                field<&Entry::fade_end>(
                    "fade_end", "The angle between the decal's +Z and a surface's normal at which the decal is gone")
                    .range(0, 180)
                    .in("degrees")};
    }
};

constinit const ComponentType Decal::component_type =
    define_component<Decal>({.key = "decal",
                             .help = "A box that projects a material down -Z onto opaque surfaces",
                             .limit = {.things = "decals", .most = limits::decals},
                             .editor = {.icon = "decal", .has_size_box = true, .presets = decal_presets}});

Decal Decal::load(const Entry& entry, const ComponentSource& source, const Decal* earlier) {
    if (entry.fade_start > entry.fade_end) {
        fail("{}/fade_start is {}, but must not exceed fade_end, {}", source.place, entry.fade_start, entry.fade_end);
    }
    // An update of its material may have turned that into a graph, and the decal must stay editable.
    const bool had_graph = earlier != nullptr && earlier->material->instance().graph;
    if (entry.material.file.empty() && !entry.material.graph.empty() && !had_graph) {
        fail("{}/material/graph: a decal's material cannot be a graph", source.place);
    }
    return {{.size = entry.size,
             .order = entry.order,
             .opacities = {entry.color_opacity, entry.normal_opacity, entry.roughness_opacity},
             .fade_radians = glm::radians(vec2(entry.fade_start, entry.fade_end))},
            source.materials.load(entry.material, source.place + "/material", /*alpha_blended=*/true)};
}

Decal::Entry Decal::describe(const std::string& label, SavedFiles& files) const {
    if (files.writes() && material->instance().graph) {
        fail("{}: {} has a decal whose material is a graph", files.scene().string(), label);
    }
    return {.size = data.size,
            .material = files.material(material, label, /*alpha_blended=*/true),
            .order = data.order,
            .color_opacity = data.opacities.x,
            .normal_opacity = data.opacities.y,
            .roughness_opacity = data.opacities.z,
            .fade_start = degrees_of(data.fade_radians.x),
            .fade_end = degrees_of(data.fade_radians.y)};
}

std::unique_ptr<ComponentExtractor> Decal::make_extractor(WorldId world, Channel& channel) {
    return std::make_unique<DecalExtractor>(world, channel);
}

}  // namespace oriel::scene::component
