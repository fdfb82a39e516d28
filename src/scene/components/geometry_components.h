// The keys of a scene file that describe an entity's geometry: its shape, animation and copies. Angles are in degrees.
#pragma once

#include <algorithm>

#include "asset/model/model.h"
#include "scene/components/material_component.h"

namespace oriel::scene {

enum class ShapeType { box, sphere, plane, cylinder, capsule };

struct ShapeComponent {
    ShapeType type = ShapeType::box;
    vec3 size{1};
    uint segments = 64;
    float thickness_unit = 1;

    float longest_side() const { return std::max({size.x, type == ShapeType::plane ? 0 : size.y, size.z}); }

    /// The length of a capsule's straight part, in diameters. It is 0 for other shapes.
    float stretch() const {
        return type == ShapeType::capsule ? std::max(size.y / std::min(size.x, size.z) - 1, 0.0f) : 0;
    }

    static Fields fields() {
        using Self = ShapeComponent;
        return {field<&Self::type>("type",
                                   "The kind of shape. A plane faces up, and a cylinder or a capsule stands upright")
                    .one_of({"box", "sphere", "plane", "cylinder", "capsule"}),
                field<&Self::size>("size", "The shape's extent along each axis. A plane ignores Y")
                    .range(0, 1e9)
                    .in("metres"),
                field<&Self::segments>(
                    "segments", "The number of quads around a cylinder, or both around and along a sphere or a capsule")
                    .range(3, 2048),
                field<&Self::thickness_unit>("thickness_unit", "Multiplies the `thickness` of the shape's material")
                    .positive(1e9)
                    .in("metres")};
    }
};

struct MaskedJoint {
    std::string node;
    float weight = 1;

    bool operator==(const MaskedJoint&) const = default;

    static Fields fields() {
        using Self = MaskedJoint;
        return {field<&Self::node>("node",
                                   "The name or the index of a node or a joint, which stands for its descendants too"),
                field<&Self::weight>("weight", "Multiplies the clip's weight on those nodes").range(0, 1)};
    }
};

struct ClipComponent {
    std::string clip;
    double weight = 1;
    double speed = 1;
    double offset = 0;
    bool loop = true;
    bool in_step = false;
    std::optional<dvec2> fade_in;
    std::optional<dvec2> fade_out;
    std::vector<MaskedJoint> mask;

    bool operator==(const ClipComponent&) const = default;

    static Fields fields() {
        using Self = ClipComponent;
        return {
            field<&Self::clip>("clip", "The name or the index of one of the model's clips"),
            field<&Self::weight>("weight", "The clip's share of the blend").range(0, 1e6),
            field<&Self::speed>("speed", "Multiplies the scene's time for this clip. 0 holds the clip at its offset"),
            field<&Self::offset>("offset", "The clip's own time when the scene's time is 0").in("seconds"),
            field<&Self::loop>("loop",
                               "Whether the clip repeats. If not, it holds its first and last poses beyond its ends"),
            field<&Self::in_step>("in_step", "Whether the clip goes round together with the others that are in step"),
            field<&Self::fade_in>("fade_in", "The scene's times between which the clip's weight rises from 0")
                .in("seconds"),
            field<&Self::fade_out>("fade_out", "The scene's times between which the clip's weight falls to 0")
                .in("seconds"),
            field<&Self::mask>(
                "mask", "The joints that the clip moves, over the other clips. Default: all, blended with them")};
    }
};

struct AnimationComponent {
    std::vector<ClipComponent> clips;

    static Fields fields() {
        return {field<&AnimationComponent::clips>("clips",
                                                  "The clips to blend. With none, the model stays in its rest pose")};
    }
};

struct CopyGrid {
    uvec3 count{1};
    dvec3 spacing{1};
    dvec3 scale{1};
    double random_turn = 0;
    uint seed = 0;

    static Fields fields() {
        using Self = CopyGrid;
        return {field<&Self::count>("count", "The number of copies along each axis").range(1, 1e7),
                field<&Self::spacing>("spacing", "The distance from one copy to the next").in("metres"),
                field<&Self::scale>("scale", "Scales each copy but not the spacing"),
                field<&Self::random_turn>("random_turn",
                                          "Each copy turns about the up axis by a random angle from 0 to this value")
                    .range(0, 360)
                    .in("degrees"),
                field<&Self::seed>("seed", "Picks the random turns")};
    }
};

struct CopiesComponent {
    std::optional<CopyGrid> grid;
    std::string file;

    static Fields fields() {
        using Self = CopiesComponent;
        return {field<&Self::grid>("grid", "Copies in rows, from the entity's origin; X varies fastest, then Y"),
                field<&Self::file>("file", "A text file with one transform a line, in place of a grid").file()};
    }
};

}  // namespace oriel::scene
