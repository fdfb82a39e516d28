// With a thread for each slot, enters the probes that are worth keeping in a new hash table, and frees the others.
// In real time it also queues the probes in use that are out of date.
#version 460
#include "render/cached/cache_pass.glsl"

const uint most_idle_frames = 64;

// The words of `p.counts`.
const uint free_count = 0;
const uint idle_count = 1;

bool is_worth_keeping(ProbeRecord record) {
    if (record.key == 0 || has_option(cache_forgets_all)) return false;
    const bool is_current = record.light_stamp == p.stamp;
    // In real time, an outdated probe is shown until its turn comes, unless it has been out of sight.
    if (record.idle_frames <= 1) return is_current || has_option(cache_is_real_time);
    // Idle probes never take more than half of the slots, so they cannot make the cache grow.
    return is_current && record.idle_frames <= most_idle_frames &&
           atomicAdd(p.counts.at[idle_count], 1) < p.slots.capacity / 2;
}

bool is_due(ProbeRecord record) {
    if (record.light_stamp == no_stamp) return true;
    const uint turn = (scramble_cell(uvec3(record.rank)).x >> 8) + p.frame;
    if (record.light_stamp != p.stamp) return turn % refresh_frames == 0;
    return record.is_thinned != 0 && turn % p.refinement_frames == 0;
}

void queue_if_outdated(inout ProbeRecord record, uint slot) {
    record.view = 0;
    while (record.view < p.view_count && p.cache.views.at[record.view].domain != record.domain) ++record.view;
    // Another group of views has it in its care.
    if (record.view == p.view_count) return;
    queue_survey(record.blockers_stamp != p.stamp, slot);
    append(p.traces, is_due(record), slot);
    record.blockers_stamp = p.stamp;
}

void main() {
    const uint slot = thread_index();
    if (slot >= p.slots.capacity) return;
    ProbeRecord record = p.records.at[slot];
    record.idle_frames += uint(has_option(cache_begins_frame));
    if (has_option(cache_begins_frame) && record.fading_frames > 0) --record.fading_frames;

    bool is_kept = false;
    if (is_worth_keeping(record)) {
        const uint entry = insert_key(p.probe_table, record.key, is_kept);
        if (is_kept) p.probe_slots.at[entry] = slot;
    }
    reserve(p.slots, uint(is_kept), 0);
    if (has_option(cache_is_real_time) && is_kept && record.idle_frames == 1) queue_if_outdated(record, slot);
    if (!is_kept) {
        record.key = 0;
        const uint count = subgroupAdd(1);
        const uint first = subgroupBroadcastFirst(subgroupElect() ? atomicAdd(p.counts.at[free_count], count) : 0);
        MutableWords(p.slots.items).at[p.slots.capacity - 1 - first - subgroupExclusiveAdd(1)] = slot;
    }
    p.records.at[slot] = record;
}
