#include "scene/io/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/io/degrees.h"
#include "scene/io/placeholder.h"
#include "scene/world/landform.h"

namespace oriel::scene {
namespace {

LightComponent describe(const LightData& light) {
    return {light.type,
            light.color,
            light.intensity,
            light.range,
            degrees_of(light.inner_cone_radians),
            degrees_of(light.outer_cone_radians),
            light.casts_shadows};
}

CameraComponent describe(const Lens& lens) {
    CameraComponent camera{.type = lens.orthographic ? ProjectionType::orthographic : ProjectionType::perspective,
                           .fov = degrees_of(lens.vertical_fov_radians),
                           .height = lens.height};
    if (lens.near > 0) camera.near = lens.near;
    if (std::isfinite(lens.far)) camera.far = lens.far;
    if (lens.aspect_ratio > 0) camera.aspect_ratio = lens.aspect_ratio;
    return camera;
}

DecalComponent describe(const Projector& projector, const std::string& label, SavedFiles& files) {
    const DecalData& decal = projector.decal;
    return {decal.size,
            files.material(projector.material, label, true),
            decal.order,
            decal.opacities.x,
            decal.opacities.y,
            decal.opacities.z,
            degrees_of(decal.fade_radians.x),
            degrees_of(decal.fade_radians.y)};
}

Bytes encode_copies(const Copies& copies) {
    if (copies.source) return {copies.text.begin(), copies.text.end()};
    std::string text = "x,y,z,qx,qy,qz,qw,sx,sy,sz\n";
    for (const auto& [at, turn, scale] : copies.placings) {
        fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{},{},{},{},{}\n", at.x, at.y, at.z, turn.x, turn.y,
                       turn.z, turn.w, scale.x, scale.y, scale.z);
    }
    return {text.begin(), text.end()};
}

CopiesComponent describe(const Copies& copies, SavedFiles& files) {
    if (copies.source && copies.source->grid) return *copies.source;
    if (copies.source && files.can_refer_to(copies.source->file)) return {.file = files.refer_to(copies.source->file)};
    return {.file = files.add([&] { return encode_copies(copies); }, ".csv")};
}

void add_geometry(const EntitySnapshot& parts, const std::string& label, SavedFiles& files, Entity& entry) {
    const Look& look = *parts.look;
    const FlatModel& flat = *look.model->flat;
    entry.shape = look.model->shape;
    entry.nature = look.model->nature;
    if (!entry.shape && !entry.nature) entry.model = files.model(look.model);
    if (look.material) entry.material = files.material(look.material, label);
    for (const auto& [slot, material] : look.by_material) {
        entry.materials.push_back({flat.material_reference(slot), files.material(material, label)});
    }
    if (look.variant) entry.variant = flat.variant_reference(*look.variant);
    if (parts.copies) entry.copies = describe(*parts.copies, files);
    if (!parts.layers) return;
    AnimationComponent animation;
    for (const auto& [clip, weight, speed, offset, loop] : *parts.layers) {
        animation.clips.push_back({flat.clip_reference(clip), weight, speed, offset, loop});
    }
    entry.animation = std::move(animation);
}

}  // namespace

Entity describe_entity(const EntitySnapshot& parts, const std::string& label, SavedFiles& files) {
    Entity entry{.name = parts.name,
                 .position = parts.placing.position,
                 .scale = parts.placing.scale,
                 .tint = parts.tint,
                 .emission = parts.emission,
                 .visible = parts.visible,
                 .casts_shadows = parts.casts_shadows,
                 .data = parts.data,
                 .user = parts.user};
    entry.class_id = parts.class_id;
    if (parts.placing.rotation != Placing{}.rotation) entry.rotation = parts.placing.rotation;
    if (parts.look && !parts.placeholder) add_geometry(parts, label, files, entry);
    if (parts.probe) {
        const auto& [size, capture_offset, blend_distance, intensity, box_projection] = *parts.probe;
        entry.probe = ProbeComponent{size, capture_offset, blend_distance, intensity, box_projection};
    }
    if (parts.landform) parts.landform->describe(entry, files);
    if (parts.decal) entry.decal = describe(*parts.decal, label, files);
    if (parts.effects) files.refer_to_files(entry.effects = *parts.effects);
    if (parts.light) entry.light = describe(*parts.light);
    if (parts.camera) entry.camera = describe(*parts.camera);
    if (parts.placeholder) {
        Entity keys = parts.placeholder->keys;
        files.refer_to_files(keys);
        move_file_keys(keys, entry);
    }
    return entry;
}

SceneFile describe_surroundings(const World& world, SavedFiles& files) {
    const Environment& environment = world.environment();
    SceneFile file{.schema = world.schema,
                   .settings = world.settings,
                   .environment = {.file = world.environment_file.string(),
                                   .intensity = environment.intensity,
                                   .rotation = std::fmod(degrees_of(environment.rotation_radians), 360.0f),
                                   .gradient = world.environment_gradient}};
    files.refer_to_files(file);
    return file;
}

}  // namespace oriel::scene
