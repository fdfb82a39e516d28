// The settings of the features that need only a few: probes, decals, water, particles, the background and overlays.
#pragma once

#include "base/fields.h"

namespace oriel {

struct ProbeSettings {
    bool enabled = true;
    uint resolution = 128;

    bool operator==(const ProbeSettings&) const = default;

    static Fields fields() {
        using Self = ProbeSettings;
        return {field<&Self::enabled>("enabled", "Let reflection probes stand in for the sky inside their boxes"),
                field<&Self::resolution>("resolution", "The width of each face of a probe's cube map")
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
        return {field<&Self::enabled>("enabled", "Draw and pick billboards, text, widgets and HUDs"),
                field<&Self::hud>("hud", "Draw HUDs; false leaves out those alone"),
                field<&Self::outline_color>("outline_color",
                                            "The colour of the outline around a view's selection: linear RGB and alpha")
                    .range(0, 1),
                field<&Self::outline_width>("outline_width", "The width of the outline around a view's selection")
                    .range(0, 4)
                    .in("pixels")};
    }
};

}  // namespace oriel
