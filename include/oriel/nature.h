#pragma once

namespace oriel::inline v1 {

/// What `Model::generate` makes. A vine hangs from the origin, and the rest stand on it.
enum class NatureType {
    oak,      ///< A broad tree.
    birch,    ///< A slender one, with white bark.
    pine,     ///< A conifer with a high crown.
    spruce,   ///< One with branches down to the ground.
    bush,     ///< About 2 m tall.
    fern,     ///< A rosette of fronds.
    grass,    ///< A patch of blades; eight to a square metre make a meadow.
    flowers,  ///< White, yellow, violet or red, as the seed counts up.
    vine,     ///< Strands of ivy.
    lily,     ///< Floating leaves around a flower.
    rock,     ///< A boulder.
    cliff,    ///< Layered rock, which overhangs toward +Z.
};

}  // namespace oriel::inline v1
