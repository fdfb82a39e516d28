#pragma once

#include <string>

#include "base/fields.h"

namespace oriel::scene {

enum class Looking { down, up };

/// A range of heights in the world, within which the first surface that faces the viewer is found.
struct Band {
    std::optional<double> min;
    std::optional<double> max;
    Looking look = Looking::down;
    std::optional<double> water;
    std::string on_water;

    static Fields fields() {
        using Self = Band;
        return {
            field<&Self::min>("min", "The height of the lowest surface that counts").in("metres"),
            field<&Self::max>("max", "The height of the highest surface that counts").in("metres"),
            field<&Self::look>("look", "The direction of the search: down for floors, up for the undersides of meshes")
                .one_of({"down", "up"}),
            field<&Self::water>("water",
                                "A water level that takes the place of the ground below it. Higher ground is left out")
                .in("metres"),
            field<&Self::on_water>(
                "on_water",
                "The name of the entities whose water takes the place of the ground below it, as `water` does")};
    }
};

/// Throws if no surface could ever lie in the band. The error begins with `place`.
void check_band(const Band& band, std::string_view place);

}  // namespace oriel::scene
