// A scatter's modifiers, as a scene file holds them. Places and heights are in the world.
#pragma once

#include "scene/query/maps/band.h"

namespace oriel::scene {

struct OffsetModifier {
    std::optional<dvec3> range;

    static Fields fields() {
        return {
            field<&OffsetModifier::range>(
                "range", "The most that a candidate moves either way. Default: anywhere within its square of the grid")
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
    bool maps = false;
    double texel = 0.5;

    static Fields fields() {
        using Self = SampleModifier;
        return {
            field<&Self::terrain>("terrain", "Whether terrains count as surfaces"),
            field<&Self::meshes>(
                "meshes",
                "The name of the entities that count as surfaces, with their descendants. `*` is all entities"),
            field<&Self::bands>("bands",
                                "Ranges of height, each of which gives an instance. Default: one range of all heights"),
            field<&Self::snap>("snap", "Whether a candidate moves to the surface"),
            field<&Self::lift>("lift", "How far above the surface a snapped candidate stands")
                .range(-1e4, 1e4)
                .in("metres"),
            field<&Self::align>(
                "align",
                "How far a candidate tilts with the surface: 0 leaves it upright, and 1 sets it square to the surface")
                .range(0, 1),
            field<&Self::color>("color", "How much of the ground's colour multiplies a candidate's tint").range(0, 1),
            field<&Self::white>("white", "The ground colour that leaves the tint as it is")
                .range(1e-3, 1)
                .in("linear RGB"),
            field<&Self::margin>("margin", "Removes candidates that are this near to where the surface ends or jumps")
                .range(0, 1000)
                .in("metres"),
            field<&Self::maps>(
                "maps",
                "Also finds the surface's colour and contour for a host's modifiers. Built-in ones need no such flag"),
            field<&Self::texel>("texel", "The distance over which the surface's edges and curvature are measured")
                .range(1e-3, 1000)
                .in("metres")};
    }
};

struct RotationModifier {
    float turn = 360;
    float tilt = 0;

    static Fields fields() {
        using Self = RotationModifier;
        return {field<&Self::turn>("turn", "The span of a candidate's random turn about its own Y, centred on no turn")
                    .range(0, 360)
                    .in("degrees"),
                field<&Self::tilt>("tilt", "The most that a candidate leans, in a random direction")
                    .range(0, 180)
                    .in("degrees")};
    }
};

struct ScaleModifier {
    float min = 0.8f;
    float max = 1.2f;

    static Fields fields() {
        using Self = ScaleModifier;
        return {field<&Self::min>("min", "The smallest factor of a candidate's size").positive(1000),
                field<&Self::max>("max", "The largest factor of a candidate's size").positive(1000)};
    }
};

struct TintModifier {
    vec3 from{0.7f};
    vec3 to{1};
    std::optional<double> patch_size;

    static Fields fields() {
        using Self = TintModifier;
        return {field<&Self::from>("from", "One end of the range of colours that multiply a candidate's tint")
                    .range(0, 1)
                    .in("linear RGB"),
                field<&Self::to>("to", "The other end of the range of colours that multiply a candidate's tint")
                    .range(0, 1)
                    .in("linear RGB"),
                field<&Self::patch_size>(
                    "patch_size", "Mixes the two colours by noise of this size. Default: at random for each candidate")
                    .range(0.1, 1e9)
                    .in("metres")};
    }
};

/// Appends the fields of a noise, whose members `Self` has.
template <class Self>
Fields with_noise_fields(Fields fields) {
    fields.insert(
        fields.end(),
        {field<&Self::size>("size", "The size of the noise's largest features").range(0.1, 1e9).in("metres"),
         field<&Self::octaves>("octaves", "The number of layers of noise, each twice as fine as the last").range(1, 8),
         field<&Self::gain>("gain", "The strength of each layer of noise relative to the last").range(0, 1),
         field<&Self::pattern>(
             "pattern", "Picks a noise that any scatter can share. Default: the modifier has a noise of its own")});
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
            {field<&Self::coverage>("coverage", "Roughly the share of the ground on which candidates are kept")
                 .range(0, 1),
             field<&Self::fade>("fade", "The span of the noise over which candidates thin out").range(0, 2),
             field<&Self::invert>("invert", "Keeps the candidates where the noise is low instead")});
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
        return with_noise_fields<Self>(
            {field<&Self::min>("min", "The factor of a candidate's size where the noise is 0").range(0, 1000),
             field<&Self::max>("max", "The factor of a candidate's size where the noise is 1").range(0, 1000)});
    }
};

/// The limits of a slope, in degrees, or of a height, in metres.
struct Limits {
    std::optional<double> min;
    std::optional<double> max;
    double fade = 0;

    static Fields fields() {
        using Self = Limits;
        return {field<&Self::min>("min", "The lowest value that passes: degrees of slope, or metres of height"),
                field<&Self::max>("max", "The highest value that passes: degrees of slope, or metres of height"),
                field<&Self::fade>("fade", "The span around each limit over which fewer and fewer candidates pass")
                    .range(0, 1e9)};
    }
};

struct HeightLimits : Limits {
    std::string above_water;

    static Fields fields() {
        Fields all = Limits::fields();
        all.push_back(field<&HeightLimits::above_water>(
            "above_water", "The name of the entities whose water's level the heights are measured from"));
        return all;
    }
};

/// The maps of the sampled surface, as `bake_surface_maps` gives them.
enum class SurfaceMap { normal_x, normal_y, normal_z, edge, curvature, red, green, blue, brightness };

inline std::vector<std::string_view> surface_map_names() {
    return {"normal_x", "normal_y", "normal_z", "edge", "curvature", "red", "green", "blue", "brightness"};
}

struct SurfaceModifier {
    SurfaceMap map = SurfaceMap::curvature;
    std::optional<double> min;
    std::optional<double> max;
    double fade = 0;

