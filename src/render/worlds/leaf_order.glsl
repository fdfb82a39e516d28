// The order of a replica's instances in its tree. The shader declares `p.boxes` and `p.slot_count`.
#ifndef ORIEL_RENDER_WORLDS_LEAF_ORDER_GLSL
#define ORIEL_RENDER_WORLDS_LEAF_ORDER_GLSL

// A replica has few instances, so each finds its place by counting those before it.
uint leaf_rank(uint replica, uint slot) {
    const uint first = replica * p.slot_count;
    const uint key = p.boxes.at[first + slot].key;
    uint rank = 0;
    for (uint other = 0; other < p.slot_count; ++other) {
        const uint other_key = p.boxes.at[first + other].key;
        rank += uint(other_key < key || (other_key == key && other < slot));
    }
    return rank;
}

#endif
