// A scatter's modifiers, as a scene file holds them. Places and heights are in the world.
#pragma once

#include "scene/query/maps/band.h"

namespace oriel::scene {

struct OffsetModifier {
    std::optional<dvec3> range;

    static Fields fields() {
        return {field<&OffsetModifier::range>(
                    "range", "The most that it moves either way; if absent, within its square of the grid")
                    .range(0, 1000)
                    .in("metres")};
    }
};

struct SampleModifier {
    bool terrain = true;
    std::string meshes;
    std::vector<Band> bands;
    bool snap = true;
    double lift = 0;
    float align = 0;
    float color = 0;
    vec3 white{1};
    double margin = 0;

    static Fields fields() {
        using Self = SampleModifier;
        return {
            field<&Self::terrain>("terrain", "Whether terrains count"),
            field<&Self::meshes>("meshes", "The name of the entities that count, with their descendants; `*` is all"),
            field<&Self::bands>("bands",
                                "Ranges of height, each of which gives an instance; if empty, one of all heights"),
            field<&Self::snap>("snap", "Whether it moves to the surface"),
            field<&Self::lift>("lift", "How far above the surface it then stands").range(-1e4, 1e4).in("metres"),
            field<&Self::align>("align", "0 leaves it upright, and 1 sets it square to the surface").range(0, 1),
            field<&Self::color>("color", "How much of the ground's colour multiplies its tint").range(0, 1),
            field<&Self::white>("white", "The ground colour that leaves the tint as it is")
                .range(1e-3, 1)
                .in("linear RGB"),
            field<&Self::margin>("margin", "Clips it this near to where the surface ends or jumps")
                .range(0, 1000)
                .in("metres")};
    }
};

struct RotationModifier {
    float turn = 360;
    float tilt = 0;

    static Fields fields() {
        using Self = RotationModifier;
        return {
            field<&Self::turn>("turn", "The span of its random turn about its own Y, centred on none")
                .range(0, 360)
                .in("degrees"),
            field<&Self::tilt>("tilt", "The most that it leans, in a random direction").range(0, 180).in("degrees")};
    }
};

struct ScaleModifier {
    float min = 0.8f;
    float max = 1.2f;

    static Fields fields() {
        using Self = ScaleModifier;
        return {field<&Self::min>("min", "The least factor").positive(1000),
                field<&Self::max>("max", "The greatest").positive(1000)};
    }
};

struct TintModifier {
    vec3 from{0.7f};
    vec3 to{1};
    std::optional<double> patch_size;

    static Fields fields() {
        using Self = TintModifier;
        return {
            field<&Self::from>("from", "One end of the colours that multiply its tint").range(0, 1).in("linear RGB"),
            field<&Self::to>("to", "The other").range(0, 1).in("linear RGB"),
            field<&Self::patch_size>("patch_size", "Mixes them by noise of this size, not at random")
                .range(0.1, 1e9)
                .in("metres")};
    }
};

/// `Self` has the members of a noise.
template <class Self>
Fields with_noise_fields(Fields fields) {
    fields.insert(
        fields.end(),
        {field<&Self::size>("size", "Of the noise's largest features").range(0.1, 1e9).in("metres"),
         field<&Self::octaves>("octaves", "Layers of noise, each twice as fine as the last").range(1, 8),
         field<&Self::gain>("gain", "The strength of each layer against the last").range(0, 1),
         field<&Self::pattern>("pattern", "Picks a noise that any scatter can share; if absent, it has its own")});
    return fields;
}

struct PerlinClipModifier {
    float coverage = 0.5f;
    float fade = 0;
    bool invert = false;
    double size = 50;
    uint octaves = 3;
    float gain = 0.5f;
    std::optional<uint> pattern;

    static Fields fields() {
        using Self = PerlinClipModifier;
        return with_noise_fields<Self>(
            {field<&Self::coverage>("coverage", "About the share of the ground that it keeps").range(0, 1),
             field<&Self::fade>("fade", "The span of the noise over which it thins out").range(0, 2),
             field<&Self::invert>("invert", "Keep the rest of the ground instead")});
    }
};

struct PerlinScaleModifier {
    float min = 0.5f;
    float max = 1.5f;
    double size = 50;
    uint octaves = 3;
    float gain = 0.5f;
    std::optional<uint> pattern;

    static Fields fields() {
        using Self = PerlinScaleModifier;
        return with_noise_fields<Self>({field<&Self::min>("min", "The factor where the noise is 0").range(0, 1000),
                                        field<&Self::max>("max", "And where it is 1").range(0, 1000)});
    }
};

/// Of a slope, in degrees, or of a height, in metres.
struct Limits {
    std::optional<double> min;
    std::optional<double> max;
    double fade = 0;

    static Fields fields() {
        using Self = Limits;
        return {field<&Self::min>("min", "The least that passes: degrees of slope, or metres of height"),
                field<&Self::max>("max", "The most"),
                field<&Self::fade>("fade", "The span around each limit over which fewer and fewer pass").range(0, 1e9)};
    }
};

struct MaskModifier {
    std::string image;
    std::string paint;
    bool invert = false;

