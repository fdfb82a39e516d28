// A scatter, as a scene file holds it.
#pragma once

#include "asset/generate/nature/nature.h"
#include "scene/components/geometry_components.h"
#include "scene/scatter/modifier_components.h"

namespace oriel::scene {

/// Prepends the fields that name a model, whose members `Self` has.
template <class Self>
Fields with_model_fields(Fields fields) {
    fields.insert(fields.begin(),
                  {field<&Self::model>("model", "A model file, in any format that an entity takes").file(),
                   field<&Self::nature>("nature", "A generated plant or rock, in place of a model"),
                   field<&Self::shape>("shape", "A built-in shape, in place of a model")});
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
            {field<&Self::distance>("distance",
                                    "The distance at which the next level takes over. The last level has none")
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
            {field<&Self::lods>("lods", "Up to four levels of detail, the finest first, in place of a model"),
             field<&Self::material>("material", "A material that replaces all of the model's"),
             field<&Self::name>(
                 "name",
                 "The name that modifiers use, which several genera may share. Default: the type of its `nature`"),
             field<&Self::weight>("weight", "The genus's share of the candidates").range(0, 1e9),
             field<&Self::scale>("scale", "Multiplies the size of the genus's instances").positive(1e6),
             field<&Self::distance>("distance", "How far from the eye the genus is drawn").positive(1e9).in("metres"),
             field<&Self::shrink>("shrink", "The last share of `distance`, over which instances shrink to nothing")
                 .range(0, 1),
             field<&Self::sway>("sway", "Multiplies the strength of the wind for this genus").range(0, 10),
             field<&Self::casts_shadows>("casts_shadows", "Whether the genus's instances cast shadows")});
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
            field<&Self::direction>("direction",
                                    "The direction that the wind blows toward, as an angle about +Y from +X")
                .range(-360, 360)
                .in("degrees"),
            field<&Self::frequency>("frequency", "The frequency of the wind's gusts").range(0, 100).in("hertz")};
    }
};

struct ScatterComponent {
    dvec2 size{100};
    double density = 1;
    uint seed = 0;
    WindComponent wind;
    std::vector<GenusComponent> genera;
    std::vector<ModifierEntry> modifiers;
    bool avoids_splines = true;
    bool own_ids = false;

    static Fields fields() {
        using Self = ScatterComponent;
        return {field<&Self::size>("size", "The extent of the scatter's area, centred on the entity")
                    .positive(max_field_magnitude)
                    .in("X and Z, metres"),
                field<&Self::density>("density", "The number of candidates, before modifiers remove any")
                    .range(1e-6, max_field_magnitude)
                    .in("for each square metre"),
                field<&Self::seed>("seed", "Picks all that is random about the scatter"),
                field<&Self::avoids_splines>("avoids_splines",
                                             "Whether splines that have `clear_scatter` remove its instances"),
                field<&Self::own_ids>("own_ids", "Whether each instance has an id of its own in the id picture"),
                field<&Self::wind>("wind", "The wind that the instances sway in"),
                field<&Self::genera>("genera", "The kinds of plant or rock that are placed"),
                field<&Self::modifiers>(
                    "modifiers",
                    "The steps that are applied to each candidate, in order, with one modifier in each entry")};
    }
};

}  // namespace oriel::scene
