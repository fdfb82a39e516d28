// The geometry that the generators of plants and rocks make, and the pieces that several of them use.
#pragma once

#include "asset/generate/nature/materials.h"
#include "asset/generate/nature/random.h"

namespace oriel::nature {

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv{0};
    vec3 color{1};
    float sky_visibility = 1;  // ambient occlusion: the fraction of the sky's light that reaches the vertex
};

/// The geometry of one material.
struct Submesh {
    SharedMaterial material;
    std::vector<Vertex> vertices;
    std::vector<uint> indices;

    uint add(const Vertex& vertex) {
        vertices.push_back(vertex);
        return uint(vertices.size() - 1);
    }
    void join(uint first, uint second, uint third) { indices.insert(indices.end(), {first, second, third}); }
    /// Triangulates the last `rows` x `columns` vertices as a grid. Seen from the front, columns run right and rows up.
    void join_grid(uint rows, uint columns);
    MeshData mesh() const;
};

/// The geometry of a whole plant or rock, before it is cooked.
using Submeshes = std::vector<Submesh>;

/// Returns the unit vector perpendicular to `axis` that is nearest to `wanted`.
vec3 perpendicular_to(vec3 axis, vec3 wanted);

/// A textured card of leaves. It is a rhombus folded along its twig, which has fewer transparent corners than a
/// rectangle.
struct LeafCard {
    vec3 foot;
    vec3 direction;
    vec3 facing;  // the approximate normal
    float length;
    float width;
    vec3 color;
};

void add_card(Submesh& submesh, const LeafCard& card);

Submeshes make_tree(NatureType type, Random& random);
Submeshes make_fern(Random& random);
Submeshes make_grass(Random& random);
Submeshes make_flowers(Random& random, uint kind);
Submeshes make_vine(Random& random);
Submeshes make_lily(Random& random);
Submeshes make_rock(Random& random);
Submeshes make_cliff(Random& random);

}  // namespace oriel::nature
