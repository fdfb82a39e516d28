// The growth parameters of trees and bushes. Each level of branching has its own, after Weber and Penn 1995, "Creation
// and rendering of realistic trees".
#pragma once

#include "asset/generate/nature/nature.h"

namespace oriel::nature {

/// One level of branching: the trunks, the limbs on a trunk, the branches on a limb, and so on.
struct BranchLevel {
    uint count = 1;
    float start = 0;   // the fraction of the parent's length before the first branch
    vec2 degrees{0};   // the angle to the parent, for the first and the last branch
    vec4 lengths{1};   // from the first branch to the last, as fractions of the parent's length or the tree's height
    float lift = 0;    // how far a branch bends upward along its length; below 0 it droops
    float curl = 0;    // extra lift toward the end of a branch
    float wander = 0;  // how crooked a branch is
    uint segments = 1;
    uint sides = 3;
    float cards_per_metre = 0;
    float bare = 0.3f;  // the fraction of a branch's length that has no leaf cards
};

struct Species {
    float height;  // the height of a trunk, in metres
    float radius;
    std::vector<BranchLevel> levels;
    float card_length;
    float card_breadth = 1;  // as a fraction of `card_length`
    float card_spread;       // how far cards turn from their branch
    float card_lift;         // how far cards turn upward
    vec3 foot_color{1};      // this and `twig_color` multiply the bark's colour
    vec3 twig_color{1};
};

Species species_of(NatureType type);

}  // namespace oriel::nature
