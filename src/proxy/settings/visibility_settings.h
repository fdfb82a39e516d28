// The settings of what is drawn: rasterizing, culling, levels of detail, labels and streaming.
#pragma once

#include "base/fields.h"

namespace oriel {

enum class RasterMode { automatic, compute, hardware, hybrid };

struct RasterSettings {
    RasterMode mode = RasterMode::automatic;

    bool operator==(const RasterSettings&) const = default;

    static Fields fields() {
        return {
            field<&RasterSettings::mode>("mode",
                                         "What rasterizes triangles: compute shaders, the graphics pipeline, or "
                                         "(hybrid) that pipeline for large triangles only. auto chooses by the device")
                .one_of({"auto", "compute", "hardware", "hybrid"})};
    }
};

struct CullingSettings {
    bool bounds = true;
    bool occlusion = true;
    bool freeze = false;

    bool operator==(const CullingSettings&) const = default;

    static Fields fields() {
        using Self = CullingSettings;
        return {field<&Self::bounds>("bounds", "Skip what lies outside the view, faces away, or falls between pixels"),
                field<&Self::occlusion>("occlusion", "Cull what lies behind nearer surfaces"),
                field<&Self::freeze>("freeze",
                                     "Keep culling from where the cameras stood when this was turned on, to inspect "
                                     "the result from elsewhere")};
    }
};

struct LodSettings {
    std::optional<float> error_pixels;

    /// What holds wherever no labels ask for more.
    float allowed_error() const { return error_pixels.value_or(1); }

    bool operator==(const LodSettings&) const = default;

    static Fields fields() {
        return {field<&LodSettings::error_pixels>(
                    "error_pixels",
                    "The largest error that a simplified mesh may show on screen; 0 is full "
                    "detail. Default: 1, but 0 for the meshes of a still with labels or bounced light")
                    .range(0, 1000)
                    .in("pixels")};
    }
};

struct LabelSettings {
    bool inherit_classes = true;
    bool faint_surfaces = true;
    bool water = true;

    bool operator==(const LabelSettings&) const = default;

    static Fields fields() {
        using Self = LabelSettings;
        return {field<&Self::inherit_classes>("inherit_classes", "An entity without a class id shows its parent's"),
                field<&Self::faint_surfaces>("faint_surfaces",
                                             "Label a surface that has a class even where its alpha is below 0.5"),
                field<&Self::water>("water", "Label the surface of water; false labels what lies behind it")};
    }
};

struct StreamingSettings {
    bool wait = false;
    float budget = 4;

    bool operator==(const StreamingSettings&) const = default;

    static Fields fields() {
        using Self = StreamingSettings;
        return {field<&Self::wait>("wait", "Have real-time frames wait for terrain and scatter, as stills do"),
                field<&Self::budget>("budget", "How much terrain and scatter one real-time frame may upload")
                    .positive(1024)
                    .in("MiB")};
    }
};

}  // namespace oriel
