// Takes each pixel from the visibility buffer to its outputs in one go: material, light, tone curve and labels.
#version 460

#include "render/fused/forward.glsl"
#include "render/gbuffer/gbuffer.glsl"
#include "render/output/classes.glsl"
#include "render/output/motion.glsl"
#include "render/post/accumulate.glsl"
#include "render/post/shown_color.glsl"
#include "render/visibility/blocks.glsl"

layout(constant_id = 3) const uint stage = stage_simple;

ViewRow view;
uint view_index;
ivec2 pixel;

bool is_stored(uint kind) {
    return has_flag(p.stored, 1u << kind);
}

// Where this pixel of an output lies.
MutableWords words_of(uint kind, uint words_per_pixel) {
    uint64_t base = p.buffers[kind];
    uint64_t place = pixel_index(view, pixel);
    if (has_flag(p.in_place, 1u << kind)) {
        base = p.arrays.at[kind];
        place = uint64_t(view.place) * uint(view.size.x * view.size.y) + uint(pixel.y * view.size.x + pixel.x);
    }
    return MutableWords(base + place * (words_per_pixel * 4));
}

void store(uint kind, uint word) {
    if (is_stored(kind)) words_of(kind, 1).at[0] = word;
}

void store(uint kind, vec4 numbers, uint count) {
    if (!is_stored(kind)) return;
    MutableWords words = words_of(kind, count);
    [[unroll]] for (uint channel = 0; channel < count; ++channel)
        words.at[channel] = floatBitsToUint(numbers[channel]);
}

// As tone_map.comp does with a texel of the HDR image.
void store_color(vec4 hdr) {
    const vec4 color = in_range(hdr, p.largest_value);
    store(output_linear, accumulate(p.linear_sum, view, pixel, vec4(color.rgb / view.exposure, color.a)), 4);
    const vec3 exposed = min(color.rgb * display_scale(p.exposures, p.rays.views, view_index), 1e30);
    const float alpha = shown_alpha(exposed, color.a, vec3(0));
    const vec4 light =
        vec4(shown_color(fused >> fused_tone_shift, view, pixel, straight(vec4(exposed, alpha))), 1) * alpha;
    store(output_display, encode_display(accumulate(p.display_sum, view, pixel, light), pixel, p.dithers != 0));
}

void store_labels(uvec2 word, VisibleCluster visible) {
    uint id = 0;
    if (word.y != 0 && (is_stored(label_ids) || is_stored(label_classes))) {
        id = fetch_identity(p.rays.scene, visible.instance).object_id;
    }
    store(label_depth, word.y != 0 ? floatBitsToUint(view_distance(view, uintBitsToFloat(word.y))) : 0);
    store(label_ids, id);
    if (is_stored(label_classes)) store(label_classes, class_of(p.classes, view_index, id));
    if (!fuses(fuses_motion)) return;

    const Projection camera = p.previous_views.at[view_index].earlier_clip_from_world;
    vec2 motion = background_motion(view, camera, pixel);
    if (word.y != 0) {
        motion = surface_motion(p.rays.scene, p.previous, p.step, view, camera, p.previous_views.at[view_index].time,
                                visible, triangle_of(word.x), pixel)
                     .xy;
    }
    store(label_motion, vec4(motion, 0, 0), 2);
}

// Of a pixel's opaque surface, or of its background.
void store_light(vec4 hdr, bool has_layers) {
    if (fuses(fuses_layers)) imageStore(images[p.hdr], view.atlas_offset + pixel, min(hdr, p.largest_value));
    if (!has_layers) store_color(hdr);
}

WaitingPixels waiting_pixel(uint index) {
    return WaitingPixels(uint64_t(p.waiting.items) +
                         uint64_t(index) * (waiting_pixel_bytes + deferred_lamps * lamp_ray_bytes));
}

DeferredLampRays lamp_rays_of(WaitingPixels own) {
    return DeferredLampRays(uint64_t(own) + waiting_pixel_bytes);
}

// Returns false unless a shadow ray of the pixel has been deferred.
bool leave_to_traced_stage(vec3 in_shadow) {
    const bool waits = has_deferred_rays();
    uint index;
    if (!reserve_one(p.waiting, waits, index)) return waits;
    WaitingPixels own = waiting_pixel(index);
    own.at[0].in_shadow = in_shadow;
    own.at[0].place = pack_pixel(pixel);
    own.at[0].view = view_index;
    own.at[0].pending = pending_rays;
    [[unroll]] for (uint sun = 0; sun < mapped_suns; ++sun)
        own.at[0].rays[sun] = deferred_rays[sun];
    [[unroll]] for (uint lamp = 0; lamp < deferred_lamps; ++lamp) {
        if (has_flag(pending_rays, first_lamp_bit << lamp)) lamp_rays_of(own).at[lamp] = deferred_lamp_rays[lamp];
    }
    return true;
}

