// What the generators make, and the pieces of geometry that several of them use.
#pragma once

#include "asset/generate/nature/chance.h"
#include "asset/generate/nature/materials.h"

namespace oriel::nature {

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv{0};
    vec3 color{1};
    float openness = 1;  // the share of the sky's light that reaches it
};

/// The geometry of one material.
struct Part {
    SharedMaterial material;
    std::vector<Vertex> vertices;
    std::vector<uint> indices;

    uint add(const Vertex& vertex) {
        vertices.push_back(vertex);
        return uint(vertices.size() - 1);
    }
    void join(uint first, uint second, uint third) { indices.insert(indices.end(), {first, second, third}); }
    /// Joins the last `rows` x `columns` vertices. The front is where columns run to the right and rows upward.
    void join_grid(uint rows, uint columns);
    MeshData mesh() const;
};

/// A model, before it is cut into clusters.
using Sketch = std::vector<Part>;

/// The unit vector square to `axis` that is nearest to `wanted`.
vec3 square_to(vec3 axis, vec3 wanted);

/// A spray of leaves, as a rhombus that is folded along its twig: its corners waste less than a rectangle's would.
struct Card {
    vec3 foot;
    vec3 direction;
    vec3 facing;  // roughly
    float length;
    float width;
    vec3 color;
};

void add_card(Part& part, const Card& card);

Sketch make_tree(NatureType type, Dice& dice);
Sketch make_fern(Dice& dice);
Sketch make_grass(Dice& dice);
Sketch make_flowers(Dice& dice, uint kind);
Sketch make_vine(Dice& dice);
Sketch make_lily(Dice& dice);
Sketch make_rock(Dice& dice);
Sketch make_cliff(Dice& dice);

}  // namespace oriel::nature
