#include "scene/scatter/user_modifiers.h"

#include <algorithm>
#include <cmath>

#include "scene/io/load_materials.h"

namespace oriel::inline v1 {

struct ModifierInternals {
    static ModifierSettings settings_of(const FieldTable& table, const void* values) {
        ModifierSettings settings;
        for (const Field& field : table.fields) {
            FieldValue value = *field.get(values);
            if (field.kind == Field::Kind::choice)
                value = std::string(field.choices[std::size_t(std::get<double>(value))]);
            settings.values_.emplace(field.name, std::move(value));
        }
        return settings;
    }

    template <class Value>
    static const Value& find(const ModifierSettings& settings, std::string_view name, std::string_view kind) {
        const auto found = settings.values_.find(name);
        const Value* value = found == settings.values_.end() ? nullptr : std::get_if<Value>(&found->second);
        if (!value) fail("the modifier declares no {} called \"{}\"", kind, name);
        return *value;
    }
};

bool ModifierSettings::flag(std::string_view name) const {
    return ModifierInternals::find<bool>(*this, name, "flag");
}

double ModifierSettings::number(std::string_view name) const {
    return ModifierInternals::find<double>(*this, name, "number");
}

const std::string& ModifierSettings::text(std::string_view name) const {
    return ModifierInternals::find<std::string>(*this, name, "text");
}

const std::vector<double>& ModifierSettings::numbers(std::string_view name) const {
    return ModifierInternals::find<std::vector<double>>(*this, name, "list of numbers");
}

}  // namespace oriel::inline v1

namespace oriel::scene {
namespace {

struct UserModifier {
    ModifierFunction apply;
    double reach = 0;
};

std::map<std::string, UserModifier, std::less<>>& user_modifiers() {
    static std::map<std::string, UserModifier, std::less<>> modifiers;
    return modifiers;
}

/// Also brings its rotation to a length of 1.
void check_values(Candidates& candidates, std::size_t i, std::size_t genus_count) {
    constexpr double largest = 1e12;
    if (candidates.genus[i] >= genus_count)
        fail("it chose genus {}, but there are only {}", candidates.genus[i], genus_count);
    float sum = 0;
    for (const std::vector<float>& part : candidates.tint) sum += part[i];
    for (const std::vector<float>& part : candidates.data) sum += part[i];
    const auto [x, y, z, w] = candidates.turn(i);
    const float length = std::sqrt(x * x + y * y + z * z + w * w);
    if (!std::isfinite(sum + length) || length == 0 ||
        !(std::abs(candidates.y[i]) <= largest && candidates.scale[i] <= largest)) {
        fail("it left a value that is not finite, a height or a scale beyond {:g}, or a rotation of length 0", largest);
    }
    candidates.set_turn(i, {x / length, y / length, z / length, w / length});
}

void run(const UserModifier& modifier, const ModifierSettings& settings, const ModifierContext& context,
         Candidates& candidates) {
    const std::vector<double> x = candidates.x;
    const std::vector<double> z = candidates.z;
    std::vector<std::uint8_t> flags(candidates.size(), 1);
    std::vector<uint> seeds = candidates.key;
    for (uint& seed : seeds) seed = salted(seed, context.salt);
    auto& [turn_x, turn_y, turn_z, turn_w] = candidates.rotation;
    ScatterCandidates batch{.x = candidates.x,
                            .y = candidates.y,
                            .z = candidates.z,
                            .rotation = {turn_x, turn_y, turn_z, turn_w},
                            .scale = candidates.scale,
                            .tint = {candidates.tint[0], candidates.tint[1], candidates.tint[2]},
                            .data = {candidates.data[0], candidates.data[1], candidates.data[2], candidates.data[3]},
                            .genus = candidates.genus,
                            .normal = {candidates.normal[0], candidates.normal[1], candidates.normal[2]},
                            .keep = flags,
                            .seed = seeds,
                            .color = {candidates.color[0], candidates.color[1], candidates.color[2]},
                            .contour = {candidates.contour[0], candidates.contour[1]}};
    modifier.apply(batch, settings);

    const auto is_within_reach = [&](double from, double to) {
        return std::abs(to - from) <= modifier.reach + 1e-15 * std::abs(from) + 1e-6 * modifier.reach;
    };
    for (std::size_t i = 0; i < flags.size(); ++i) {
        if (flags[i] == 0) continue;
        if (!is_within_reach(x[i], candidates.x[i]) || !is_within_reach(z[i], candidates.z[i])) {
            fail("it moved a candidate by ({:g}, {:g}) m, but was declared with a reach of {:g}",
                 candidates.x[i] - x[i], candidates.z[i] - z[i], modifier.reach);
        }
        check_values(candidates, i, context.genera.size());
        flags[i] = candidates.scale[i] > 0;
    }
    candidates.keep(flags);
}

}  // namespace

void add_user_modifier(std::string_view name, std::string_view help, std::vector<UserField> fields,
                       ModifierFunction apply, double reach) {
    constexpr double longest_reach = 1000;
    if (!apply) fail("the modifier {} needs a function", name);
    if (!(reach >= 0 && reach <= longest_reach))
        fail("the modifier {} has a reach of {}, but it must be from 0 to {}", name, reach, longest_reach);
    add_user_table(UserTableKind::modifier, name, help, std::move(fields));
    user_modifiers().emplace(name, UserModifier{std::move(apply), reach});
}

bool has_user_modifier(const std::string& name) {
    return user_modifiers().contains(name);
}

Step::Apply bind_user_modifier(const std::string& name, const UserValues::mapped_type& values, const std::string& place,
                               double& reach) {
    if (!has_user_modifier(name)) return [](const ModifierContext&, Candidates&) {};
    const UserModifier& modifier = user_modifiers().at(name);
    const FieldTable& table =
        std::ranges::find(table_of<ModifierEntry>().fields, std::string_view(name), &Field::name)->table();
    reach += modifier.reach;
    // A copy, since a job may still be running when the program's statics go.
    return [modifier, place, settings = ModifierInternals::settings_of(table, &values)](const ModifierContext& context,
                                                                                        Candidates& candidates) {
        referred_from(place, [&] { run(modifier, settings, context, candidates); });
    };
}

}  // namespace oriel::scene
