#include "scene/animation/clip_layers.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "base/error.h"

namespace oriel::scene {
namespace {

double share_of_fade(const dvec2& fade, double seconds) {
    return seconds >= fade.y ? 1 : seconds <= fade.x ? 0 : (seconds - fade.x) / (fade.y - fade.x);
}

/// The end of the first round shows the last key rather than the first.
double wrapped(double seconds, double length) {
    return length > 0 && seconds != length ? seconds - std::floor(seconds / length) * length : seconds;
}

bool keeps_step(const Rig& rig, const ClipLayer& layer) {
    return layer.in_step && rig.clip_seconds(layer.index) > 0;
}

/// The rounds a second of the layers that are in step: the mean of their own, by weight.
double shared_rate(const Rig& rig, std::span<const ClipLayer> layers, double seconds) {
    double rounds = 0;
    double total = 0;
    for (const ClipLayer& layer : layers) {
        if (!keeps_step(rig, layer)) continue;
        const double weight = layer.weight_at(seconds) + 1e-12;  // so that they go on while none of them shows
        rounds += weight * layer.speed / rig.clip_seconds(layer.index);
        total += weight;
    }
    return rounds / total;
}

/// Integrates that rate from time 0. Between the ends of fades it is smooth, and for a plain cross-fade linear, so
/// two-point Gauss-Legendre quadrature will do.
double rounds_until(const Rig& rig, std::span<const ClipLayer> layers, double seconds) {
    const auto [first, last] = std::minmax({0.0, seconds});
    thread_local std::vector<double> ends;
    ends = {first, last};
    for (const ClipLayer& layer : layers) {
        for (const std::optional<dvec2>& fade : {layer.fade_in, layer.fade_out}) {
            if (fade) ends.insert(ends.end(), {std::clamp(fade->x, first, last), std::clamp(fade->y, first, last)});
        }
    }
    std::ranges::sort(ends);
    double rounds = 0;
    for (std::size_t i = 1; i < ends.size(); ++i) {
        const double half = (ends[i] - ends[i - 1]) / 2;
        for (const double side : {-1.0, 1.0})
            rounds += half * shared_rate(rig, layers, ends[i] - half + side * half / std::sqrt(3.0));
    }
    return seconds < 0 ? -rounds : rounds;
}

/// How many rounds the layers in step have gone, from the offset of the first. Nothing if no layer is in step.
std::optional<double> shared_phase(const Rig& rig, std::span<const ClipLayer> layers, double seconds) {
    const auto leader = std::ranges::find_if(layers, [&](const ClipLayer& layer) { return keeps_step(rig, layer); });
    if (leader == layers.end()) return std::nullopt;
    return leader->offset / rig.clip_seconds(leader->index) + rounds_until(rig, layers, seconds);
}

void set_shared_phase(const Rig& rig, std::span<ClipLayer> layers, double seconds, double phase) {
    const auto leader = std::ranges::find_if(layers, [&](const ClipLayer& layer) { return keeps_step(rig, layer); });
    if (leader != layers.end())
        leader->offset = (phase - rounds_until(rig, layers, seconds)) * rig.clip_seconds(leader->index);
}

std::vector<float> weights_of_nodes(const FlatModel& flat, std::span<const MaskedJoint> mask,
                                    const std::string& place) {
    constexpr float inherited = -1;
    std::vector<float> weights(flat.model.nodes.size(), inherited);
    for (std::size_t i = 0; i < mask.size(); ++i) {
        weights[referred_from(fmt::format("{}/mask/{}/node", place, i), [&] { return flat.find_node(mask[i].node); })] =
            mask[i].weight;
    }
    for (std::size_t node = 0; node < weights.size(); ++node) {
        const std::optional<uint>& parent = flat.model.nodes[node].parent;
        if (weights[node] == inherited) weights[node] = parent ? weights[*parent] : 0;
    }
    return weights;
}

/// Fades that keep interrupting each other would otherwise pile up. The others take over the weight of what is dropped.
void drop_faintest(std::vector<ClipLayer>& layers, const dvec2& fade_out) {
    constexpr std::size_t most_fading = 6;
    const auto is_fading = [&](const ClipLayer& layer) { return layer.fade_out == fade_out; };
    while (std::size_t(std::ranges::count_if(layers, is_fading)) > most_fading) {
        auto fading = layers | std::views::filter(is_fading);
        double total = 0;
        for (const ClipLayer& layer : fading) total += layer.weight;
        const auto faintest = std::ranges::min_element(fading, {}, &ClipLayer::weight).base();
        const double growth = total / (total - faintest->weight);
        for (ClipLayer& layer : fading) layer.weight *= growth;
        layers.erase(faintest);
    }
}

/// Returns the phase within the present round, in which a clip that plays once must begin. Those that began in an
/// earlier round leave the step.
double phase_in_round(const Rig& rig, std::span<ClipLayer> layers, double seconds, double phase) {
    for (ClipLayer& layer : layers) {
        if (layer.loop || !keeps_step(rig, layer) || std::floor(phase) == 0) continue;
        layer.in_step = false;
        layer.offset = phase * rig.clip_seconds(layer.index) - seconds * layer.speed;
    }
    return phase - std::floor(phase);
}

}  // namespace

double ClipLayer::weight_at(double seconds) const {
    return weight * (fade_in ? share_of_fade(*fade_in, seconds) : 1) *
           (fade_out ? 1 - share_of_fade(*fade_out, seconds) : 1);
}

ClipLayer make_layer(const FlatModel& flat, const ClipComponent& entry, const std::string& place) {
    for (const auto& [key, fade] : {std::pair("fade_in", entry.fade_in), std::pair("fade_out", entry.fade_out)}) {
        if (fade && fade->y < fade->x) fail("{}/{} ends at {}, before its start at {}", place, key, fade->y, fade->x);
    }
    ClipLayer layer{entry, referred_from(place + "/clip", [&] { return flat.find_clip(entry.clip); })};
    layer.clip = flat.clip_reference(layer.index);
    if (!entry.mask.empty())
        layer.node_weights = std::make_shared<const std::vector<float>>(weights_of_nodes(flat, entry.mask, place));
    return layer;
}

ClipSample looping_sample(const Rig& rig, uint clip, double seconds) {
    return {clip, wrapped(seconds, rig.clip_seconds(clip))};
}

void sample_layers(const Rig& rig, std::span<const ClipLayer> layers, double seconds,
                   std::vector<ClipSample>& samples) {
    const double phase = shared_phase(rig, layers, seconds).value_or(0);
    for (const bool masked : {false, true}) {
        for (const ClipLayer& layer : layers) {
            if (masked != (layer.node_weights != nullptr)) continue;
            const double length = rig.clip_seconds(layer.index);
            const double own = keeps_step(rig, layer) ? phase * length : seconds * layer.speed + layer.offset;
            samples.push_back({layer.index, layer.loop ? wrapped(own, length) : own, float(layer.weight_at(seconds))});
            if (!masked) continue;
            double total = 0;
            double later = 0;
            for (const ClipLayer& other : layers) {
                if (other.mask != layer.mask) continue;
                total += other.weight_at(seconds);
                if (&other > &layer) later += other.weight_at(seconds);
            }
            samples.back().mask = *layer.node_weights;
            samples.back().weight /= float(std::max(total, 1.0));
            samples.back().later_weight = float(later / std::max(total, 1.0));
        }
    }
}

void keep_in_step(const Rig& rig, std::span<const ClipLayer> before, std::span<ClipLayer> layers, double seconds) {
    if (std::ranges::any_of(layers, [](const ClipLayer& layer) { return layer.in_step && layer.offset != 0; })) return;
    if (const std::optional<double> phase = shared_phase(rig, before, seconds))
        set_shared_phase(rig, layers, seconds, *phase);
}

std::vector<ClipLayer> cross_fade(const Rig& rig, std::span<const ClipLayer> before, ClipLayer next,
                                  const dvec2& span) {
    const double now = span.x;
    std::optional<double> phase = shared_phase(rig, before, now);
    std::vector<ClipLayer> layers;
    for (ClipLayer layer : before) {
        if (layer.fade_out && layer.fade_out->y <= now) continue;
        if (layer.mask == next.mask) {
            layer.weight = layer.weight_at(now);
            layer.fade_in.reset();
            layer.fade_out = span;
            if (layer.weight == 0) continue;
            // The first clip that plays sets the step for one that asks to keep it.
            if (const double length = rig.clip_seconds(layer.index); next.in_step && !phase && length > 0) {
                phase = (now * layer.speed + layer.offset) / length;
                layer.in_step = true;
            }
        }
        layers.push_back(std::move(layer));
    }
    drop_faintest(layers, span);
    if (phase && next.in_step && !next.loop) phase = phase_in_round(rig, layers, now, *phase);
    if (const double length = rig.clip_seconds(next.index); !phase && length > 0) phase = next.offset / length;
    next.fade_in = span;
    next.offset -= now * next.speed;
    layers.push_back(std::move(next));
    if (phase) set_shared_phase(rig, layers, now, *phase);
    return layers;
}

}  // namespace oriel::scene
