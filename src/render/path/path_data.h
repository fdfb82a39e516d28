// What the passes of the path tracer hand to each other. Each pixel of a run of rows has a slot for its path.
#ifndef ORIEL_RENDER_PATH_PATH_DATA_H
#define ORIEL_RENDER_PATH_PATH_DATA_H

#include "render/path/light_tree_data.h"
#include "render/ray/ray_data.h"
#include "render/water/water_data.h"

SHARED_BEGIN

// What the shaders that follow paths are specialized for.
const uint paths_meet_terrain = 1u << 0;
const uint paths_meet_translucency = 1u << 1;
const uint paths_meet_water = 1u << 2;
const uint paths_meet_decals = 1u << 3;
const uint paths_meet_particles = 1u << 4;
const uint paths_have_lamps = 1u << 5;  // these four as in LightKinds
const uint paths_have_emitters = 1u << 6;
const uint paths_have_shapes = 1u << 7;
const uint paths_have_housings = 1u << 8;

/// The headers of a wavefront's queues lie in a row. Each bounce has this many, the first of which is that of its
/// paths.
const uint queues_per_bounce = 3;

/// An entry of a queue of paths is a slot below the RayFilter of its ray.
const uint queued_filter_shift = 30;

/// A path's next ray, from its view's origin. A ray that goes straight on keeps its origin.
struct PathRay {
    vec3 origin;
    float start;
    vec3 direction;
    float end;
};
SHARED_SIZE(PathRay, 32)

// PathState::flags.
/// It is still on its camera ray, which ends at the visibility buffer's surface.
const uint path_follows_pixel = 1u << 0;
const uint path_is_guided = 1u << 1;      // it has met the surface that guides the denoiser
const uint path_was_reflected = 1u << 2;  // by anything; until then it sees the camera's background
const uint path_was_scattered = 1u << 3;  // by a lobe with a density
const uint path_met_glass = 1u << 4;
const uint path_showed_highlights = 1u << 5;  // its last shadow rays counted small lamps in full
/// It left the guiding surface by a smooth lobe, so the next surface's colour belongs in the guide.
const uint path_awaits_albedo = 1u << 6;
const uint path_has_wavelength = 1u << 7;
const uint path_passed_particles = 1u << 8;
const uint path_lit_both_sides = 1u << 9;  // see Recipient
const uint path_one_turn = 1u << 16;       // the bits from here up count how often it has changed its direction

const uint no_water = ~0u;

struct PathState {
    vec3 throughput;
    float density;  // of the direction in which it was last scattered; 0 if a sharp lobe has reflected it since
    vec3 scattered_at;
    uint scattered_normal;
    vec2 cone;        // its width at the ray's origin, and what that gains for each metre
    float travelled;  // from the eye to the ray's origin
    float choice;     // what is left of the random number that chooses its first lobes
    uvec2 volume;     // as halves: the attenuation and the thickness of the glass that it is in
    uint flags;
    uint water;  // the body that it is in, or no_water
};
SHARED_SIZE(PathState, 64)

// The kinds of light. A surface sends a shadow ray toward one light of each.
const uint kind_sun = 0;
const uint kind_environment = 1;
const uint kind_lamp = 2;
const uint kind_count = 3;
/// A path sums what each kind gives it apart, so that its shadow rays can be traced at once. The first sums hold what
/// shadow rays find up to the guiding surface, and the next all later light. The last two have no noise to filter.
const uint sums_per_path = 2 * kind_count + 2;
/// What the first surface or the background gives off. Its W is the share that passes to a background which is not
/// shown.
const uint sum_of_glow = 2 * kind_count;
/// What the air and particles add before that. Its W is one of the fates below, or 0.
const uint sum_of_veil = 2 * kind_count + 1;
const float fate_sky = 1;
const float fate_glossy = 2;  // the path left the guiding surface by a glossy lobe

/// What a path tells the denoiser of the first surface that is neither a mirror nor clear glass.
struct PathGuide {
    vec3 matte;      // the share of that surface's light which reaches the camera through its matte lobes
    float distance;  // negative if the camera does not see that surface directly
    vec3 glossy;     // and through its glossy ones
    uint normal;
};
SHARED_SIZE(PathGuide, 32)

