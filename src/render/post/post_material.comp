// Runs one post-process graph over every pixel.
#version 460

#include "render/post/post_nodes.glsl"

layout(local_size_x = 16, local_size_y = 8) in;

void main() {
    const ViewRow view = p.views.at[gl_WorkGroupID.z];
    const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!contains(view, pixel)) return;
    const float scale = display_scale(p.exposures, p.views, gl_WorkGroupID.z);
    const PostPoint post = PostPoint(view, pixel, p.is_hdr != 0 ? scale : 1, scale * view.exposure);

    GraphPoint point;
    point.instance.values = uint64_t(p.values);
    point.time = view.time;
    point.uv0 = (pixel + 0.5) / view.size;
    point.uv0_right = vec2(1.0 / view.size.x, 0);
    point.uv0_down = vec2(0, 1.0 / view.size.y);

    const vec4 before = post_texel(post, pixel);
    vec4 after = before;
    graph_picture(point, post, after);
    after = min(finite_or_black(after), vec4(vec3(p.is_hdr != 0 ? 1e30 : 1), 1));
    const vec4 color = before * (1 - p.weight) + after * p.weight;
    imageStore(images[p.target], view.atlas_offset + pixel,
               vec4(min(color.rgb / post.scale, p.largest_value), color.a));
}
