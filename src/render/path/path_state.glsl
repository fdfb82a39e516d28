// The path that a thread of shade_paths.comp follows, and where its light goes.
#ifndef ORIEL_RENDER_PATH_PATH_STATE_GLSL
#define ORIEL_RENDER_PATH_PATH_STATE_GLSL

#include "render/lighting/view_lighting.glsl"
#include "render/material/bsdf.glsl"
#include "render/path/path_records.glsl"
#include "render/path/sampler.glsl"

uint slot;
uint view_index;
ViewRow view;
ivec2 pixel;
PathRay ray;
PathState path;
PathSampler numbers;
uint most_turns;  // see PathParameters

// The uses of random numbers at each bounce.
const uint use_choice = 0;  // of a lobe; and then Russian roulette
const uint use_direction = 1;
const uint use_light = 2;
const uint use_selection = 3;  // of a light; and then a distance in water
const uint uses_per_bounce = 4;
const uint use_wavelength = ~0u;
// Those of a path's origin.
const uint use_first_direction = ~1u;
const uint use_first_light = ~2u;
const uint use_first_selection = ~3u;

// Before the guiding surface, this many bounces share one number, and make their choices in exact proportions.
const uint stratified_bounces = 3;

PathSampler sampler_of_slot(uint slot) {
    if (!starts_at_origins()) {
        return make_sampler(pixel_of_slot(slot), p.slots.first_sample + view_of_slot(slot) / p.slots.views_per_sample,
                            p.slots.sample_count, p.slots.seed);
    }
    const PathOrigin origin = origin_of_slot(slot);
    return sampler_at_rank(origin.rank, origin.first_sample + slot % paths_per_origin, p.slots.sample_count,
                           uvec2(p.slots.seed, 0));
}

vec2 random_for(uint use) {
    return random_pair(numbers, p.bounce * uses_per_bounce + use);
}

bool path_has(uint flags) {
    return (path.flags & flags) != 0;
}

bool has_option(uint option) {
    return (p.options & option) != 0;
}

bool is_stratified() {
    return p.bounce < stratified_bounces && !path_has(path_is_guided);
}

// Takes one of two branches, and makes up for the chance of that. `weight` is what the branch does to the light.
bool take_branch(vec3 weight, vec3 other_weight) {
    float chance = brightest(weight) / max(brightest(weight) + brightest(other_weight), 1e-30);
    if (is_stratified() && chance < 0.999) chance = stratified_chance(chance, 4);
    const bool is_taken = choose(path.choice, chance);
    path.throughput *= is_taken ? weight / chance : other_weight / (1 - chance);
    return is_taken;
}

vec3 point_on_ray(float distance) {
    return ray.origin + ray.direction * distance;
}

float cone_width(float distance) {
    return path.cone.x + path.cone.y * abs(distance);
}

// For light that has been through so many bounces.
uint sum_for(uint kind, uint bounces) {
    const bool is_second = starts_at_origins() ? bounces < most_turns : path_has(path_is_guided);
    return slot * sums_per_path + kind + (is_second ? kind_count : 0);
}

void note_fate(float fate) {
    add_to_sum(slot * sums_per_path + sum_of_veil, vec4(0, 0, 0, fate));
}

// Adds radiance that comes along the ray.
void add_light(uint kind, vec3 radiance) {
    if (radiance == vec3(0)) return;
    const bool is_seen = p.bounce == 0 && !starts_at_origins();
    add_to_sum(is_seen ? slot * sums_per_path + sum_of_glow : sum_for(kind, p.bounce), path.throughput * radiance);
}

// Passes through something that adds light and dims what lies beyond it.
void pass_veil(vec3 radiance, vec3 through) {
    add_to_sum(p.bounce == 0 ? slot * sums_per_path + sum_of_veil : sum_for(kind_environment, p.bounce),
               path.throughput * radiance);
    path.throughput *= through;
}

// Veach's power heuristic, for the technique with the first density. A density of 0 is that of a sharp lobe or of a
// light without a size, which only one technique can find.
float mis_weight(float density, float other) {
    const float ratio = min(other / density, 1e18);
    return density > 0 ? 1 / (1 + ratio * ratio) : 1;
}

// A place where a path may be scattered.
struct PathVertex {
    MaterialSample material;
    vec3 position;
    vec3 geometric;   // the triangle's normal, on the side that the ray came from
    vec3 retreat;     // leads a little way back along the ray, clear of any surface that meets this one
    float clearance;  // how far off the triangle a ray must start
    float bulge;      // see GeometricNormal
    float distance;   // along the ray
    float side;
    bool is_sheet;           // true for a card or a leaf, whose normals need not follow its triangles
    uint water_beyond;       // the body of which it is the surface, or no_water
    float glitter;           // multiplies the light of suns and lamps
    uint visibility_layers;  // only if with_light_masks
};

vec3 origin_toward(PathVertex vertex, vec3 direction) {
    const bool passes = dot(direction, vertex.geometric) < 0;
    return vertex.position +
           (passes ? -vertex.geometric * vertex.clearance : vertex.geometric * vertex.clearance + vertex.retreat);
}

// The albedo of the surface that a smooth lobe has led to, or 1 for a light.
void complete_glossy_guide(vec3 albedo) {
    if (path_has(path_awaits_albedo)) p.paths.guides.at[slot].glossy = path.throughput * albedo;
    path.flags &= ~path_awaits_albedo;
}

void set_guide(vec3 matte, vec3 glossy, vec3 normal, float distance) {
    store_guide(slot,
                PathGuide(path.throughput * matte, max(path.travelled + distance, 1e-30) * (p.bounce == 0 ? 1 : -1),
                          path.throughput * glossy, packSnorm2x16(to_octahedron(normal))));
}

// For a path that ends at a light.
void end_guide(float distance) {
    complete_glossy_guide(vec3(1));
    if (p.bounce > 0 && !path_has(path_is_guided)) set_guide(vec3(0), vec3(1), -ray.direction, distance);
}

#endif
