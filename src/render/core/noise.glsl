// Hashes, and the noises that are made of them.
#ifndef ORIEL_RENDER_GRAPH_NOISE_GLSL
#define ORIEL_RENDER_GRAPH_NOISE_GLSL

// Multiplies and folds, after Jarzynski and Olano 2020, "Hash functions for GPU rendering".
uvec3 scramble_cell(uvec3 cell) {
    uvec3 bits = cell * 1664525u + 1013904223u;
    for (int pass = 0; pass < 2; ++pass) {
        bits.x += bits.y * bits.z;
        bits.y += bits.z * bits.x;
        bits.z += bits.x * bits.y;
        bits ^= bits >> 16;
    }
    return bits;
}

// Three numbers from 0 to 1.
vec3 random_at(ivec3 cell) {
    return vec3(scramble_cell(uvec3(cell)) >> 8) / (1 << 24);
}

// From 0 to 1, and spread evenly over any few neighbours (Jimenez 2014).
float interleaved_gradient_noise(ivec2 pixel) {
    return fract(52.9829189 * fract(dot(vec2(pixel), vec2(0.06711056, 0.00583715))));
}

// Perlin 2002, "Improving noise". The gradient, and then the value, which is 0 at whole points and stays within 1 of
// that.
vec4 gradient_noise(vec3 point) {
    const vec3 cell = floor(point);
    precise vec3 within = point - cell;
    precise vec3 fade = within * within * within * (within * (within * 6 - 15) + 10);
    const vec3 fade_slope = 30 * within * within * (within - 1) * (within - 1);
    precise vec4 sum = vec4(0);
    for (int index = 0; index < 8; ++index) {
        const ivec3 corner = ivec3(index, index >> 1, index >> 2) & 1;
        const bvec3 far = equal(corner, ivec3(1));
        precise vec3 slope = random_at(ivec3(cell) + corner) * 2 - 1;
        precise vec3 rises = slope * (within - vec3(corner));
        precise float height = rises.x + rises.y + rises.z;
        precise vec3 weights = mix(1 - fade, fade, far);
        precise float weight = weights.x * weights.y * weights.z;
        sum += vec4(slope * weight + height * mix(-fade_slope, fade_slope, far) * weights.yxx * weights.zzy,
                    height * weight);
    }
    return vec4(sum.xyz, clamp(sum.w, -1, 1));
}

// Octaves of twice the frequency and half the weight. One whose cells shrink below a pixel, which is `footprint` wide,
// fades to its mean.
vec4 fractal_noise(vec3 point, int octaves, float footprint) {
    precise vec4 sum = vec4(0);
    float frequency = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        const float kept = 1 - smoothstep(0.5, 1, footprint * frequency);
        precise vec3 place = point * frequency + 17.3 * octave;
        if (kept > 0) sum += gradient_noise(place) * vec4(1, 1, 1, 1 / frequency) * kept;
        frequency *= 2;
    }
    return sum / (2 - 2 / frequency);
}

#endif
