#include "scene/scatter/steps.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/field_io.h"
#include "base/spelling.h"
#include "scene/io/load_materials.h"
#include "scene/scatter/user_modifiers.h"

namespace oriel::scene {
namespace {

constexpr std::size_t max_bands = 8;

/// The same with every compiler, since it decides where plants stand.
uint hash_of(std::string_view text) {
    uint hash = 0;
    for (const char letter : text) hash = salted(hash, std::uint8_t(letter));
    return hash;
}

std::string_view kind_of(const ModifierEntry& entry, const std::string& place) {
    std::vector<std::string_view> kinds;
    for (const Field& field : table_of<ModifierEntry>().fields) {
        if (field.has_table() && !field.items(&entry).empty()) kinds.push_back(field.name);
    }
    if (kinds.empty()) fail("{} has no modifier; write one such as {{\"offset\": {{}}}}", place);
    if (kinds.size() > 1) fail("{} has {}; give each an entry of its own, in order", place, fmt::join(kinds, " and "));
    return kinds.front();
}

void check_order(double low, double high, const std::string& place) {
    if (low > high) fail("{}/min is {:g}, but must not exceed max, {:g}", place, low, high);
}

void check_limits(const Limits& limits, const std::string& place) {
    if (limits.min && limits.max) check_order(*limits.min, *limits.max, place);
}

/// Checks one modifier, and adds what it needs to the whole.
class StepMaker {
public:
    StepMaker(const ScatterComponent& rules, const Steps::MaskLoader& load_mask, Steps& whole, Step& step,
              std::string place)
        : rules_(rules), load_mask_(load_mask), whole_(whole), step_(step), place_(std::move(place)) {}

    void make(const ModifierEntry& entry) {
        const auto take = [&](const auto&... settings) { ((settings ? bind(*settings) : void()), ...); };
        take(entry.offset, entry.sample, entry.rotation, entry.scale, entry.tint, entry.perlin_clip, entry.perlin_scale,
             entry.slope, entry.height, entry.surface, entry.mask, entry.exclude, entry.select, entry.data);
        for (const auto& [name, values] : entry.user)
            step_.apply = bind_user_modifier(name, values, place_, whole_.reach);
    }

    /// A flag for each genus.
    std::vector<std::uint8_t> genera_named(const std::string& name, const std::string& place) const {
        std::vector<std::uint8_t> flags;
        std::set<std::string> names;
        for (const GenusComponent& genus : rules_.genera) {
            flags.push_back(name_of(genus) == name);
            if (!name_of(genus).empty()) names.emplace(name_of(genus));
        }
        if (names.contains(name)) return flags;
        fail("{}: no genus is called \"{}\"; {}", place, name,
             names.empty() ? "give one that \"name\"" : suggest(name, std::vector(names.begin(), names.end())));
    }

private:
    template <class Settings>
    void bind(const Settings& settings) {
        prepare(settings);
        step_.apply = [settings](const ModifierContext& context, Candidates& candidates) {
            modify(settings, context, candidates);
        };
    }

    void read_water(const std::string& name) {
        if (!name.empty() && std::ranges::count(whole_.water_names, name) == 0) whole_.water_names.push_back(name);
    }

    void prepare(const auto& /*settings*/) {}

    void prepare(const Limits& slope) { check_limits(slope, place_); }

    void prepare(const HeightLimits& height) {
        check_limits(height, place_);
        read_water(height.above_water);
    }

    void prepare(const SurfaceModifier& surface) {
        check_limits({surface.min, surface.max}, place_);
        whole_.reads_maps |= surface.map > SurfaceMap::normal_z;
    }

    void prepare(const OffsetModifier& offset) {
        const dvec3 range = range_of(offset, 1 / std::sqrt(rules_.density));
        whole_.reach += std::max(range.x, range.z);
        whole_.rise += range.y;
    }

