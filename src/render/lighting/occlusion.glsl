// How much of the light from all around reaches each lobe of a surface.
#ifndef ORIEL_RENDER_AMBIENT_OCCLUSION_GLSL
#define ORIEL_RENDER_AMBIENT_OCCLUSION_GLSL

#include "render/material/brdf.glsl"

// The two often describe the same crease, so the darker one holds.
struct Occlusion {
    float painted;  // the material's: 1 is open
    vec4 blocked;   // as gtao.comp writes it: 0 is open
};

// What blocks light also returns some, if it is as bright as the surface itself. The fit is from Jimenez and others
// 2016.
vec3 with_bounces(float open, vec3 albedo) {
    const vec3 a = 2.0404 * albedo - 0.3324;
    const vec3 b = -4.7951 * albedo + 0.6417;
    const vec3 c = 2.7552 * albedo + 0.6903;
    return clamp(((open * a + b) * open + c) * open, open, 1);
}

vec3 diffuse_openness(Occlusion occlusion, vec3 albedo) {
    if (occlusion.painted == 1 && occlusion.blocked.w == 0) return vec3(1);
    return with_bounces(clamp(1 - occlusion.blocked.w, 0, occlusion.painted), albedo);
}

// Toward where the light comes from. Not a unit vector.
vec3 bent_normal(Occlusion occlusion, vec3 normal) {
    return normal - occlusion.blocked.xyz;
}

// A smooth lobe escapes more of it: Lagarde and de Rousiers 2014, "Moving Frostbite to physically based rendering".
float painted_gloss_openness(float painted, float n_dot_v, float alpha) {
    return clamp(pow(n_dot_v + painted, exp2(-16 * alpha - 1)) - 1 + painted, 0, 1);
}

// What is blocked is fitted with a linear function of direction, by least squares. Over the cosine-weighted
// hemisphere, a direction's height has a mean of 2/3 and a variance of 1/18, and its other parts a variance of 1/4.
vec3 glossy_openness(Occlusion occlusion, Brdf brdf, Gloss gloss, vec3 direction) {
    const vec4 blocked = occlusion.blocked;
    if (occlusion.painted == 1 && blocked == vec4(0)) return vec3(1);
    const float alpha = gloss.roughness * gloss.roughness;
    const float height = dot(direction, brdf.normal);
    const float blocked_height = dot(blocked.xyz, brdf.normal);
    const float sideways = 4 * (dot(blocked.xyz, direction) - blocked_height * height);
    const float upward = 18 * (blocked_height - blocked.w * 2 / 3) * (height - 2.0 / 3);
    const float open = clamp(1 - blocked.w - (sideways + upward) * (1 - alpha), 0, 1);
    // A blocked direction returns as much light as it would to a matte surface, or metals would turn black.
    const float mean = clamp(1 - blocked.w, 0, 0.9);
    const vec3 returned = (with_bounces(mean, gloss.share) - mean) / (1 - mean);
    return min(open + (1 - open) * returned, painted_gloss_openness(occlusion.painted, brdf.n_dot_v, alpha));
}

#endif
