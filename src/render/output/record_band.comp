// Keeps those rows of a picture that a rolling shutter exposes near the picture's moment. A row's colour is blended
// from the moments before and after its own, and its labels are those of the nearer one.
#version 460

#include "render/output/picture_words.glsl"
#include "render/output/sensor_data.h"

layout(local_size_x = 16, local_size_y = 8) in;
layout(constant_id = 2) const uint words_per_pixel = 1;
layout(constant_id = 3) const bool is_color = false;
layout(constant_id = 4) const bool is_motion = false;
layout(push_constant, scalar) uniform Push {
    RecordBandParameters p;
};

void main() {
    const PictureLayout picture = p.layouts.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(picture, pixel)) return;
    // How many bands later than this picture the row is exposed. Whole numbers give each row to exactly one band.
    const int unit = max(int(picture.size.y) - 1, 1);
    const int delay = pixel.y * int(p.last_band) - int(p.band) * unit;
    if (is_color ? abs(delay) >= unit : (2 * delay < -unit || 2 * delay >= unit)) return;

    const uint index = pixel_index(picture, pixel);
    uvec4 words = load_words(p.source, index, words_per_pixel);
    if (is_color && delay < 0) {
        const uvec4 kept = load_words(Words(p.target), index, words_per_pixel);
        const vec4 light = mix(light_in(words, words_per_pixel), light_in(kept, words_per_pixel), float(-delay) / unit);
        if (kept != words) words = color_words(light, words_per_pixel);
    }
    if (is_motion && p.last_band > 0) {
        // The other picture shows the point in another row, and so at another time than one frame away.
        const vec2 motion = uintBitsToFloat(words.xy);
        words.xy = floatBitsToUint(motion / max(1 - motion.y * p.readout / unit, 0.1));
    }
    store_words(p.target, index, words_per_pixel, words);
}
