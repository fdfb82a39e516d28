// Reading the shape of a picture, and the pattern in which pixels take turns.
#ifndef ORIEL_RENDER_AMBIENT_SCREEN_GLSL
#define ORIEL_RENDER_AMBIENT_SCREEN_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "render/core/view.glsl"
#include "render/screen_space/screen_data.h"
#include "render/visibility/geometric_normal.glsl"

const float half_turn = 3.14159265;

// Which pixel of a cell of level 1 gives its sparse depth.
const int sparse_offset = 1;

// 0 where nothing is hit.
float depth_at(ScreenAccess screen, ViewRow view, ivec2 pixel) {
    return uintBitsToFloat(screen.visibility.at[pixel_index(view, pixel)].y);
}

vec3 geometric_normal_at(ScreenAccess screen, ViewRow view, ivec2 pixel) {
    return unpack_geometric_normal(screen.geometric_normals.at[pixel_index(view, pixel)]).normal;
}

// A view's cells lie level after level, from level 1, and row after row.
uint bounds_index(ScreenAccess screen, uint view_index, uint level, ivec2 cell) {
    const uint before = level == 1 ? 0 : coarse_cells_per_tile - (level == 2 ? 17 : 1);
    const uint row_cells = screen.tiles.x << coarse_shift * (coarse_levels - level);
    return screen.tiles.x * screen.tiles.y * (view_index * coarse_cells_per_tile + before) + cell.y * row_cells +
           cell.x;
}

uint sparse_index(ScreenAccess screen, uint view_index, ivec2 cell) {
    return screen.tiles.x *
               (screen.tiles.y * view_index * fine_cells_per_tile + cell.y * (coarse_tile_size / coarse_ratio)) +
           cell.x;
}

// The length of a picture that sizes effects: the side of a square of its area, in pixels.
float picture_side(ViewRow view) {
    return sqrt(float(view.size.x) * float(view.size.y));
}

// A line as the picture shows it: in pixels from the top left corner, and in stored depth.
struct ScreenLine {
    vec3 start;
    vec3 velocity;  // for each metre, at the start
};

ScreenLine line_on_screen(ViewRow view, vec3 position, vec3 direction) {
    const vec4 point = project(view.clip_from_world, position);
    const vec4 heading = project_direction(view.clip_from_world, direction);
    const vec3 start = point.xyz / point.w;
    return ScreenLine(start + vec3(view.center, 0), (heading.xyz - start * heading.w) / point.w);
}

// Three numbers in [0, 1). Any 4x4 pixels hold a whole lattice of 16, which each sample of a still shifts.
vec3 pattern_at(ivec2 pixel, uint sample_index) {
    const int mixed = pixel.x ^ pixel.y;
    const int rank = (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;
    const vec3 shift = vec3(0.8191725, 0.6710436, 0.5497005);  // 1 / x, 1 / x^2 and 1 / x^3, where x^4 = x + 1
    return fract((vec3(rank * ivec3(1, 5, 7) & 15) + 0.5) / 16 + shift * float(sample_index));
}

#endif