void finish_waiting_pixel() {
    if (thread_index() >= queue_length(p.waiting)) return;
    WaitingPixels own = waiting_pixel(thread_index());
    view_index = own.at[0].view;
    pixel = unpack_pixel(own.at[0].place);
    vec3 light = vec3(0);
    // Each lane starts with a ray that it needs, so most subgroups take a single turn.
    for (uint left = own.at[0].pending; left != 0; left &= left - 1) {
        const uint slot = max(findLSB(left), 0);
        const bool is_lamp = deferred_lamps != 0 && slot >= most_mapped_suns;
        DeferredLampRay deferred;
        if (is_lamp) {
            deferred = lamp_rays_of(own).at[slot - most_mapped_suns];
        } else {
            deferred.ray = own.at[0].rays[slot];
        }
        light += trace_deferred_ray(view_index, pixel, is_lamp ? no_mapped_sun : slot, deferred.ray, deferred.way);
    }
    view = p.rays.views.at[view_index];
    store_light(vec4(own.at[0].in_shadow + light * view.exposure, 1),
                fuses(fuses_layers) && p.layers.at[pixel_index(view, pixel)].count != 0);
}

void finish_pixel(uvec2 word, VisibleCluster visible, bool has_layers) {
    // The last stage writes all the outputs of a pixel with layers.
    const bool is_final = stage == stage_layered || !has_layers;
    const bool lights = fuses(fuses_color) && stage != stage_layered;
    if (is_final) store_labels(word, visible);

    vec4 hdr = vec4(0);
    if (word.y == 0) {
        if (fuses(fuses_normal) && is_final) store(label_normal, vec4(0), 3);
        if (lights && p.show_background != 0) hdr = vec4(background_at(view, view_index, pixel) * view.exposure, 1);
    } else if (lights || fuses(fuses_normal)) {
        SurfacePoint hit = surface_point_at_pixel(p.rays.scene, view, visible, word.x, pixel);
        const uint master = stage == stage_simple ? min(master_of(visible), unlit_master) : master_of(visible);
        const MaterialSample evaluated = evaluate_pixel(hit, view, master);
        if (fuses(fuses_normal) && is_final) store(label_normal, vec4(as_stored(evaluated.surface.normal), 0), 3);
        if (lights)
            hdr = vec4(
                surface_radiance(view, view_index, pixel, uintBitsToFloat(word.y), hit, evaluated) * view.exposure, 1);
    }

    if (stage == stage_layered) store_color(texelFetch(textures[p.hdr], view.atlas_offset + pixel, 0));
    if (defers_rays && leave_to_traced_stage(hdr.rgb)) return;
    if (lights) store_light(hdr, has_layers);
}

// The pixel's id and depth. Where nothing else is drawn, the visibility buffer holds only the depth.
uvec2 word_at(uint index) {
    return fuses(fuses_only_depth) ? uvec2(0, Words(p.visibility).at[index]) : p.visibility.at[index];
}

void main() {
    if (stage == stage_traced) {
        finish_waiting_pixel();
        return;
    }
    PixelBlock block = own_block();
    if (stage != stage_simple && !find_listed_block(p.blocks, block)) return;
    view_index = block.view;
    view = p.rays.views.at[view_index];
    pixel = lane_pixel_in(block);

    const bool is_inside = contains(view, pixel);
    const uint index = pixel_index(view, min(pixel, view.size - 1));
    const uvec2 word = word_at(index);
    const bool has_layers = fuses(fuses_layers) && p.layers.at[index].count != 0;
    VisibleCluster visible = VisibleCluster(0, 0, 0);
    if (word.y != 0 && !fuses(fuses_only_depth)) visible = p.visible.at[slot_of(word.x)];

    const bool is_general = fuses(fuses_general) && is_inside && master_of(visible) > unlit_master;
    if (stage == stage_simple && fuses(fuses_general)) {
        const bool lists = subgroupAny(is_general);
        list_block(p.blocks, lists && subgroupElect(), block);
    }
    if (is_inside && (stage == stage_layered ? has_layers : is_general == (stage == stage_general))) {
        finish_pixel(word, visible, has_layers);
    }
}
