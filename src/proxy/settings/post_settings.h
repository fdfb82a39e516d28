// The settings of the passes between the lit picture and the display, and the volumes that change them.
#pragma once

#include "base/fields.h"

namespace oriel {

enum class ToneOperator { pbr_neutral, aces, agx, linear };
enum class AntialiasingMode { none, smaa, taa };
enum class SmaaQuality { low, medium, high, ultra };

/// The luminance that metering aims for, and that contrast turns about.
constexpr float mid_grey = 0.18f;
/// The colour temperature that white balance leaves alone.
constexpr float neutral_kelvins = 6500;

struct TonemapSettings {
    ToneOperator tone_operator = ToneOperator::pbr_neutral;

    bool operator==(const TonemapSettings&) const = default;
    static Fields fields();
};

struct ExposureSettings {
    // The field `auto` sets these two.
    bool automatic = true;
    bool to_mid_grey = false;  // else it only corrects views that are too dark or too bright
    float scale = 1;
    float compensation = 0;
    float min_gain = -32;
    float max_gain = 24;
    float low_percentile = 40;
    float high_percentile = 95;
    float brighten_time = 1;
    float darken_time = 0.4f;

    /// Whether the finished picture's histogram sets the exposure.
    bool adapts() const { return automatic && to_mid_grey; }

    bool operator==(const ExposureSettings&) const = default;
    static Fields fields();
};

struct AntialiasingSettings {
    uint samples = 16;
    AntialiasingMode mode = AntialiasingMode::smaa;
    SmaaQuality quality = SmaaQuality::high;

    /// The colour samples that each pixel of a still takes.
    uint still_samples() const { return samples == 1 && mode == AntialiasingMode::taa ? 16 : samples; }

    bool operator==(const AntialiasingSettings&) const = default;
    static Fields fields();
};

struct BloomSettings {
    bool enabled = false;
    float intensity = 0.06f;
    float radius = 0.12f;
    float threshold = 0;
    float clamp = 1000;

    bool operator==(const BloomSettings&) const = default;
    static Fields fields();
};

struct GradeSettings {
    float temperature = neutral_kelvins;
    float tint = 0;
    float contrast = 1;
    float saturation = 1;
    float vignette = 0;
    float vignette_start = 0.3f;
    vec3 lift{0};
    vec3 gamma{1};
    vec3 gain{1};
    std::string lut;
    float lut_weight = 1;
    bool dither = true;

    bool operator==(const GradeSettings&) const = default;
    static Fields fields();
};

struct PostMaterialEntry {
    std::string graph;
    int order = 0;
    float weight = 1;
    std::map<std::string, std::vector<double>> parameters;
    std::map<std::string, std::string> textures;

    bool operator==(const PostMaterialEntry&) const = default;
    static Fields fields();
};

struct PostSettings {
    bool enabled = true;
    bool volumes = true;
    std::vector<PostMaterialEntry> materials;

    bool operator==(const PostSettings&) const = default;
    static Fields fields();
};

struct PostVolume {
    vec3 size{1};
    bool unbounded = false;
    float blend_distance = 1;
    float weight = 1;
    int priority = 0;
    Overrides<TonemapSettings> tonemap;
    Overrides<ExposureSettings> exposure;
    Overrides<BloomSettings> bloom;
    Overrides<GradeSettings> grade;
    std::vector<PostMaterialEntry> materials;

    bool operator==(const PostVolume&) const = default;
    static Fields fields();
};

}  // namespace oriel