    void prepare(const SampleModifier& sample) {
        if (!sample.terrain && sample.meshes.empty())
            fail("{} has neither \"terrain\" nor \"meshes\" to stand on", place_);
        if (sample.bands.size() > max_bands)
            fail("{}/bands has {} entries, but the limit is {}", place_, sample.bands.size(), max_bands);
        for (std::size_t i = 0; i < sample.bands.size(); ++i) {
            const std::string inner = fmt::format("{}/bands/{}", place_, i);
            check_band(sample.bands[i], inner);
            read_water(sample.bands[i].on_water);
            if (sample.bands[i].look == Looking::up && sample.meshes.empty()) {
                fail("{} looks up, but a terrain has no underside; name some \"meshes\"", inner);
            }
        }
        whole_.levels *= std::max(uint(sample.bands.size()), 1u);
        if (whole_.levels > max_levels) {
            fail("{}/bands makes {} instances of one candidate, but the limit is {}", place_, whole_.levels,
                 max_levels);
        }
        whole_.reach += sample.margin;
        whole_.reads_maps |= sample.maps;
        whole_.reads_terrain |= sample.terrain;
        step_.meshes = sample.meshes;
    }

    void prepare(const ScaleModifier& scale) {
        check_order(scale.min, scale.max, place_);
        whole_.growth *= scale.max;
    }

    void prepare(const PerlinScaleModifier& scale) { whole_.growth *= std::max(scale.min, scale.max); }

    void prepare(const MaskModifier& mask) {
        if (mask.image.empty() == mask.paint.empty()) fail("{} needs either \"image\" or \"paint\"", place_);
        whole_.reads_terrain |= !mask.paint.empty();
        whole_.has_image |= !mask.image.empty();
        if (!mask.image.empty()) step_.mask = referred_from(place_ + "/image", [&] { return load_mask_(mask.image); });
    }

    void prepare(const ExcludeModifier& exclude) {
        if (exclude.end && exclude.size != dvec2(0)) fail("{} has both \"end\" and \"size\"; keep one", place_);
        if (exclude.radius == 0 && exclude.fade == 0 && (exclude.size.x == 0 || exclude.size.y == 0)) {
            fail("{} has no area; give it a \"radius\" or a \"size\"", place_);
        }
        if (!exclude.invert) step_.confined = area_of(exclude);
    }

    void prepare(const SelectModifier& select) {
        check_limits(select.heights, place_ + "/heights");
        check_limits(select.slopes, place_ + "/slopes");
        for (const auto& [name, weight] : select.weights) {
            genera_named(name, place_ + "/weights");
            if (weight.size() != 1 || weight.front() < 0)
                fail("{}/weights/{} must be one number, 0 or more", place_, name);
        }
        if (std::ranges::max(shares_of(select, rules_.genera)) == 0) fail("{}/weights are all 0", place_);
    }

    void prepare(const DataModifier& data) {
        if (!data.above_water.empty() && (data.map || data.source != DataSource::height))
            fail("{}/above_water goes only with the source \"height\"", place_);
        read_water(data.above_water);
        whole_.reads_maps |= data.map > SurfaceMap::normal_z;
        if (data.from == data.to) fail("{}/from and to are both {}, but must differ", place_, data.from);
    }

    const ScatterComponent& rules_;
    const Steps::MaskLoader& load_mask_;
    Steps& whole_;
    Step& step_;
    std::string place_;
};

}  // namespace

Steps::Steps(const ScatterComponent& rules, const std::string& place, const MaskLoader& load_mask) {
    std::map<std::string_view, uint> counts;
    std::set<std::string> names;
    for (const ModifierEntry& entry : rules.modifiers) {
        const std::string inner = fmt::format("{}/modifiers/{}", place, list.size());
        const std::string_view kind = kind_of(entry, inner);
        Step& step = list.emplace_back();
        step.levels_before = levels;
        step.text = write_fields(table_of<ModifierEntry>(), &entry);
        StepMaker maker(rules, load_mask, *this, step, fmt::format("{}/{}", inner, kind));
        maker.make(entry);
        if (!entry.only.empty()) step.only = maker.genera_named(entry.only, inner + "/only");
        // Not by its place in the list, so that adding a modifier does not shuffle what the others do.
        step.salt = step.confined ? hash_of(step.text) : salted(hash_of(kind), ++counts[kind]);
        step.salt = salted(step.salt, rules.seed);
        if (!step.meshes.empty()) names.insert(step.meshes);
    }
    mesh_names.assign(names.begin(), names.end());
    for (const ModifierEntry& entry : rules.modifiers) reach += reads_maps && entry.sample ? entry.sample->texel : 0;
}

}  // namespace oriel::scene
