#include "scene/components/probe.h"

#include <map>
#include <numbers>
#include <tuple>
#include <vector>

#include "asset/input_limits.h"
#include "scene/components/define_component.h"
#include "scene/sync/component_extractor.h"

namespace oriel::scene::component {
namespace {

constexpr ComponentPreset probe_presets[] = {
    {"Light", "reflection probe", R"({"position": [0, 1.5, 0], "probe": {"size": [6, 3, 6]}})"}};

class ProbeExtractor : public ComponentExtractor {
public:
    ProbeExtractor(WorldId world, Channel& channel) : world_(world), channel_(channel) {}

    void send(const ExtractedComponent& component) override {
        const auto [found, is_new] = sent_.try_emplace(component.entity);
        command::SetProbe& sent = found->second;
        const dmat4& transform = component.world_from_entity;
        const command::SetProbe now{
            world_, is_new ? ids_.take() : sent.id, component.as<Probe>(),
            compose(dvec3(transform[3]), rotation_within(transform).value_or(dmat3(1)), dvec3(1)),
            component.item.stamp + recapture_count_};
        const auto values = [](const command::SetProbe& own) {
            return std::tie(own.probe, own.world_from_probe, own.bake_count);
        };
        if (is_new || values(now) != values(sent)) channel_.commands.emplace_back(sent = now);
    }

    void remove(uint entity) override {
        const auto sent = sent_.extract(entity);
        if (!sent) return;
        channel_.commands.emplace_back(command::RemoveProbe{world_, sent.mapped().id});
        ids_.give_back(sent.mapped().id);
    }

    void recapture() override {
        ++recapture_count_;
        for (auto& [entity, probe] : sent_) {
            ++probe.bake_count;
            channel_.commands.emplace_back(probe);
        }
    }

    void add_capture_views(std::vector<ViewProxy>& views) const override {
        constexpr uint usual_side = 256;
        // Terrain and scatter are chosen all around an eye, so one face stands for the six.
        for (const auto& [entity, probe] : sent_) {
            views.push_back({.size = uvec2(usual_side),
                             .eye = dvec3(probe.world_from_probe * dvec4(probe.probe.capture_offset, 1)),
                             .lens = {.vertical_fov_radians = std::numbers::pi / 2},
                             .cut = probe_cut});
        }
    }

private:
    WorldId world_;
    Channel& channel_;
    IdPool<ProbeId> ids_;
    std::map<uint, command::SetProbe> sent_;  // by entity
    uint recapture_count_ = 0;
};

}  // namespace

constinit const ComponentType Probe::component_type = define_component<Probe>(
    {.key = "probe",
     .help = "A reflection probe: a box lit by a picture of its surroundings, in place of the sky",
     .limit = {.things = "reflection probes", .most = limits::probes},
     .stays_on_placeholder = true,
     .editor = {.icon = "probe", .has_size_box = true, .presets = probe_presets}});

Fields Probe::fields() {
    return {
        field<&Probe::size>("size", "The size of the box around the entity that the probe lights. Scale is ignored")
            .positive(1e9)
            .in("metres"),
        field<&Probe::capture_offset>("capture_offset",
                                      "The offset from the box's centre to where the probe's picture is taken")
            .range(-1e9, 1e9)
            .in("metres"),
        field<&Probe::blend_distance>("blend_distance", "The distance outside the box over which the probe fades out")
            .range(0, 1e9)
            .in("metres"),
        field<&Probe::intensity>("intensity", "Multiplies the probe's light").range(0, 1e9),
        field<&Probe::box_projection>("box_projection",
                                      "Whether the probe's picture lies on the box's walls, or infinitely far away")};
}

std::unique_ptr<ComponentExtractor> Probe::make_extractor(WorldId world, Channel& channel) {
    return std::make_unique<ProbeExtractor>(world, channel);
}

}  // namespace oriel::scene::component