    static Fields fields() {
        using Self = SurfaceModifier;
        return {field<&Self::map>("map", "What is read of the sampled surface").one_of(surface_map_names()),
                field<&Self::min>("min", "The lowest value of the map that passes"),
                field<&Self::max>("max", "The highest value of the map that passes"),
                field<&Self::fade>("fade",
                                   "The span of the map around each limit over which fewer and fewer candidates pass")
                    .range(0, 1e9)};
    }
};

struct MaskModifier {
    std::string image;
    std::string paint;
    bool invert = false;

    static Fields fields() {
        using Self = MaskModifier;
        return {field<&Self::image>("image",
                                    "A PNG, JPEG or WebP file stretched over the area, with its top row at the lowest "
                                    "Z. Its red is the mask")
                    .file(),
                field<&Self::paint>("paint", "The name of a terrain's mask or layer, in place of an image"),
                field<&Self::invert>("invert", "Keeps the candidates where the mask is 0 instead")};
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
        return {
            field<&Self::center>("center", "The middle of a circle or a box, or the start of a line")
                .in("X and Z, metres"),
            field<&Self::radius>("radius", "How far the exclusion reaches beyond its point, box or line")
                .range(0, 1e9)
                .in("metres"),
            field<&Self::size>("size", "Makes the exclusion a box of this size").range(0, 1e9).in("X and Z, metres"),
            field<&Self::rotation>("rotation", "Turns the box about +Y").range(-360, 360).in("degrees"),
            field<&Self::end>("end", "Makes the exclusion a line from `center` to this point").in("X and Z, metres"),
            field<&Self::fade>("fade", "The distance outside the exclusion over which instances thin out")
                .range(0, 1e9)
                .in("metres"),
            field<&Self::invert>("invert", "Removes the candidates outside the shape instead")};
    }
};

struct SelectModifier {
    std::map<std::string, std::vector<double>> weights;
    std::optional<double> patch_size;
    Limits heights;
    Limits slopes;

    static Fields fields() {
        using Self = SelectModifier;
        return {dictionary_field<&Self::weights>(
                    "weights", "A weight for each name of genera to draw from. Default: the genera's own weights"),
                field<&Self::patch_size>("patch_size", "Gives neighbours one genus, in stands of this size")
                    .range(0.1, 1e9)
                    .in("metres"),
                field<&Self::heights>("heights", "Only candidates within these heights draw their genus again"),
                field<&Self::slopes>("slopes", "Only candidates within these slopes draw their genus again")};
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
    std::optional<SurfaceMap> map;
    std::string above_water;

    static Fields fields() {
        using Self = DataModifier;
        return {
            field<&Self::index>("index", "Which of a candidate's four data values is set").range(0, 3),
            field<&Self::source>("source", "What the value is taken from. A slope is in degrees")
                .one_of({"random", "constant", "noise", "height", "slope", "scale"}),
            field<&Self::value>("value", "The value of the source `constant`").range(0, 1),
            field<&Self::from>("from", "The source's value that gives 0"),
            field<&Self::to>("to", "The source's value that gives 1"),
            field<&Self::patch_size>("patch_size", "The size of the features of the source `noise`")
                .range(0.1, 1e9)
                .in("metres"),
            field<&Self::map>("map", "A map of the sampled surface, in place of `source`").one_of(surface_map_names()),
            field<&Self::above_water>(
                "above_water", "The name of the entities whose water's level the source `height` is measured from")};
    }
};

/// One entry of a scatter's list of modifiers. It holds exactly one modifier, built in or registered by a user.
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
    std::optional<HeightLimits> height;
    std::optional<SurfaceModifier> surface;
    std::optional<MaskModifier> mask;
    std::optional<ExcludeModifier> exclude;
    std::optional<SelectModifier> select;
    std::optional<DataModifier> data;
    UserValues user;

    static Fields fields() {
        using Self = ModifierEntry;
        return {
            field<&Self::only>("only", "The name of the genera that the modifier affects. Default: all genera"),
            field<&Self::offset>("offset", "Moves each candidate at random"),
            field<&Self::sample>("sample", "Stands each candidate on a surface, and removes it where there is none"),
            field<&Self::rotation>("rotation", "Turns and leans each candidate at random"),
            field<&Self::scale>("scale", "Multiplies each candidate's size by a random factor"),
            field<&Self::tint>("tint", "Multiplies each candidate's tint by a mix of two colours"),
            field<&Self::perlin_clip>("perlin_clip", "Keeps the candidates where Perlin noise is high"),
            field<&Self::perlin_scale>("perlin_scale", "Multiplies each candidate's size by Perlin noise"),
            field<&Self::slope>("slope", "Keeps the candidates where the sampled surface's slope is within limits"),
            field<&Self::height>("height", "Keeps the candidates whose height is within limits"),
            field<&Self::surface>("surface",
                                  "Keeps the candidates where a map of the sampled surface is within limits"),
            field<&Self::mask>("mask", "Keeps each candidate with the chance that a mask gives"),
            field<&Self::exclude>("exclude", "Removes the candidates within a shape"),
            field<&Self::select>("select", "Draws each candidate's genus again"),
            field<&Self::data>("data", "Sets a value from 0 to 1 that material graphs can read")};
    }
};

}  // namespace oriel::scene
