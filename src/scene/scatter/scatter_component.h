// A scatter, as a scene file holds it.
#pragma once

#include "asset/generate/nature/nature.h"
#include "scene/components/geometry_components.h"
#include "scene/scatter/modifier_components.h"

namespace oriel::scene {

/// `Self` has the members that name a model, and a distance.
template <class Self>
Fields with_model_fields(Fields fields) {
    fields.insert(fields.begin(), {field<&Self::model>("model", "A .gltf, .glb or baked .oriel file").file(),
                                   field<&Self::nature>("nature", "In place of that, a model made by code"),
                                   field<&Self::shape>("shape", "Or a built-in shape")});
    return fields;
}

struct LodComponent {
    std::string model;
    std::optional<NatureSettings> nature;
    std::optional<ShapeComponent> shape;
    std::optional<float> distance;

    static Fields fields() {
        using Self = LodComponent;
        return with_model_fields<Self>(
            {field<&Self::distance>("distance", "Where the next takes over; the last has none")
                 .positive(1e9)
                 .in("metres")});
    }
};

struct GenusComponent {
    std::string model;
    std::optional<NatureSettings> nature;
    std::optional<ShapeComponent> shape;
    std::vector<LodComponent> lods;
    std::optional<MaterialComponent> material;
    std::string name;
    double weight = 1;
    float scale = 1;
    float distance = 200;
    float shrink = 0.15f;
    float sway = 1;
    bool casts_shadows = true;

    static Fields fields() {
        using Self = GenusComponent;
        return with_model_fields<Self>(
            {field<&Self::lods>("lods", "Or up to four levels of detail, the finest first"),
             field<&Self::material>("material", "Replaces all of its materials"),
             field<&Self::name>("name", "For modifiers; genera may share one. If empty, the type of its `nature`"),
             field<&Self::weight>("weight", "Its share of the candidates").range(0, 1e9),
             field<&Self::scale>("scale", "Multiplies its size").positive(1e6),
             field<&Self::distance>("distance", "How far from the eye it is drawn").positive(1e9).in("metres"),
             field<&Self::shrink>("shrink", "The last share of that distance, over which it shrinks to nothing")
                 .range(0, 1),
             field<&Self::sway>("sway", "Multiplies the strength of the wind").range(0, 10),
             field<&Self::casts_shadows>("casts_shadows", "Whether it counts as a caster of shadows")});
    }
};

struct WindComponent {
    float strength = 0;
    float direction = 0;
    float frequency = 0.4f;

    static Fields fields() {
        using Self = WindComponent;
        return {
            field<&Self::strength>("strength", "How far the strongest gust moves a point, for each metre of its height")
                .range(0, 1),
            field<&Self::direction>("direction", "Where it blows: toward +X, turned about +Y by this")
                .range(-360, 360)
                .in("degrees"),
            field<&Self::frequency>("frequency", "Of its gusts").range(0, 100).in("hertz")};
    }
};

struct ScatterComponent {
    dvec2 size{100};
    double density = 1;
    uint seed = 0;
    WindComponent wind;
    std::vector<GenusComponent> genera;
    std::vector<ModifierEntry> modifiers;

    static Fields fields() {
        using Self = ScatterComponent;
        return {field<&Self::size>("size", "The area around the entity")
                    .positive(max_field_magnitude)
                    .in("X and Z, metres"),
                field<&Self::density>("density", "Candidates, before any is clipped")
                    .range(1e-6, max_field_magnitude)
                    .in("for each square metre"),
                field<&Self::seed>("seed", "Picks all that is random"),
                field<&Self::wind>("wind", "What the instances sway in"),
                field<&Self::genera>("genera", "The variants that are placed"),
                field<&Self::modifiers>("modifiers",
                                        "What is done to each candidate, in order; one modifier in each entry")};
    }
};

}  // namespace oriel::scene
