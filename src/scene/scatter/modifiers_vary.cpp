// The modifiers that give candidates their values.
#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <numeric>

#include "scene/scatter/modifiers.h"

namespace oriel::scene {
namespace {

/// The sine and cosine of an angle within a right angle of 0, by their series, which vectorize.
struct Angle {
    float sine;
    float cosine;

    explicit Angle(float radians) {
        const float square = radians * radians;
        const auto term = [&](float divisor, float rest) { return 1 - square * (1 / divisor) * rest; };
        sine = radians * term(6, term(20, term(42, term(72, term(110, 1)))));
        cosine = term(2, term(12, term(30, term(56, term(90, term(132, 1))))));
    }
};

ORIEL_WIDE_LOOPS void turn(float radians, uint salt, Candidates& candidates) {
    ORIEL_INDEPENDENT
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const Angle half((random_share(candidates.key[i], salt) - 0.5f) * radians / 2);
        candidates.set_turn(i, candidates.turn(i) * FloatQuaternion{0, half.sine, 0, half.cosine});
    }
}

ORIEL_WIDE_LOOPS void tilt(float radians, uint salt, Candidates& candidates) {
    ORIEL_INDEPENDENT
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        // Half a circle of axes, and a lean either way about each.
        const Angle axis((random_share(candidates.key[i], salt) - 0.5f) * std::numbers::pi_v<float>);
        const Angle half((random_share(candidates.key[i], salt + 1) - 0.5f) * radians);
        candidates.set_turn(
            i, candidates.turn(i) * FloatQuaternion{axis.cosine * half.sine, 0, axis.sine * half.sine, half.cosine});
    }
}

/// Multiplies each value by a factor from `from` to `to`.
void multiply(std::span<float> values, float from, float to, std::span<const float> shares) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] *= from + (to - from) * shares[i];
}

std::vector<double> source_of(const DataModifier& data, const ModifierContext& context, const Candidates& candidates) {
    const uint salt = context.salt;
    if (data.map) return map_of(candidates, *data.map);
    if (data.source == DataSource::height) return heights_of(candidates, data.above_water, context);
    if (data.source == DataSource::slope) return slopes_of(candidates);
    const std::vector<float> values = data.source == DataSource::scale      ? candidates.scale
                                      : data.source == DataSource::constant ? std::vector(candidates.size(), data.value)
                                      : data.source == DataSource::noise ? noise_at(candidates, {data.patch_size, salt})
                                                                         : randoms_of(candidates, salt);
    return {values.begin(), values.end()};
}

}  // namespace

std::string_view name_of(const GenusComponent& genus) {
    if (!genus.name.empty() || !genus.nature) return genus.name;
    // Never destroyed: background jobs may still run at exit.
    static const Fields& fields = *new Fields(NatureSettings::fields());
    return std::ranges::find(fields, std::string_view("type"), &Field::name)->choices[std::size_t(genus.nature->type)];
}

dvec3 range_of(const OffsetModifier& offset, double spacing) {
    return offset.range.value_or(dvec3(spacing / 2, 0, spacing / 2));
}

std::vector<double> shares_of(const SelectModifier& select, std::span<const GenusComponent> genera) {
    std::vector<double> shares;
    for (const GenusComponent& genus : genera) shares.push_back(select.weights.empty() ? genus.weight : 0);
    for (const auto& [name, weight] : select.weights) {
        std::vector<std::size_t> named;
        double sum = 0;
        for (std::size_t i = 0; i < genera.size(); ++i) {
            if (name_of(genera[i]) != name) continue;
            named.push_back(i);
            sum += genera[i].weight;
        }
        // A genus of weight 0 appears only where it is selected.
        for (const std::size_t i : named)
            shares[i] = weight.front() * (sum > 0 ? genera[i].weight / sum : 1 / double(named.size()));
    }
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share = sum > 0 ? share / sum : 0;
    return shares;
}

void modify(const OffsetModifier& offset, const ModifierContext& context, Candidates& candidates) {
    const auto move = [&](std::vector<double>& places, double range, uint salt) {
        if (range == 0) return;
        const std::vector<float> shares = randoms_of(candidates, salt);
        for (std::size_t i = 0; i < places.size(); ++i) places[i] += (2 * shares[i] - 1) * range;
    };
    const dvec3 range = range_of(offset, context.spacing);
    move(candidates.x, range.x, context.salt);
    move(candidates.y, range.y, context.salt + 1);
    move(candidates.z, range.z, context.salt + 2);
}

void modify(const RotationModifier& rotation, const ModifierContext& context, Candidates& candidates) {
    if (rotation.turn > 0) turn(glm::radians(rotation.turn), context.salt, candidates);
    if (rotation.tilt > 0) tilt(glm::radians(rotation.tilt), context.salt + 1, candidates);
}

void modify(const ScaleModifier& scale, const ModifierContext& context, Candidates& candidates) {
    multiply(candidates.scale, scale.min, scale.max, randoms_of(candidates, context.salt));
}

void modify(const PerlinScaleModifier& scale, const ModifierContext& context, Candidates& candidates) {
    multiply(candidates.scale, scale.min, scale.max, noise_of(scale, context, candidates));
}

void modify(const TintModifier& tint, const ModifierContext& context, Candidates& candidates) {
    const std::vector<float> shares =
        tint.patch_size ? noise_at(candidates, {*tint.patch_size, context.salt}) : randoms_of(candidates, context.salt);
    for (int part = 0; part < 3; ++part) multiply(candidates.tint[part], tint.from[part], tint.to[part], shares);
}

void modify(const SelectModifier& select, const ModifierContext& context, Candidates& candidates) {
    std::vector<double> shares = shares_of(select, context.genera);
    while (shares.size() > 1 && shares.back() == 0) shares.pop_back();
    const std::vector<float> draws = select.patch_size ? patches_at(candidates, *select.patch_size, context.salt)
                                                       : randoms_of(candidates, context.salt);
    std::vector<uint> drawn(candidates.size());
    double below = 0;
    for (std::size_t genus = 0; genus + 1 < shares.size(); ++genus) {
        below += shares[genus];
        for (std::size_t i = 0; i < drawn.size(); ++i) drawn[i] += draws[i] >= float(below) ? 1 : 0;
    }
    const auto confine = [&](const std::vector<std::uint8_t>& passes) {
        for (std::size_t i = 0; i < drawn.size(); ++i) drawn[i] = passes[i] != 0 ? drawn[i] : candidates.genus[i];
    };
    if (select.heights.min || select.heights.max)
        confine(passing(select.heights, candidates.y, candidates, context.salt + 2));
    if (select.slopes.min || select.slopes.max)
        confine(passing(select.slopes, slopes_of(candidates), candidates, context.salt + 3));
    candidates.genus = std::move(drawn);
}

void modify(const DataModifier& data, const ModifierContext& context, Candidates& candidates) {
    const std::vector<double> source = source_of(data, context, candidates);
    std::vector<float>& values = candidates.data[data.index];
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = float(std::clamp((source[i] - data.from) / (data.to - data.from), 0.0, 1.0));
}

}  // namespace oriel::scene
