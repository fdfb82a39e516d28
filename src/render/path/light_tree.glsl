// Choosing among many lights, by walking down their tree toward those that may give a point the most.
#ifndef ORIEL_RENDER_PATH_LIGHT_TREE_GLSL
#define ORIEL_RENDER_PATH_LIGHT_TREE_GLSL

#include "render/material/bsdf.glsl"
#include "render/path/light_tree_data.h"

const uint no_node = ~0u;

// A point that is to be lit.
struct Recipient {
    vec3 position;  // from the view's origin
    vec3 normal;    // 0 if it takes light from both sides
};

// The cosine of what is left of an angle when another is taken from it, or 1 if nothing is.
float cosine_less(float cosine, float other) {
    return cosine >= other ? 1 : cosine * other + sqrt(max((1 - cosine * cosine) * (1 - other * other), 0));
}

// It is 0 only if none of the node's lights can reach the point.
float importance_of(ViewLights lights, uint index, Recipient recipient) {
    const LightNode node = lights.nodes.at[index];
    const vec3 offset = lights.anchor + node.center - recipient.position;
    const float distance2 = max(dot(offset, offset), 1e-30);
    const float radius2 = node.radius * node.radius;
    const vec3 direction = offset * inversesqrt(distance2);
    const float extent = distance2 > radius2 ? sqrt(1 - radius2 / distance2) : -1;
    const float facing = cosine_less(cosine_less(-dot(node.axis, direction), node.spread_cosine), extent);
    const float faced = recipient.normal == vec3(0) ? 1 : cosine_less(dot(recipient.normal, direction), extent);
    const bool reaches = facing > node.falloff_cosine && faced > 0 && sqrt(distance2) - node.radius < node.range;
    return reaches ? node.intensity * facing * faced / max(distance2, radius2) : 0;
}

// Of going to the first of two siblings; below 0 if neither can reach the point.
float first_child_chance(ViewLights lights, uint first, Recipient recipient) {
    const vec2 weights = vec2(importance_of(lights, first, recipient), importance_of(lights, first + 1, recipient));
    return weights.x + weights.y > 0 ? weights.x / (weights.x + weights.y) : -1;
}

// Returns a leaf, or no_node.
uint choose_light(ViewLights lights, Recipient recipient, inout float random, out float chance) {
    chance = 1;
    uint node = 0;
    while ((lights.nodes.at[node].flags & (node_is_lamp | node_is_triangle)) == 0) {
        const uint first = lights.nodes.at[node].item;
        const float share = first_child_chance(lights, first, recipient);
        if (share < 0) return no_node;
        const bool takes_first = choose(random, share);
        chance *= takes_first ? share : 1 - share;
        node = takes_first ? first : first + 1;
    }
    return node;
}

// With which `choose_light` returns a leaf.
float chance_of_light(ViewLights lights, Recipient recipient, uint leaf) {
    float chance = 1;
    for (uint node = leaf; node != 0; node = lights.nodes.at[node].parent) {
        const uint first = node - 1 | 1;
        const float share = first_child_chance(lights, first, recipient);
        chance *= share < 0 ? 0 : node == first ? share : 1 - share;
    }
    return chance;
}

// The leaf of an emissive triangle, or no_node if it is not in the tree.
uint find_emitter(ViewLights lights, uint instance, uint reference) {
    uint low = 0;
    for (uint high = lights.emitter_count; low < high;) {
        const uint middle = (low + high) / 2;
        const EmitterKey key = lights.emitters.at[middle];
        if (key.instance == instance && key.reference == reference) return key.node;
        if (key.instance < instance || (key.instance == instance && key.reference < reference)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return no_node;
}

// The node that follows one and all that is below it, depth first; no_node after the last.
uint node_after(ViewLights lights, uint node) {
    while (node != 0 && node % 2 == 0) node = lights.nodes.at[node].parent;
    return node == 0 ? no_node : node + 1;
}

#endif
