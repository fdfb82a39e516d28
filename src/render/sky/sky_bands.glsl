// The texels of a prefiltered image, as lighting_data.h lays it out.
#ifndef ORIEL_RENDER_SKY_BANDS_GLSL
#define ORIEL_RENDER_SKY_BANDS_GLSL

#include "render/light/environment.glsl"
#include "render/sky/sky_pass_data.h"

layout(push_constant, scalar) uniform Push {
    SkyCaptureParameters p;
};

struct BandTexel {
    ivec2 texel;
    vec3 direction;
    float alpha;
};

// `texel` counts from the top of the band `first`. False if it lies in none before `end`.
bool find_band_texel(SkyCapture capture, uint first, uint end, ivec2 texel, out BandTexel found) {
    const uint finest_rows = imageSize(images[capture.written.prefiltered]).x / 2;
    texel.y += int(band_top(finest_rows, first));
    uint band = first;
    while (band + 1 < end && texel.y >= band_top(finest_rows, band + 1)) ++band;
    const vec2 place = vec2(texel.x / 2.0, texel.y - band_top(finest_rows, band)) / band_rows(finest_rows, band);
    found = BandTexel(texel, panorama_direction(place), finest_band_alpha * float(1u << band));
    return all(lessThanEqual(place, vec2(1.0001)));
}

#endif