const uint no_lamp = ~0u;

struct ShadowRay {
    vec3 origin;
    float end;
    vec3 direction;
    uint housing;  // the Lamp whose housing does not block it, or no_lamp
    vec3 light;    // what it adds if nothing is in its way
    uint sum;      // where, among the sums of all paths
};
SHARED_SIZE(ShadowRay, 48)

SHARED_MUTABLE_POINTER(PathRays, PathRay, 16)
SHARED_MUTABLE_POINTER(PathStates, PathState, 16)
SHARED_MUTABLE_POINTER(PathSums, vec4, 16)
SHARED_MUTABLE_POINTER(PathGuides, PathGuide, 16)

/// The pixels that the slots stand for: view by view, these rows of each.
struct PathSlots {
    uint width;
    uint first_row;
    uint rows;
    /// The views are samples: this many take the sample `first_sample` of their pictures, the next the one after.
    uint views_per_sample;
    uint first_sample;
    uint sample_count;  // of the whole picture
    uint seed;
    uint count;
};

/// Where one of a slot's sums lies, given `slot * sums_per_path` plus its number. Neighbours' lie side by side.
SHARED_FUNCTION uint place_of_sum(PathSlots slots, uint sum) {
    return sum % sums_per_path * slots.count + sum / sums_per_path;
}

/// A run of this many slots has one PathOrigin.
const uint paths_per_origin = 16;
const uint no_origin = ~0u;
/// The band of an environment whose lobe is about as wide as the paths of one origin are apart.
const uint path_band = 2;

/// A point in mid-air from which paths start, in place of a pixel. Such a path counts as guided, and keeps other things
/// in its records:
/// - Its guide has its first direction as `matte`, and as `glossy` that of the shadow ray whose light is `sum_of_glow`.
/// - If it escapes before anything has reflected it, it takes no light from the sky. `sum_of_veil` is then its
/// throughput.
/// - Its first three sums have the light of its last bounce, and the next three all earlier light. Their Ws are the
/// red,
///   green and blue of its throughput as it reaches the surface of that bounce, and as it reaches the next surface.
struct PathOrigin {
    vec3 position;
    uint view;  // no_origin if its slots are not used
    uint rank;  // as a pixel's place on the Z curve in sampler.glsl
    uint first_sample;
    uvec2 padding;
};
SHARED_SIZE(PathOrigin, 32)
SHARED_MUTABLE_POINTER(PathOrigins, PathOrigin, 16)

struct PathBuffers {
    PathRays rays;
    TracedHits hits;
    PathStates states;
    PathSums sums;
    PathGuides guides;
    MutableWords visibility_layers;  // of the surface at `scattered_at`; null unless a light has a mask
};

// PathParameters::options.
const uint option_shows_background = 1u << 0;
const uint option_casts_shadows = 1u << 1;
const uint option_denoises = 1u << 2;
const uint option_skips_layers = 1u << 3;  // few bounces are left, so rays must get past all that is translucent
const uint option_ends_early = 1u << 4;    // paths from origins all end once few of them are left

/// Each pass is given only what it uses.
struct PathParameters {
    RayAccess rays;
    PathSlots slots;
    PathOrigins origins;  // null if the slots stand for pixels
    QueueHeaders queues;  // those of all bounces up to this one
    PathBuffers paths;
    QueueAccess work;
    QueueAccess next;  // of paths; or of the shadow rays that need more than a yes or a no
    QueueAccess shadows;
    LightTables light;
    ViewLightsTable lights;
    EnvironmentTrees environments;
    EnvironmentWeights environment_weights;
    VisibilityWords visibility;
    VisibleClusters visible;
    WaterAccess water;
    WaterRuns water_runs;
    DBufferImages decals;
    uint particles;  // an image of those before the translucent surfaces, or for the later passes, of those behind
    uint bounce;     // this counts the surfaces that paths have passed straight through, too
    uint options;
    uint most_turns;  // of paths from origins: the most bounces
};

SHARED_END

#endif
