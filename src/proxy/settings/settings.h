// Every setting of a frame, with its field table. docs/reference/settings.md is generated from this file.
#pragma once

#include "proxy/settings/air_settings.h"
#include "proxy/settings/post_settings.h"

namespace oriel {

enum class RasterMode { automatic, compute, hardware, hybrid };
enum class DebugView {
    none,
    clusters,
    triangles,
    instances,
    materials,
    lod_level,
    triangle_size,
    overdraw,
    base_color,
    normal,
    roughness,
    metallic,
    occlusion,
    emissive,
    depth
};

struct RasterSettings {
    RasterMode mode = RasterMode::automatic;

    bool operator==(const RasterSettings&) const = default;

    static Fields fields() {
        return {field<&RasterSettings::mode>("mode",
                                             "Compute shaders, the graphics pipeline, or that for large triangles "
                                             "only; auto picks by device")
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
        return {field<&Self::bounds>("bounds", "Cull by frustum, normal cone and size"),
                field<&Self::occlusion>("occlusion", "Cull what lies behind nearer surfaces"),
                field<&Self::freeze>("freeze", "Keep culling as the cameras stood when this was turned on")};
    }
};

struct LodSettings {
    std::optional<float> error_pixels;

    /// What holds wherever no labels ask for more.
    float allowed_error() const { return error_pixels.value_or(1); }

    bool operator==(const LodSettings&) const = default;

    static Fields fields() {
        return {
            field<&LodSettings::error_pixels>(
                "error_pixels",
                "The largest error on screen; 0 is full detail. If absent, 1, but meshes in a still with labels get 0")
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
                                             "What has a class is labelled even where its alpha is below 0.5"),
                field<&Self::water>("water", "Water is labelled; false labels what lies behind it")};
    }
};

struct StreamingSettings {
    bool wait = false;
    float budget = 4;

    bool operator==(const StreamingSettings&) const = default;

    static Fields fields() {
        using Self = StreamingSettings;
        return {field<&Self::wait>("wait", "Have real-time frames wait for terrain and scatter, as stills do"),
                field<&Self::budget>("budget", "The terrain and scatter that one real-time frame may upload")
                    .positive(1024)
                    .in("MiB")};
    }
};

enum class ShadowFit { view, scene };

struct ShadowSettings {
    bool enabled = true;
    uint resolution = 2048;
    double distance = 0;
    uint max_lights = 32;
    ShadowFit fit = ShadowFit::view;
    uint scene_resolution = 1024;

    bool operator==(const ShadowSettings&) const = default;

    static Fields fields() {
        using Self = ShadowSettings;
        return {field<&Self::enabled>("enabled", "Let geometry block the lights that cast shadows"),
                field<&Self::resolution>("resolution",
                                         "The side of a sun's cascades in a view of 1920x1080 or more; smaller views "
                                         "and other lights follow it")
                    .range(64, 8192)
                    .in("texels"),
                field<&Self::distance>("distance",
                                       "How far ahead a sun's shadows end, or with a map of the scene, how far from "
                                       "its origin; 0 follows what there is")
                    .range(0, 1e12)
                    .in("metres"),
                field<&Self::max_lights>("max_lights",
                                         "The most point and spot lights with shadows in a view; the largest on "
                                         "screen get them")
                    .range(0, 4096),
                field<&Self::fit>(
                    "fit", "A sun has cascades in each view, or one map of each scene, which all its views share")
                    .one_of({"view", "scene"}),
                field<&Self::scene_resolution>("scene_resolution", "The side of a sun's map of a scene")
                    .range(64, 16384)
                    .in("texels")};
    }
};

enum class SearchResolution { automatic, full, half };

template <auto member>
auto search_resolution_field() {
    return field<member>("resolution",
                         "Whether every pixel searches, or every other one each way; auto is half with one sample and "
                         "as many pixels as 1280x720")
        .one_of({"auto", "full", "half"});
}

struct GtaoSettings {
    bool enabled = true;
    float radius = 0;
    SearchResolution resolution = SearchResolution::automatic;

    bool operator==(const GtaoSettings&) const = default;

    static Fields fields() {
        using Self = GtaoSettings;
        return {field<&Self::enabled>("enabled", "Dim the light from all around where nearby surfaces block it"),
                field<&Self::radius>("radius", "How far a surface blocks it; 0 follows the distance from the camera")
                    .range(0, 1e9)
                    .in("metres"),
                search_resolution_field<&Self::resolution>()};
    }
};

struct SsrSettings {
    bool enabled = true;
    float max_roughness = 0.6f;
    SearchResolution resolution = SearchResolution::automatic;

    bool operator==(const SsrSettings&) const = default;

    static Fields fields() {
        using Self = SsrSettings;
        return {field<&Self::enabled>("enabled", "Reflect what the picture itself shows"),
                field<&Self::max_roughness>("max_roughness", "Rougher surfaces reflect only probes and the sky")
                    .range(0, 1),
                search_resolution_field<&Self::resolution>()};
    }
};

struct ProbeSettings {
    bool enabled = true;
    uint resolution = 128;

    bool operator==(const ProbeSettings&) const = default;