    static Fields fields() {
        using Self = MaskModifier;
        return {field<&Self::image>("image",
                                    "A PNG, JPEG or WebP file over the area, top row at the lowest Z; its red is read")
                    .file(),
                field<&Self::paint>("paint", "In place of that, the name of a terrain's mask or layer"),
                field<&Self::invert>("invert", "Keep it where the mask is 0 instead")};
    }
};

struct ExcludeModifier {
    dvec2 center{0};
    double radius = 0;
    dvec2 size{0};
    double rotation = 0;
    std::optional<dvec2> end;
    double fade = 0;
    bool invert = false;

    static Fields fields() {
        using Self = ExcludeModifier;
        return {field<&Self::center>("center", "The middle of a circle or a box, or the start of a line")
                    .in("X and Z, metres"),
                field<&Self::radius>("radius", "How far it reaches beyond that point, box or line")
                    .range(0, 1e9)
                    .in("metres"),
                field<&Self::size>("size", "Makes it a box").range(0, 1e9).in("X and Z, metres"),
                field<&Self::rotation>("rotation", "Turns the box about +Y").range(-360, 360).in("degrees"),
                field<&Self::end>("end", "Makes it a line to this point").in("X and Z, metres"),
                field<&Self::fade>("fade", "How far outside it the instances thin out").range(0, 1e9).in("metres"),
                field<&Self::invert>("invert", "Clip what lies outside instead")};
    }
};

struct SelectModifier {
    std::map<std::string, std::vector<double>> weights;
    std::optional<double> patch_size;
    Limits heights;
    Limits slopes;

    static Fields fields() {
        using Self = SelectModifier;
        return {dictionary_field<&Self::weights>("weights",
                                                 "A weight for each name of genera to draw from; if empty, their own"),
                field<&Self::patch_size>("patch_size", "Gives neighbours one genus, in stands of this size")
                    .range(0.1, 1e9)
                    .in("metres"),
                field<&Self::heights>("heights", "Only candidates within these are drawn again"),
                field<&Self::slopes>("slopes", "Likewise")};
    }
};

enum class DataSource { random, constant, noise, height, slope, scale };

struct DataModifier {
    uint index = 0;
    DataSource source = DataSource::random;
    float value = 1;
    double from = 0;
    double to = 1;
    double patch_size = 50;

    static Fields fields() {
        using Self = DataModifier;
        return {field<&Self::index>("index", "Which of the four values it sets").range(0, 3),
                field<&Self::source>("source", "What it is taken from; a slope is in degrees")
                    .one_of({"random", "constant", "noise", "height", "slope", "scale"}),
                field<&Self::value>("value", "The constant").range(0, 1),
                field<&Self::from>("from", "The source's value that gives 0"),
                field<&Self::to>("to", "And that which gives 1"),
                field<&Self::patch_size>("patch_size", "The size of the noise").range(0.1, 1e9).in("metres")};
    }
};

/// It has exactly one of the modifiers, which users' own join.
struct ModifierEntry {
    std::string only;
    std::optional<OffsetModifier> offset;
    std::optional<SampleModifier> sample;
    std::optional<RotationModifier> rotation;
    std::optional<ScaleModifier> scale;
    std::optional<TintModifier> tint;
    std::optional<PerlinClipModifier> perlin_clip;
    std::optional<PerlinScaleModifier> perlin_scale;
    std::optional<Limits> slope;
    std::optional<Limits> height;
    std::optional<MaskModifier> mask;
    std::optional<ExcludeModifier> exclude;
    std::optional<SelectModifier> select;
    std::optional<DataModifier> data;
    UserValues user;

    static Fields fields() {
        using Self = ModifierEntry;
        return {field<&Self::only>("only", "The name of the genera that it affects; if empty, all"),
                field<&Self::offset>("offset", "Moves each candidate at random"),
                field<&Self::sample>("sample", "Stands it on a surface, and clips it where there is none"),
                field<&Self::rotation>("rotation", "Turns and leans it at random"),
                field<&Self::scale>("scale", "Multiplies its size by a random factor"),
                field<&Self::tint>("tint", "Multiplies its tint by a mix of two colours"),
                field<&Self::perlin_clip>("perlin_clip", "Keeps it where Perlin noise is high"),
                field<&Self::perlin_scale>("perlin_scale", "Multiplies its size by Perlin noise"),
                field<&Self::slope>("slope", "Keeps it within limits of the sampled surface's slope"),
                field<&Self::height>("height", "Keeps it within limits of height, with the keys of `slope`"),
                field<&Self::mask>("mask", "Keeps it with the chance that a mask gives"),
                field<&Self::exclude>("exclude", "Clips it within a shape"),
                field<&Self::select>("select", "Draws its genus again"),
                field<&Self::data>("data", "Sets a value from 0 to 1 that material graphs can read")};
    }
};

}  // namespace oriel::scene
