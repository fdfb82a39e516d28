#include "render/particles/emitter_batches.h"

#include <algorithm>
#include <cmath>

namespace oriel {
namespace {

/// The low bits of a whole number of any size or sign.
uint wrapped(double number) {
    return uint(number - std::floor(number / 0x1p32) * 0x1p32);
}

uint steady_ring_size(const ParticlesComponent& emitter) {
    const double span = emitter.start && emitter.stop ? *emitter.stop - *emitter.start : emitter.lifetime.y;
    return uint(emitter.rate * std::min(span, double(emitter.lifetime.y))) + 2;
}

uint repeats_in_ring(const ParticlesComponent& emitter, const ParticleBurst& burst) {
    return burst.every ? uint(emitter.lifetime.y / *burst.every) + 1 : 1;
}

uint place_in_ring(double number, uint size) {
    return uint(std::fmod(std::fmod(number, size) + size, size));
}

/// Particle n is born n / rate seconds after the start.
void add_steady_batch(const ParticlesComponent& emitter, double seconds, std::vector<EmitterBatch>& batches) {
    if (emitter.rate == 0) return;
    const double start = emitter.start.value_or(0);
    double first = std::ceil((seconds - start - emitter.lifetime.y) * emitter.rate);
    double last = std::floor((seconds - start) * emitter.rate);
    if (emitter.start) first = std::max(first, 0.0);
    if (emitter.stop) last = std::min(last, std::ceil((*emitter.stop - start) * emitter.rate) - 1);
    if (last < first) return;
    batches.push_back({.count = uint(std::min(last - first, emitter.rate * emitter.lifetime.y) + 1),
                       .first_number = wrapped(first),
                       .seed = emitter.seed,
                       .first_age = float(seconds - start - first / emitter.rate),
                       .interval = float(std::min(1 / emitter.rate, double(emitter.lifetime.y))),
                       .ring_size = steady_ring_size(emitter),
                       .first_in_ring = place_in_ring(first, steady_ring_size(emitter))});
}

void add_bursts(const ParticlesComponent& emitter, uint index, uint ring_start, double seconds,
                std::vector<EmitterBatch>& batches) {
    const ParticleBurst& burst = emitter.bursts[index];
    const double since = seconds - burst.time;
    if (since < 0 || burst.count == 0) return;
    const double every = burst.every.value_or(0);
    const double latest = burst.every ? std::floor(since / every) : 0;
    const double latest_age = std::max(since - latest * every, 0.0);
    const uint repeats = repeats_in_ring(emitter, burst);
    for (uint back = 0; back <= latest && latest_age + back * every < emitter.lifetime.y; ++back) {
        batches.push_back({.count = burst.count,
                           .first_number = wrapped(latest - back) * burst.count,
                           .source = index + 1,
                           .seed = emitter.seed,
                           .first_age = float(latest_age + back * every),
                           .ring_start = ring_start,
                           .ring_size = repeats * burst.count,
                           .first_in_ring = place_in_ring(latest - back, repeats) * burst.count});
    }
}

}  // namespace

std::vector<EmitterBatch> live_batches(const ParticlesComponent& emitter, double seconds) {
    std::vector<EmitterBatch> batches;
    add_steady_batch(emitter, seconds, batches);
    uint ring_start = steady_ring_size(emitter);
    for (uint index = 0; index < emitter.bursts.size(); ++index) {
        add_bursts(emitter, index, ring_start, seconds, batches);
        ring_start += repeats_in_ring(emitter, emitter.bursts[index]) * emitter.bursts[index].count;
    }
    return batches;
}

uint state_slot_count(const ParticlesComponent& emitter) {
    uint count = steady_ring_size(emitter);
    for (const ParticleBurst& burst : emitter.bursts) count += repeats_in_ring(emitter, burst) * burst.count;
    return count;
}

}  // namespace oriel