    static Fields fields() {
        using Self = ProbeSettings;
        return {field<&Self::enabled>("enabled", "Let reflection probes stand in for the sky inside their boxes"),
                field<&Self::resolution>("resolution", "The side of each of the six pictures that a probe takes")
                    .range(16, 1024)
                    .in("pixels")};
    }
};

struct DecalSettings {
    bool enabled = true;

    bool operator==(const DecalSettings&) const = default;

    static Fields fields() {
        return {field<&DecalSettings::enabled>("enabled", "Project decals onto opaque surfaces")};
    }
};

struct WaterSettings {
    bool enabled = true;

    bool operator==(const WaterSettings&) const = default;

    static Fields fields() { return {field<&WaterSettings::enabled>("enabled", "Draw entities' water")}; }
};

struct ParticleSettings {
    bool enabled = true;

    bool operator==(const ParticleSettings&) const = default;

    static Fields fields() { return {field<&ParticleSettings::enabled>("enabled", "Draw entities' particles")}; }
};

struct EnvironmentSettings {
    bool background = true;

    bool operator==(const EnvironmentSettings&) const = default;

    static Fields fields() {
        return {field<&EnvironmentSettings::background>(
            "background", "Show the environment where nothing is hit; false leaves alpha 0 there")};
    }
};

struct OverlaySettings {
    bool enabled = true;
    bool hud = true;
    vec4 outline_color{1, 0.35f, 0.02f, 1};
    float outline_width = 2;

    bool operator==(const OverlaySettings&) const = default;

    static Fields fields() {
        using Self = OverlaySettings;
        return {
            field<&Self::enabled>("enabled", "Draw and pick billboards, text, widgets and HUDs"),
            field<&Self::hud>("hud", "False leaves out only the HUDs"),
            field<&Self::outline_color>("outline_color", "Around a view's selection; linear, with alpha").range(0, 1),
            field<&Self::outline_width>("outline_width", "Of that outline").range(0, 4).in("pixels")};
    }
};

struct DebugSettings {
    DebugView view = DebugView::none;
    bool time_passes = false;

    bool operator==(const DebugSettings&) const = default;

    static Fields fields() {
        return {field<&DebugSettings::view>("view", "What to show in place of the lit picture")
                    .one_of({"none", "clusters", "triangles", "instances", "materials", "lod_level", "triangle_size",
                             "overdraw", "base_color", "normal", "roughness", "metallic", "occlusion", "emissive",
                             "depth"}),
                field<&DebugSettings::time_passes>("time_passes",
                                                   "Time each pass for the statistics; passes then cannot overlap")};
    }
};

struct RenderSettings {
    RasterSettings raster;
    CullingSettings culling;
    LodSettings lod;
    LabelSettings labels;
    StreamingSettings streaming;
    ShadowSettings shadows;
    GtaoSettings gtao;
    SsrSettings ssr;
    ProbeSettings probes;
    DecalSettings decals;
    AtmosphereSettings atmosphere;
    CloudSettings clouds;
    FogSettings fog;
    WaterSettings water;
    ParticleSettings particles;
    TonemapSettings tonemap;
    ExposureSettings exposure;
    AntialiasingSettings antialiasing;
    BloomSettings bloom;
    GradeSettings grade;
    PostSettings post;
    OverlaySettings overlay;
    EnvironmentSettings environment;
    DebugSettings debug;
    UserValues user;

    bool operator==(const RenderSettings&) const = default;

    static Fields fields() {
        using Self = RenderSettings;
        return {field<&Self::raster>("raster", "How triangles become pixels"),
                field<&Self::culling>("culling", "Work that is skipped without changing the picture"),
                field<&Self::lod>("lod", "Levels of detail"),
                field<&Self::labels>("labels", "What depth, normals, ids, classes, motion and picks show"),
                field<&Self::streaming>("streaming", "Terrain and scatter, which are made as the views move"),
                field<&Self::shadows>("shadows", "Shadows of directional, point and spot lights"),
                field<&Self::gtao>("gtao", "Ambient occlusion"),
                field<&Self::ssr>("ssr", "Screen-space reflections"),
                field<&Self::probes>("probes", "Reflection probes"),
                field<&Self::decals>("decals", "Materials projected onto surfaces"),
                field<&Self::atmosphere>("atmosphere", "A physical sky, lit by the brightest directional light"),
                field<&Self::clouds>("clouds", "A layer of volumetric clouds"),
                field<&Self::fog>("fog", "Height fog, and what all fog shares"),
                field<&Self::water>("water", "Lakes and seas"),
                field<&Self::particles>("particles", "Smoke, sparks, rain and the like"),
                field<&Self::tonemap>("tonemap", "Tone mapping, which the linear output skips"),
                field<&Self::exposure>("exposure", "Brightness of the display picture"),
                field<&Self::antialiasing>("antialiasing", "Smoothing of edges, in colour only"),
                field<&Self::bloom>("bloom", "The glow around bright things"),
                field<&Self::grade>("grade", "Colour grading, which the linear output skips"),
                field<&Self::post>("post", "Post-process materials and volumes"),
                field<&Self::overlay>("overlay", "What is drawn over the lit picture"),
                field<&Self::environment>("environment", "How the environment is shown"),
                field<&Self::debug>("debug", "Views of the renderer's inner state")};
    }
};

extern template const FieldTable& table_of<RenderSettings>();

}  // namespace oriel
