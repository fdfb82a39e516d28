// What the code of a post-process graph may use beyond material/graph/nodes.glsl. Places are texture coordinates over
// the view and offsets in pixels; what lies outside the view reads as its border.
#ifndef ORIEL_RENDER_POST_NODES_GLSL
#define ORIEL_RENDER_POST_NODES_GLSL

#include "render/core/color.glsl"
#include "render/core/view.glsl"
#include "render/gbuffer/gbuffer.glsl"
#include "render/post/post_material_data.h"
#include "render/scene/graph/nodes.glsl"

layout(push_constant, scalar) uniform Push {
    PostMaterialParameters p;
};

struct PostPoint {
    ViewRow view;
    ivec2 pixel;
    float scale;     // from the image's values to the graph's
    float exposure;  // from radiance to exposed light
};

ivec2 post_inside(PostPoint post, ivec2 pixel) {
    return clamp(pixel, ivec2(0), post.view.size - 1);
}

vec2 post_place(PostPoint post, vec2 uv, vec2 offset) {
    const vec2 place = uv * post.view.size + offset;
    return min(finite_or_black(vec4(place, 0, 0)).xy, post.view.size);
}

ivec2 post_pixel(PostPoint post, vec2 uv, vec2 offset) {
    return post_inside(post, ivec2(post_place(post, uv, offset)));
}

vec4 post_texel(PostPoint post, ivec2 pixel) {
    const vec4 color = texelFetch(textures[p.source], post.view.atlas_offset + post_inside(post, pixel), 0);
    return finite_or_black(color) * vec4(vec3(post.scale), 1);
}

// Bilinear, in a sampler's steps, so that a pixel's centre gives just that pixel.
vec4 post_color(PostPoint post, vec2 uv, vec2 offset) {
    const vec2 place = round((post_place(post, uv, offset) - 0.5) * 256) / 256;
    const ivec2 first = ivec2(floor(place));
    const vec2 share = place - first;
    if (share == vec2(0)) return post_texel(post, first);
    return mix(mix(post_texel(post, first), post_texel(post, first + ivec2(1, 0)), share.x),
               mix(post_texel(post, first + ivec2(0, 1)), post_texel(post, first + 1), share.x), share.y);
}

float post_stored_depth(PostPoint post, ivec2 pixel) {
    return uintBitsToFloat(p.visibility.at[pixel_index(post.view, pixel)].y);
}

float post_depth(PostPoint post, ivec2 pixel) {
    const float depth = post_stored_depth(post, pixel);
    return depth > 0 ? view_distance(post.view, depth) : 0;
}

vec3 post_normal(PostPoint post, ivec2 pixel) {
    return post_stored_depth(post, pixel) > 0 ? load_surface(p.gbuffer, post.view.atlas_offset + pixel).normal
                                              : vec3(0);
}

vec3 post_position(PostPoint post) {
    const float depth = post_stored_depth(post, post.pixel);
    const vec3 from_eye = depth > 0 ? world_position(post.view, post.pixel, depth) : vec3(0);
    return post.view.origin_high + (post.view.origin_low + from_eye);
}

#include "render/post/post_generated.glsl"

#endif
