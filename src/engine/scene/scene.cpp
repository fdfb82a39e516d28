#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "asset/content_cache.h"
#include "asset/cook/baked/baked.h"
#include "asset/cook/compress_textures.h"
#include "asset/image/shared_images.h"
#include "asset/import/formats.h"
#include "asset/import/model_file.h"
#include "asset/paint/painted_texture.h"
#include "base/error.h"
#include "base/field_io.h"
#include "engine/assets/image_arrays.h"
#include "engine/internals.h"
#include "scene/animation/node_edits.h"
#include "scene/components/capture.h"
#include "scene/io/load.h"
#include "scene/io/placeholder.h"
#include "scene/io/save.h"
#include "scene/io/saved_files.h"
#include "scene/query/framing.h"
#include "scene/terrain/terrain.h"

namespace oriel::inline v1 {
namespace {

namespace fs = std::filesystem;

Settled settled(const Scene& scene) {
    return Settled(Internals::state(scene)->world);
}

void count_textures(const std::set<std::shared_ptr<const MaterialData>>& materials, SceneSummary& summary) {
    std::set<const TextureData*> textures;
    for (const std::shared_ptr<const MaterialData>& material : materials) {
        for (const TextureSlot* slot : all_slots(*material)) {
            if (!slot->texture || !textures.insert(slot->texture.get()).second) continue;
            const std::shared_ptr<const PaintedTexture> painted = as_painted(slot->texture);
            for (const auto& level : (painted ? painted->canvas()->base : slot->texture)->levels)
                summary.texture_bytes += level.size();
        }
    }
    summary.textures = textures.size();
}

fs::path checked_folder(const fs::path& folder, std::string_view option) {
    if (folder.empty()) fail("{} is empty; name a folder, or leave the option out", option);
    if (std::error_code error; !fs::is_directory(folder, error))
        fail("{}: is not a folder, which {} needs", folder.string(), option);
    return fs::absolute(folder);
}

void light_by(scene::World& world, std::shared_ptr<const ImageData> image, fs::path file, double intensity,
              double rotation_radians) {
    if (!(intensity >= 0 && std::isfinite(float(intensity)))) {
        fail("the environment's intensity is {}, but must be finite and not negative", intensity);
    }
    if (!std::isfinite(float(rotation_radians))) fail("the environment's rotation must be finite");
    world.set_environment(
        {.image = std::move(image), .intensity = float(intensity), .rotation_radians = float(rotation_radians)});
    world.environment_gradient.reset();
    world.environment_file = std::move(file);
}

}  // namespace

LoadOptions load_options(const SceneOptions& options) {
    LoadOptions checked{
        .confine_to = options.confine_to ? checked_folder(*options.confine_to, "confine_to") : fs::path(),
        .progress = options.on_progress,
        .lod = options.levels_of_detail,
        .cache_folder = options.cache_folder.empty() ? fs::path() : options.cache_folder / "models",
        .on_refused = options.on_refused,
        .placeholders = options.placeholders,
        .should_stop = options.should_stop,
        .streaming = options.streaming,
        .is_z_up = options.up == UpAxis::z};
    for (const fs::path& folder : options.allow) checked.allow.push_back(checked_folder(folder, "allow"));
    return checked;
}

fs::path default_cache_folder() {
    const auto folder_in = [](const char* variable) {
        const char* value = std::getenv(variable);
        return fs::path(value == nullptr ? "" : value);
    };
    if (const fs::path cache = folder_in("XDG_CACHE_HOME"); cache.is_absolute()) return cache / "oriel";
    if (const fs::path home = folder_in("HOME"); home.is_absolute()) return home / ".cache" / "oriel";
    return {};
}

std::vector<std::string> model_extensions() {
    std::vector<std::string> extensions;
    for (const ModelFormat& format : model_formats())
        extensions.insert(extensions.end(), format.extensions.begin(), format.extensions.end());
    extensions.emplace_back(baked_extension);
    return extensions;
}

std::vector<std::string> bake_model(const fs::path& source, const fs::path& target, const SceneOptions& options,
                                    bool lossless) {
    if (lower_extension(target) != baked_extension) {
        fail("{}: the name of a baked model must end in {}", target.string(), baked_extension);
    }
    if (lower_extension(source) == ".json") fail("{}: is a scene file; bake each of its models", source.string());
    const LoadOptions checked = load_options(options);
    ModelData model = load_model(source, checked);
    check_replaceable(target);
    if (!lossless) compress_textures(model, checked);
    save_baked(target, model);
    return model.warnings;
}

const std::shared_ptr<Internals::SceneState>& Internals::state(const Scene& scene) {
    if (!scene.state_) fail("the scene has been moved from");
    return scene.state_;
}

Scene::Scene() : state_(std::make_shared<State>()) {}

Scene::Scene(const SceneOptions& options) : Scene() {
    scene::adopt_options(state_->world, load_options(options));
}

Scene Scene::load(const fs::path& file, const SceneOptions& options) {
    Scene result;
    scene::load_world(result.state_->world, file, load_options(options));
    return result;
}

Scene Scene::parse(std::string_view json, const fs::path& folder, const SceneOptions& options) {
    Scene result;
    const std::string source = result.state_->world.source;
    scene::build_world(result.state_->world, json, source, folder, load_options(options));
    return result;
}

std::vector<std::string> Scene::warnings() const {
    const Settled world = settled(*this);
    std::vector<std::string> warnings = world->warnings;
    std::ranges::move(graph_warnings(*world), std::back_inserter(warnings));
    for (const uint entity : world->placeholders()) warnings.push_back((*world)[entity].extras->placeholder->error);
    for (const uint entity : world->attached()) {
        try {
            world->check_attachment(entity);
        } catch (const Error& error) {
            warnings.emplace_back(error.what());
        }
    }
    for (const uint entity : world->holders<scene::component::Capture>()) {
        const auto& capture = *(*world)[entity].get<scene::component::Capture>();
        if (capture.type == scene::component::Capture::Type::mirror || capture.camera.empty() ||
            scene::find_monitors_camera(*world, entity) != scene::no_entity)
            continue;
        warnings.push_back(fmt::format("{} is a monitor for \"{}\", but no camera has that name", world->label(entity),
                                       capture.camera));
    }
    for (const uint entity : world->landform_holders()) {
        if (const scene::TerrainForm* terrain = scene::terrain_of(*world, entity)) {
            std::ranges::copy(terrain->warnings(), std::back_inserter(warnings));
        }
    }
    for (std::string& warning : warnings) warning = printable(warning);
    return warnings;
}

SceneSummary Scene::summary() const {
    const Settled world = settled(*this);
    SceneSummary summary{.lights = world->lights().count()};
    std::set<const ClusterMesh*> meshes;
    std::set<std::shared_ptr<const MaterialData>> materials;
    for (const auto& [mesh_renderer, index] : world->mesh_renderers().all()) {
        const scene::FlatModel& flat = *mesh_renderer.model->flat;
        std::uint64_t copies = 0;
        for (const uint entity : world->mesh_renderers()[index].users) copies += (*world)[entity].copy_count();
        if (copies == 0) continue;
        summary.objects += copies * flat.pieces.size();
        summary.instances += copies * flat.instance_count;
        summary.triangles += copies * flat.triangle_count;
        for (const scene::ModelPart& part : flat.parts) {
            const uint slot = flat.material_of(part, mesh_renderer.variant);
            const auto& replacement = mesh_renderer.override_of(slot);
            materials.insert(replacement ? replacement->current() : flat.materials[slot]);
            if (!meshes.insert(part.mesh.get()).second) continue;
            summary.unique_triangles += part.mesh->triangle_count;
            summary.geometry_bytes += part.mesh->words.size() * sizeof(uint);
        }
    }
    for (const uint entity : world->landform_holders()) summary.objects += (*world)[entity].id_count;
    for (const scene::ComponentType* type : scene::component_types()) {
        if (type->has_object_id) summary.objects += world->holders(*type).size();
    }
    summary.meshes = meshes.size();
    summary.materials = materials.size();
    count_textures(materials, summary);
    return summary;
}

Vec3 Scene::up() const {
    return to_public(Internals::state(*this)->world.up());
}

std::optional<Bounds> Scene::bounds() const {
    return to_public(settled(*this)->bounds());
}

std::optional<SceneObject> Scene::object(std::uint32_t id) const {
    const Settled world = settled(*this);
    const std::optional<scene::WorldObject> found = scene::find_object(*world, id);
    if (!found) return std::nullopt;
    const Entity owner = Internals::entity(state_->anchor, found->entity);
    const uint class_owner = Internals::inherits_classes(*world) ? world->class_owner(found->entity) : found->entity;
    const scene::Node& node = (*world)[found->entity];
    const scene::NodeEntry* own =
        found->piece && node.node_edits() ? node.node_edits()->class_entry(found->piece->node) : nullptr;
    const Entity classed =
        own != nullptr || class_owner == scene::no_entity ? owner : Internals::entity(state_->anchor, class_owner);
    return SceneObject{.entity = owner.name(),
                       .node = found->piece ? world->flat(found->entity)->model.nodes[found->piece->node].name : "",
                       .copy = found->copy,
                       .node_copy = found->piece ? found->piece->node_copy : 0,
                       .owner = owner,
                       .copy_matrix = to_public(found->world_from_copy),
                       .class_id = own != nullptr ? own->class_id : classed.class_id(),
                       .class_owner = classed,
                       .class_node = own != nullptr ? own->name : ""};
}

std::vector<std::string> Scene::camera_names() const {
    std::vector<std::string> names;
    for (const scene::PlacedCamera& placed : scene::list_cameras(*settled(*this))) names.push_back(placed.name);
    return names;
}

Camera Scene::camera(std::string_view name) const {
    return to_public(scene::find_camera(*settled(*this), name));
}

Camera Scene::framing_camera(Size size, double vertical_fov_radians) const {
    check_size(size);
    check_field_of_view(vertical_fov_radians);
    const double aspect = double(size.width) / size.height;
    return to_public(scene::frame_world(*settled(*this), aspect, vertical_fov_radians));
}

Camera Scene::default_camera(Size size, std::optional<double> vertical_fov_radians) const {
    const std::vector<scene::PlacedCamera> cameras = scene::list_cameras(*settled(*this));
    const auto entity = std::ranges::find(cameras, false, &scene::PlacedCamera::is_imported);
    if (entity == cameras.end()) {
        return framing_camera(size, vertical_fov_radians.value_or(Camera{}.vertical_fov_radians));
    }
    Camera result = to_public(*entity);
    if (vertical_fov_radians) {
        result.projection = Projection::perspective;
        result.vertical_fov_radians = *vertical_fov_radians;
        result.aspect_ratio.reset();
    }
    return result;
}

void Scene::set_environment(const fs::path& file, double intensity, double rotation_radians) {
    light_by(Internals::state(*this)->world, file.empty() ? nullptr : load_shared_environment(file),
             file.empty() ? file : fs::absolute(file), intensity, rotation_radians);
}

void Scene::set_environment_image(const ImageArray& image, double intensity, double rotation_radians) {
    const auto radiance = std::make_shared<const ImageData>(environment_image_of(image));
    // The scene's JSON names it by this path, so that `update` can tell whether it is still the one that is meant.
    const std::string name = fmt::format("{}/{:016x}.exr", scene::in_memory_folder, hash_content(radiance->bytes())[0]);
    light_by(Internals::state(*this)->world, radiance, name, intensity, rotation_radians);
}

void Scene::save(const fs::path& file) const {
    scene::save_world(*settled(*this), file);
}

}  // namespace oriel::inline v1
