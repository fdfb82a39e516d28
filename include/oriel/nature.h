#pragma once

namespace oriel::inline v1 {

/// The kinds of model that `Model::generate` makes. A vine hangs from its origin, and the others stand on theirs.
enum class NatureType {
    oak,      ///< A broad tree.
    birch,    ///< A slender tree with white bark.
    pine,     ///< A conifer with a high crown.
    spruce,   ///< A conifer with branches down to the ground.
    bush,     ///< A shrub about 2 m tall.
    fern,     ///< A rosette of fronds.
    grass,    ///< A patch of blades; eight to a square metre make a meadow.
    flowers,  ///< White, yellow, violet or red, for successive seeds.
    vine,     ///< Strands of ivy.
    lily,     ///< Floating leaves around a flower.
    rock,     ///< A boulder.
    cliff,    ///< Layered rock, which overhangs toward +Z.
};

}  // namespace oriel::inline v1
