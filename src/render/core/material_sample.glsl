// What a material says of one point.
#ifndef ORIEL_RENDER_SURFACE_GLSL
#define ORIEL_RENDER_SURFACE_GLSL

struct Surface {
    vec3 base_color;
    float occlusion;
    vec3 normal;
    float roughness;  // perceptual
    float metallic;
    vec3 emission;
    bool lit;    // false: it shows its emission alone
    bool lobed;  // it has Lobes
};

// What glTF's extensions add. MaterialLobes has their meanings.
struct Lobes {
    float ior;
    float specular;
    vec3 specular_color;
    float clearcoat;
    float clearcoat_roughness;
    vec3 clearcoat_normal;
    vec3 sheen_color;
    float sheen_roughness;
    float anisotropy;
    vec3 tangent;  // along which the highlight stretches
    float iridescence;
    float iridescence_ior;
    float iridescence_thickness;
    float diffuse_transmission;
    vec3 diffuse_transmission_color;
    // Only translucent layers have these.
    float transmission;
    float thickness;   // metres
    vec3 attenuation;  // per metre
    float dispersion;
};

const Lobes no_lobes = Lobes(1.5, 1, vec3(1), 0, 0, vec3(0, 0, 1), vec3(0), 0, 0, vec3(1, 0, 0), 0, 1.3, 400, 0,
                             vec3(1), 0, 0, vec3(0), 0);

struct MaterialSample {
    Surface surface;
    Lobes lobes;
    float alpha;
};

// A distance of 0 is no attenuation.
vec3 attenuation_of(vec3 color, float distance) {
    return distance > 0 ? -log(clamp(color, 1e-9, 1)) / distance : vec3(0);
}

#endif
