#include "scene/save.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/field_io.h"
#include "scene/copies.h"
#include "scene/degrees.h"
#include "scene/landform.h"
#include "scene/load.h"
#include "scene/overlay/ui_layout.h"
#include "scene/saved_files.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

/// Deeper children would nest past what a scene file may.
constexpr uint max_depth = (max_json_depth - 8) / 2;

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
    return camera;
}

/// The name that finds this one of several things, and no other.
std::string unique_name(const std::vector<std::string>& names, uint index) {
    return std::ranges::count(names, names[index]) == 1 ? names[index] : std::to_string(index);
}

/// JSON holds only valid UTF-8, and writing replaces the rest.
void check_text(const std::vector<Entity>& written, const std::vector<Entity>& read, const fs::path& path) {
    for (std::size_t i = 0; i < written.size(); ++i) {
        if (written[i].name != read[i].name || written[i].model != read[i].model) {
            fail("{}: the entity \"{}\" has a name or a path that is not UTF-8", path.string(), read[i].name);
        }
        check_text(written[i].children, read[i].children, path);
    }
}

class WorldWriter {
public:
    WorldWriter(const World& world, const fs::path& path) : world_(world), path_(path), files_(path) {}

    void write() {
        const Environment& environment = world_.environment();
        SceneFile file{
            .format = scene_format,
            .settings = world_.settings,
            .environment = {.file = !world_.environment_file.empty() ? files_.refer_to(world_.environment_file) : "",
                            .intensity = environment.intensity,
                            .rotation = std::fmod(degrees_of(environment.rotation_radians), 360.0f),
                            .gradient = world_.environment_gradient}};
        for (uint entity = 0; entity < world_.end(); ++entity) {
            if (world_[entity].alive() && world_[entity].parent() == no_entity)
                file.entities.push_back(entry_of(entity, 0));
        }
        refer_to_files(file.settings);
        const std::string text = write_fields(table_of<SceneFile>(), &file);
        const SceneFile again = parse_scene_file(text, path_.string() + " was not saved, since it would not load");
        check_text(file.entities, again.entities, path_);
        if (light_count_ > max_lights || instance_count_ > max_instances) {
            fail("{}: a scene file holds up to {} lights and {} instances", path_.string(), max_lights, max_instances);
        }

        files_.write();
        write_file(path_, bytes_of(text));
    }

private:
    template <class Struct>
    void refer_to_files(Struct& object) {
        change_files(table_of<Struct>(), &object, [&](const std::string& path) { return files_.refer_to(path); });
    }

    DecalComponent decal_of(const Projector& projector, uint entity) {
        const DecalData& decal = projector.decal;
        return {decal.size,
                files_.material(*projector.material, world_.label(entity), true),
                decal.order,
                decal.opacities.x,
                decal.opacities.y,
                decal.opacities.z,
                degrees_of(decal.fade_radians.x),
                degrees_of(decal.fade_radians.y)};
    }

    CopiesComponent copies_of(const Copies& copies) {
        if (copies.source && copies.source->grid) return *copies.source;
        if (copies.source) {
            const fs::path file = copies.source->file;
            return {.file = is_saved_asset(file) ? files_.add(read_file(file), ".csv") : files_.refer_to(file)};
        }
        std::string text = "x,y,z,qx,qy,qz,qw,sx,sy,sz\n";
        for (const auto& [at, turn, scale] : copies.placings) {
            fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{},{},{},{},{}\n", at.x, at.y, at.z, turn.x,
                           turn.y, turn.z, turn.w, scale.x, scale.y, scale.z);
        }
        return {.file = files_.add(Bytes(text.begin(), text.end()), ".csv")};
    }

    void add_geometry(uint entity, Entity& entry) {
        const Node& node = world_[entity];
        const Look& look = world_.looks()[node.look.look].fixed.look;
        const FlatModel& flat = *look.model->flat;
        instance_count_ += node.copy_count() * std::max<std::uint64_t>(flat.instance_count, flat.pieces.size());
        light_count_ += std::uint64_t{node.copy_count()} * flat.light_count;
        entry.shape = look.model->shape;
        entry.nature = look.model->nature;
        if (!entry.shape && !entry.nature) entry.model = files_.model(*look.model);
        if (look.material) entry.material = files_.material(*look.material, world_.label(entity));
        for (const auto& [slot, material] : look.by_material) {
            entry.materials.push_back(
                {unique_name(flat.material_names(), slot), files_.material(*material, world_.label(entity))});
        }
        if (look.variant) entry.variant = unique_name(flat.variant_names(), *look.variant);
        if (node.copies()) entry.copies = copies_of(*node.copies());
        const Animator* animator = node.animator();
        if (!animator || !animator->layers) return;
        AnimationComponent animation;
        for (const auto& [clip, weight, speed, offset, loop] : *animator->layers) {
            animation.clips.push_back({unique_name(flat.clip_names(), clip), weight, speed, offset, loop});
        }
        entry.animation = std::move(animation);
    }

    Entity entry_of(uint entity, uint depth) {
        const Node& node = world_[entity];
        const bool has_ui = node.extras && node.extras->effects && node.extras->effects->ui;
        if (const uint limit = max_depth - (has_ui ? max_ui_depth : 0); depth >= limit) {
            fail("{}: {} lies more than {} levels deep, the limit of a scene file", path_.string(),
                 world_.label(entity), limit);
        }
        Entity entry{.position = node.placing.position,
                     .scale = node.placing.scale,
                     .visible = node.visible,
                     .casts_shadows = node.casts_shadows};
        if (node.placing.rotation != Placing{}.rotation) entry.rotation = node.placing.rotation;
        if (node.look) add_geometry(entity, entry);
        if (!node.extras) return entry;
        const Extras& extras = *node.extras;
        entry.name = extras.name;
        entry.tint = extras.tint;
        entry.emission = extras.emission;
        entry.data = extras.data;
        if (extras.probe) {
            const auto& [size, capture_offset, blend_distance, intensity, box_projection] = extras.probe->data;
            entry.probe = ProbeComponent{size, capture_offset, blend_distance, intensity, box_projection};
        }
        if (extras.landform) extras.landform->describe(entry, files_);
        if (extras.decal) entry.decal = decal_of(*extras.decal, entity);
        if (extras.effects) refer_to_files(entry.effects = *extras.effects);
        if (extras.light) entry.light = describe(*extras.light);
        if (extras.light) ++light_count_;
        if (extras.camera) entry.camera = describe(*extras.camera);
        if (extras.components) entry.user = *extras.components;
        for (uint child = extras.first_child; child != no_entity; child = world_[child].extras->next_sibling) {
            entry.children.push_back(entry_of(child, depth + 1));
        }
        return entry;
    }

    const World& world_;
    fs::path path_;
    SavedFiles files_;
    std::uint64_t light_count_ = 0;
    std::uint64_t instance_count_ = 0;
};

}  // namespace

void save_world(const World& world, const fs::path& path) {
    if (lower_extension(path) != ".json") fail("{}: the name of a scene file must end in .json", path.string());
    WorldWriter(world, path).write();
}

}  // namespace oriel::scene
