// The settings of what a real camera adds to its pictures: defocus, motion blur, a rolling shutter and noise.
#pragma once

#include "base/fields.h"

namespace oriel {

struct DepthOfFieldSettings {
    float aperture = 0;
    float focus = 2;

    bool operator==(const DepthOfFieldSettings&) const = default;
    static Fields fields() {
        using Self = DepthOfFieldSettings;
        return {field<&Self::aperture>("aperture",
                                       "The diameter of the lens's opening, which is its focal length over its "
                                       "f-number. 0 keeps everything sharp")
                    .range(0, 1e6)
                    .in("metres"),
                field<&Self::focus>("focus", "The depth that is sharp").range(1e-6, 1e12).in("metres")};
    }
};

struct ShutterSettings {
    float open = 0;
    float readout = 0;
    uint bands = 16;

    bool is_instant() const { return open == 0 && readout == 0; }

    bool operator==(const ShutterSettings&) const = default;
    static Fields fields() {
        using Self = ShutterSettings;
        return {field<&Self::open>("open", "The exposure time, which blurs what moves. 0.5 is a shutter of 180 degrees")
                    .range(0, 1)
                    .in("frames"),
                field<&Self::readout>("readout",
                                      "Of a rolling shutter: how much later the bottom row is exposed than the top "
                                      "row. Real-time frames ignore it")
                    .range(-1, 1)
                    .in("frames"),
                field<&Self::bands>("bands",
                                    "With a readout: the steps in which it is followed. Each draws the picture again")
                    .range(1, 16383)};
    }
};

struct NoiseSettings {
    bool enabled = false;
    float white = 10000;
    float read = 3;
    uint seed = 0;

    bool operator==(const NoiseSettings&) const = default;
    static Fields fields() {
        using Self = NoiseSettings;
        return {
            field<&Self::enabled>("enabled", "Add a sensor's shot noise and read noise. Real-time frames ignore it"),
            field<&Self::white>("white", "What a pixel collects of exposed white light. Fewer give more shot noise")
                .range(1, 1e9)
                .in("electrons"),
            field<&Self::read>("read", "The standard deviation of the read noise").range(0, 1e9).in("electrons"),
            field<&Self::seed>("seed", "Chooses the random numbers").range(0, 4294967295.0)};
    }
};

}  // namespace oriel
