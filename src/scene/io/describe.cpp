#include "scene/io/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/io/degrees.h"
#include "scene/io/placeholder.h"
#include "scene/nest/changes.h"
#include "scene/world/landform.h"

namespace oriel::scene {
namespace {

Bytes encode_copies(const Copies& copies) {
    if (copies.source) return {copies.text.begin(), copies.text.end()};
    std::string text = "x,y,z,qx,qy,qz,qw,sx,sy,sz\n";
    for (const auto& [at, turn, scale] : copies.transforms) {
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

void add_geometry(const EntitySnapshot& snapshot, const std::string& label, SavedFiles& files, Entity& entry) {
    const MeshRenderer& mesh_renderer = *snapshot.mesh_renderer;
    const FlatModel& flat = *mesh_renderer.model->flat;
    entry.shape = mesh_renderer.model->shape;
    entry.nature = mesh_renderer.model->nature;
    if (!entry.shape && !entry.nature) entry.model = files.model(mesh_renderer.model);
    if (mesh_renderer.material) entry.material = files.material(mesh_renderer.material, label);
    for (const auto& [slot, material] : mesh_renderer.by_material) {
        if (!mesh_renderer.is_overridden(slot))
            entry.materials.push_back({flat.material_reference(slot), files.material(material, label)});
    }
    if (const MaterialOverrides* overrides = mesh_renderer.overrides.get()) {
        entry.override = overrides->of_all;
        if (entry.override) files.refer_to_files(*entry.override);
        for (const NamedMaterial& named : overrides->of_single)
            files.refer_to_files(entry.materials.emplace_back(named));
    }
    if (snapshot.node_edits) {
        entry.nodes = snapshot.node_edits->entries;
        entry.joints = joint_entries_of(flat, snapshot.node_edits->joint_positions);
    }
    if (mesh_renderer.variant) entry.variant = flat.variant_reference(*mesh_renderer.variant);
    if (snapshot.copies) entry.copies = describe(*snapshot.copies, files);
    if (snapshot.layers) entry.animation = AnimationComponent{{snapshot.layers->begin(), snapshot.layers->end()}};
}

}  // namespace

Entity describe_entity(const EntitySnapshot& snapshot, const std::string& label, SavedFiles& files) {
    Entity entry{.name = snapshot.name,
                 .position = snapshot.transform.position,
                 .scale = snapshot.transform.scale,
                 .tint = snapshot.tint,
                 .emission = snapshot.emission,
                 .visible = snapshot.visible,
                 .casts_shadows = snapshot.casts_shadows,
                 .data = snapshot.data,
                 .user = snapshot.user};
    entry.class_id = snapshot.class_id;
    entry.visibility_layers = snapshot.visibility_layers;
    entry.attach_to = snapshot.attach_to;
    entry.metadata = snapshot.metadata;
    if (snapshot.tracks) entry.tracks = snapshot.tracks->entries();
    if (snapshot.nest) describe_nest(*snapshot.nest, label, files, entry);
    if (snapshot.transform.rotation != LocalTransform{}.rotation) entry.rotation = snapshot.transform.rotation;
    if (snapshot.mesh_renderer && !snapshot.placeholder) add_geometry(snapshot, label, files, entry);
    if (snapshot.landform) snapshot.landform->describe(entry, files);
    for (const ComponentSet::Item& item : snapshot.components) {
        entry.components.by_type[item.type] = item.type->describe(item.value.get(), label, files);
    }
    if (snapshot.placeholder) {
        Entity keys = snapshot.placeholder->keys;
        files.refer_to_files(keys);
        move_file_keys(keys, entry);
    }
    return entry;
}

SceneFile describe_surroundings(const World& world, SavedFiles& files) {
    const Environment& environment = world.environment();
    SceneFile file{.schema = world.schema,
                   .up = world.is_z_up() ? std::optional(SceneFile::Up::z) : std::nullopt,
                   .settings = *world.settings,
                   .environment = {.file = world.environment_file.string(),
                                   .intensity = environment.intensity,
                                   .rotation = std::fmod(degrees_of(environment.rotation_radians), 360.0f),
                                   .gradient = world.environment_gradient}};
    files.refer_to_files(file);
    const std::filesystem::path& source = world.environment_file;
    const bool lacks_own_file = source.parent_path() == in_memory_folder || belongs_to_saved_scene(source);
    if (files.writes() && environment.image && lacks_own_file)
        file.environment.file = files.environment(*environment.image);
    return file;
}

}  // namespace oriel::scene
