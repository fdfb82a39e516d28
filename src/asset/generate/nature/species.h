// The habits of trees and bushes, after the idea of Weber and Penn 1995, "Creation and rendering of realistic trees":
// each order of branches has its own rules.
#pragma once

#include "asset/generate/nature/nature.h"

namespace oriel::nature {

/// The trunks, the limbs on a trunk, the branches on a limb, and so on.
struct Order {
    uint count = 1;
    float start = 0;   // the share of the parent that is bare of them
    vec2 degrees{0};   // from the parent, of the first and the last
    vec4 lengths{1};   // from the first to the last, as shares of the parent's, or of the species' height
    float lift = 0;    // how far it bends toward the sky along its length; below 0 it droops
    float curl = 0;    // is added to that toward its end
    float wander = 0;  // how crooked it is
    uint segments = 1;
    uint sides = 3;
    float cards_per_metre = 0;
    float bare = 0.3f;  // the share of it that has no cards
};

struct Species {
    float height;  // of a trunk, in metres
    float radius;
    std::vector<Order> orders;
    float card_length;
    float card_breadth = 1;  // as a share of that
    float card_spread;       // how far cards turn from their branch
    float card_lift;         // and toward the sky
    vec3 foot_color{1};      // these multiply the bark's
    vec3 twig_color{1};
};

Species species_of(NatureType type);

}  // namespace oriel::nature
