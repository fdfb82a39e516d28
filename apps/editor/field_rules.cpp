#include "editor/field_rules.h"

#include "editor/schema.h"

namespace oriel::editor {
namespace {

/// An object's fields, with their defaults.
struct FieldValues {
    const Json& properties;
    const Json& object;

    Json operator[](const char* key) const {
        if (object.contains(key)) return object[key];
        return properties.contains(key) ? properties[key].value("default", Json()) : Json();
    }
    bool has(const char* key) const { return object.contains(key); }
    bool is(const char* key, std::initializer_list<Json> values) const {
        return std::ranges::count(values, (*this)[key]) > 0;
    }
    /// A volume's fields have no defaults, and what it leaves open may have any value.
    bool may_be(const char* key, const Json& value) const { return is(key, {value, nullptr}); }
    bool is_positive(const char* key) const { return (*this)[key] != 0; }
};

struct FieldRule {
    std::string_view objects;  ///< Keys, parted by spaces.
    std::string_view fields;   ///< Likewise. "*" is all but `enabled`.
    bool (*holds)(const FieldValues&);
};

using V = const FieldValues&;
constexpr FieldRule field_rules[] = {
    {"light", "inner_cone outer_cone", [](V v) { return v["type"] == "spot"; }},
    {"light", "radius", [](V v) { return v.is("type", {"point", "spot"}); }},
    {"light", "range", [](V v) { return v["type"] != "directional"; }},
    {"light", "angle", [](V v) { return v["type"] == "directional"; }},
    {"light", "size", [](V v) { return v["type"] == "rectangle"; }},
    {"camera", "fov", [](V v) { return v["type"] == "perspective"; }},
    {"camera", "height", [](V v) { return v["type"] == "orthographic"; }},
    {"shape", "segments", [](V v) { return v.is("type", {"sphere", "cylinder", "capsule"}); }},
    {"material", "metallic roughness metallic_roughness_texture normal_texture occlusion_texture lobes",
     [](V v) { return v["unlit"] != true; }},
    {"material", "normal_scale", [](V v) { return v.has("normal_texture"); }},
    {"material", "occlusion_strength", [](V v) { return v.has("occlusion_texture"); }},
    {"lobes", "clearcoat_roughness", [](V v) { return v.is_positive("clearcoat"); }},
    {"lobes", "anisotropy_rotation", [](V v) { return v.is_positive("anisotropy"); }},
    {"lobes", "iridescence_ior iridescence_thickness", [](V v) { return v.is_positive("iridescence"); }},
    {"lobes", "dispersion", [](V v) { return v.is_positive("transmission"); }},
    {"lobes", "attenuation_color", [](V v) { return v.is_positive("attenuation_distance"); }},
    {"lobes", "diffuse_transmission_color", [](V v) { return v.is_positive("diffuse_transmission"); }},
    {"terrain", "raw no_data", [](V v) { return v.has("heightmap"); }},
    {"terrain", "flat_resolution", [](V v) { return !v.has("heightmap") && !v.has("noise"); }},
    {"terrain", "edits", [](V) { return false; }},
    {"noise", "valley_slope_width valley_meander valley_length", [](V v) { return v.is_positive("valley_width"); }},
    {"layers", "color_texture normal_texture roughness_texture", [](V v) { return !v.has("ground"); }},
    {"layers", "height_fade", [](V v) { return v.has("heights"); }},
    {"layers", "slope_fade", [](V v) { return v.has("slopes"); }},
    {"wind", "direction frequency", [](V v) { return v.is_positive("strength"); }},
    {"sample", "lift", [](V v) { return v["snap"] == true; }},
    {"sample", "white", [](V v) { return v.is_positive("color"); }},
    {"exclude", "size", [](V v) { return !v.has("end") || v.has("size"); }},
    {"exclude", "rotation", [](V v) { return v.has("size"); }},
    {"data", "value", [](V v) { return v["source"] == "constant"; }},
    {"data", "patch_size", [](V v) { return v["source"] == "noise"; }},
    {"data", "source", [](V v) { return !v.has("map"); }},
    {"data", "above_water", [](V v) { return v["source"] == "height"; }},
    {"layers", "mask_channel", [](V v) { return v.has("mask"); }},
    {"layers", "heights slopes coverage patch_size", [](V v) { return !v.has("mask"); }},
    {"masks", "value", [](V v) { return !v.has("image"); }},
    {"capture", "camera", [](V v) { return v["type"] == "monitor"; }},
    {"changes", "children", [](V) { return false; }},
    {"changes", "set", [](V v) { return v["remove"] != true; }},
    {"stream", "hysteresis", [](V v) { return v.has("distance"); }},
    {"water", "shape", [](V v) { return v.has("size"); }},
    {"water", "foam_depth", [](V v) { return v.is_positive("foam"); }},
    {"particles", "extent", [](V v) { return v["shape"] != "point"; }},
    {"particles", "inherit_velocity past", [](V v) { return v["space"] == "world" || v.has("collision"); }},
    {"collision", "restitution friction", [](V v) { return v["response"] == "bounce"; }},
    {"particles", "wind", [](V v) { return v.is_positive("drag"); }},
    {"particles", "turbulence_size", [](V v) { return v.is_positive("turbulence"); }},
    {"particles", "frames", [](V v) { return v.has("texture"); }},
    {"particles", "softness raggedness", [](V v) { return !v.has("texture"); }},
    {"post_volume", "size blend_distance", [](V v) { return v["unbounded"] != true; }},
    {"text", "outline_color", [](V v) { return v.is_positive("outline"); }},
    {"ui", "anchor offset view_height", [](V v) { return v["mode"] == "hud"; }},
    {"ui", "pixels_per_metre facing depth_test", [](V v) { return v["mode"] == "widget"; }},
    {"root", "text", [](V v) { return v.is("type", {"text", "button"}); }},
    {"root", "image", [](V v) { return v["type"] == "image"; }},
    {"root", "value", [](V v) { return v["type"] == "bar"; }},
    {"root", "direction gap justify children", [](V v) { return v.is("type", {"box", "button"}); }},
    {"atmosphere clouds fog shadows gtao ssr probes bloom", "*", [](V v) { return v.may_be("enabled", true); }},
    {"fog", "falloff height", [](V v) { return v.is_positive("density"); }},
    {"fog", "patch_size wind", [](V v) { return v.is_positive("patchiness"); }},
    {"lighting", "max_bounces seed", [](V v) { return v["mode"] != "direct"; }},
    {"lighting", "denoise", [](V v) { return !v.is("mode", {"direct", "cached"}); }},
    {"lighting", "probe_samples probe_spacing", [](V v) { return !v.is("mode", {"direct", "paths"}); }},
    {"shadows", "scene_resolution", [](V v) { return v["fit"] == "scene"; }},
    {"exposure", "compensation min_gain max_gain low_percentile high_percentile brighten_time darken_time",
     [](V v) { return v.is("auto", {true, "true", nullptr}); }},
    {"antialiasing", "quality", [](V v) { return v["mode"] == "smaa"; }},
    {"grade", "vignette_start", [](V v) { return v.is_positive("vignette"); }},
    {"grade", "lut_weight", [](V v) { return v.has("lut") || v["lut"].is_null(); }},
};

struct Heading {
    std::string_view object;
    std::string_view first_field;
    std::string_view text;
};

constexpr Heading headings[] = {
    {"material", "base_color_texture", "Textures"},
    {"material", "file", "From a file"},
    {"override", "base_color_texture", "Textures"},
    {"layers", "heights", "Where it lies"},
    {"water", "color", "Color"},
    {"water", "wind_speed", "Waves"},
    {"water", "foam", "Foam and light"},
    {"particles", "shape", "Birth"},
    {"particles", "speed", "Motion"},
    {"particles", "size", "Look"},
    {"root", "size", "Layout"},
    {"root", "color", "Look"},
};

struct SettingsSubject {
    const char* heading;
    /// The key of each group, and its title if the key is jargon.
    std::vector<std::pair<const char*, const char*>> groups;
};

const std::vector<SettingsSubject>& settings_subjects() {
    static const std::vector<SettingsSubject> subjects = {
        {"Sky and weather",
         {{"sky_image", ""}, {"environment", "Background"}, {"atmosphere", ""}, {"clouds", ""}, {"fog", ""}}},
        {"Light",
         {{"lighting", ""},
          {"shadows", ""},
          {"gtao", "Ambient occlusion"},
          {"ssr", "Screen-space reflections"},
          {"probes", "Reflection probes"}}},
        {"Camera and look",
         {{"exposure", ""},
          {"tonemap", "Tone mapping"},
          {"grade", "Color grading"},
          {"bloom", ""},
          {"post", "Post-processing"}}},
        {"What is drawn", {{"water", ""}, {"particles", ""}, {"decals", ""}, {"overlay", "Overlays"}}},
        {"Quality and speed",
         {{"antialiasing", "Anti-aliasing"},
          {"lod", "Levels of detail"},
          {"streaming", ""},
          {"culling", ""},
          {"raster", "Rasterizer"}}},
        {"Data and debugging", {{"labels", ""}, {"debug", ""}}},
    };
    return subjects;
}

bool lists_word(std::string_view words, std::string_view word) {
    while (!words.empty()) {
        const std::size_t end = std::min(words.find(' '), words.size());
        if (words.substr(0, end) == word) return true;
        words.remove_prefix(std::min(end + 1, words.size()));
    }
    return false;
}

}  // namespace

bool field_applies(std::string_view object_key, const Json& properties, const Json& object, std::string_view key) {
    return std::ranges::all_of(field_rules, [&](const FieldRule& rule) {
        const bool concerns_it = lists_word(rule.objects, object_key) &&
                                 (rule.fields == "*" ? key != "enabled" : lists_word(rule.fields, key));
        return !concerns_it || rule.holds({properties, object});
    });
}

std::string_view heading_at(std::string_view object_key, std::string_view key) {
    for (const Heading& heading : headings) {
        if (heading.object == object_key && heading.first_field == key) return heading.text;
    }
    return {};
}

Json settings_by_subject() {
    Json left = schema_at("/properties/settings/properties");
    left["sky_image"] = schema_at("/properties/environment");
    Json ordered = Json::object();
    for (const auto& [heading, groups] : settings_subjects()) {
        for (const auto& [key, title] : groups) {
            ordered[key] = left.at(key);
            if (*title != '\0') ordered[key]["title"] = title;
            left.erase(key);
        }
        ordered[groups.front().first]["x-heading"] = heading;
    }
    if (!left.empty()) left.front()["x-heading"] = "Of the host program";
    ordered.update(left);
    return {{"properties", ordered}};
}

std::string short_unit(const std::string& unit) {
    constexpr std::pair<std::string_view, const char*> symbols[] = {{"metres", "m"},
                                                                    {"metres a second", "m/s"},
                                                                    {"metres a second squared", "m/s²"},
                                                                    {"degrees", "°"},
                                                                    {"degrees a second", "°/s"},
                                                                    {"seconds", "s"},
                                                                    {"a second", "/s"},
                                                                    {"1/m", "/m"},
                                                                    {"hertz", "Hz"},
                                                                    {"kelvins", "K"},
                                                                    {"nanometres", "nm"},
                                                                    {"pixels", "px"},
                                                                    {"candela", "cd"},
                                                                    {"for each square metre", "/m²"}};
    for (const auto& [words, symbol] : symbols) {
        if (words == unit) return symbol;
    }
    return unit;
}

}  // namespace oriel::editor
