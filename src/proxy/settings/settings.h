// All the settings of a frame. A pass includes only the header of its own, so that an edit to one rebuilds little.
#pragma once

#include "proxy/settings/debug_settings.h"
#include "proxy/settings/effect_settings.h"
#include "proxy/settings/lighting_settings.h"
#include "proxy/settings/media_settings.h"
#include "proxy/settings/post_settings.h"
#include "proxy/settings/screen_space_settings.h"
#include "proxy/settings/sensor_settings.h"
#include "proxy/settings/settings_handle.h"
#include "proxy/settings/shadow_settings.h"
#include "proxy/settings/visibility_settings.h"

namespace oriel {

struct RenderSettings {
    RasterSettings raster;
    CullingSettings culling;
    LodSettings lod;
    LabelSettings labels;
    StreamingSettings streaming;
    LightingSettings lighting;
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
    DepthOfFieldSettings depth_of_field;
    ShutterSettings shutter;
    NoiseSettings noise;
    BloomSettings bloom;
    GradeSettings grade;
    PostSettings post;
    OverlaySettings overlay;
    EnvironmentSettings environment;
    DebugSettings debug;
    UserValues user;

    /// True with depth of field or motion blur.
    bool blurs() const { return depth_of_field.aperture > 0 || shutter.open > 0; }

    bool operator==(const RenderSettings&) const = default;

    static Fields fields() {
        using Self = RenderSettings;
        return {field<&Self::raster>("raster", "How triangles become pixels"),
                field<&Self::culling>("culling", "Work that is skipped without changing the picture"),
                field<&Self::lod>("lod", "Levels of detail"),
                field<&Self::labels>("labels", "What depth, normals, ids, classes, motion and picks show"),
                field<&Self::streaming>("streaming", "Terrain and scatter, which are made as the views move"),
                field<&Self::lighting>("lighting", "Whether light is path traced, cached, or only direct"),
                field<&Self::shadows>("shadows", "Shadows, and the maps that hold them in direct lighting"),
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
                field<&Self::depth_of_field>("depth_of_field", "The blur of what is out of focus, in colour only"),
                field<&Self::shutter>("shutter", "Motion blur, and a rolling shutter"),
                field<&Self::noise>("noise", "The noise of the sensor, in colour only"),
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
