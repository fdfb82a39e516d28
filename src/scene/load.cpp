#include "scene/load.h"

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <map>

#include "asset/file.h"
#include "asset/image_io.h"
#include "asset/model_file.h"
#include "base/error.h"
#include "scene/copies.h"
#include "scene/effects.h"
#include "scene/load_materials.h"
#include "scene/post_files.h"
#include "scene/scatter/placement.h"
#include "scene/shape_model.h"
#include "scene/terrain/terrain.h"
#include "scene/transform.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

Placing placing_of(const Entity& entity, const std::string& place) {
    if (entity.rotation && entity.look_at) fail("{} has both \"rotation\" and \"look_at\"; keep one", place);
    if (entity.look_at) {
        const dvec3 forward = *entity.look_at - entity.position;
        if (glm::length(forward) == 0) fail("{}/look_at is the entity's own position; move one of them", place);
        return {entity.position, quaternion_of(rotation_toward(forward)), entity.scale};
    }
    const std::optional<dvec4> rotation = unit_quaternion(entity.rotation.value_or(dvec4(0, 0, 0, 1)));
    if (!rotation) fail("{}/rotation must be a quaternion [x, y, z, w] of length 1", place);
    return {entity.position, *rotation, entity.scale};
}

LightData make_light(const LightComponent& light, const std::string& place) {
    if (light.type == LightType::spot && light.inner_cone > light.outer_cone) {
        fail("{}/inner_cone is {}, but must not exceed outer_cone, {}", place, light.inner_cone, light.outer_cone);
    }
    return {.type = light.type,
            .color = light.color,
            .intensity = light.intensity,
            .range = light.range,
            .inner_cone_radians = glm::radians(light.inner_cone),
            .outer_cone_radians = glm::radians(light.outer_cone),
            .casts_shadows = light.casts_shadows};
}

Lens make_lens(const CameraComponent& camera, const std::string& place) {
    const Lens lens{.orthographic = camera.type == ProjectionType::orthographic,
                    .vertical_fov_radians = glm::radians(camera.fov),
                    .height = camera.height,
                    .near = camera.near.value_or(0),
                    .far = camera.far.value_or(std::numeric_limits<double>::infinity())};
    if (lens.far <= lens.near) fail("{}/far is {}, but must be beyond near, {}", place, lens.far, lens.near);
    return lens;
}

/// The first key of an entity that means nothing without geometry.
const char* key_that_needs_geometry(const Entity& entity) {
    if (entity.copies) return "copies";
    if (entity.material) return "material";
    if (!entity.materials.empty()) return "materials";
    if (!entity.variant.empty()) return "variant";
    return entity.animation ? "animation" : nullptr;
}

class WorldBuilder {
public:
    WorldBuilder(World& world, std::string_view source, fs::path folder, const LoadOptions& options)
        : world_(world),
          folder_(std::move(folder)),
          options_(options),
          materials_(folder_, options.confine_to, [this](const fs::path& path) { return model_at(path); }) {
        world_.source = source;
        world_.confine_to = options.confine_to.empty() ? fs::path() : fs::absolute(options.confine_to);
    }

    void build(const SceneFile& file) {
        world_.settings = file.settings;
        resolve_files(table_of<RenderSettings>(), &world_.settings, folder_);
        add_environment(file.environment, world_.source + ": /environment/file");
        add_entities(file.entities, no_entity, dmat4(1), world_.source + ": /entities");
        check_post(world_);
        warn_of_unknown_names(world_);
    }

    void build(const fs::path& model) {
        add_look(world_.create(), {model_at(model)}, nullptr, dmat4(1), world_.source);
    }

private:
    fs::path resolve(const std::string& reference) const { return scene::resolve(folder_, reference); }

    Detail detail() const { return options_.lod ? Detail::all_levels : Detail::source_only; }

    void add_environment(const EnvironmentEntry& entry, const std::string& place) {
        Environment environment{.intensity = entry.intensity, .rotation_radians = glm::radians(entry.rotation)};
        if (!entry.file.empty()) {
            environment.image = std::make_shared<const HdrImage>(
                referred_from(place, [&] { return load_hdr_image(resolve(entry.file), options_.confine_to); }));
            world_.environment_file = fs::absolute(resolve(entry.file));
        }
        if (entry.gradient && !entry.file.empty()) fail("{} and \"gradient\" are both given; keep one", place);
        if (entry.gradient) environment.image = std::make_shared<const HdrImage>(make_sky(*entry.gradient));
        world_.environment_gradient = entry.gradient;
        world_.set_environment(environment);
    }

    void add_entities(const std::vector<Entity>& entries, uint parent, const dmat4& world_from_parent,
                      const std::string& place) {
        for (std::size_t i = 0; i < entries.size(); ++i) {
            add_entity(entries[i], parent, world_from_parent, fmt::format("{}/{}", place, i));
        }
    }

    void add_entity(const Entity& entry, uint parent, const dmat4& world_from_parent, const std::string& place) {
        const uint entity = world_.create(entry.name);
        const Placing placing = placing_of(entry, place);
        const dmat4 world_from_entity = world_from_parent * placing.matrix();
        for (int column = 0; column < 4; ++column) check_reach(dvec3(world_from_entity[column]), place);
        world_.move(entity) = placing;
        world_.set_parent(entity, parent);
        world_.set_visible(entity, entry.visible);
        world_.set_casts_shadows(entity, entry.casts_shadows);
        if (entry.tint != vec3(1) || entry.emission != vec3(0))
            world_.set_parameters(entity, entry.tint, entry.emission);
        if (entry.data != vec4(0)) world_.set_data(entity, entry.data);
        if (!entry.user.empty()) world_.extras(entity).components = std::make_unique<UserValues>(entry.user);
        if (entry.light) {
            world_.set_light(entity, make_light(*entry.light, place + "/light"));
            count_lights(1, place);
        }
        if (entry.probe) {
            const auto& [size, capture_offset, blend_distance, intensity, box_projection] = *entry.probe;
            world_.set_probe(entity, ProbeData{size, capture_offset, blend_distance, intensity, box_projection});
        }
        if (entry.decal) world_.set_decal(entity, make_decal(*entry.decal, place + "/decal"));
        if (auto effects = load_effects(entry.effects, place, folder_, world_.confine_to)) {
            world_.set_effects(entity, std::move(effects));
        }
        if (entry.camera) world_.set_camera(entity, make_lens(*entry.camera, place + "/camera"));
        if (entry.shape || entry.nature || !entry.model.empty()) {
            add_geometry(entity, entry, world_from_entity, place);
        } else if (const char* key = key_that_needs_geometry(entry)) {
            fail("{}/{} needs a \"model\" or a \"shape\" beside it", place, key);
        }
        if (entry.terrain) {
            check_landform(entity, entry, place + "/terrain");
            world_.set_landform(entity,
                                TerrainForm::load(*entry.terrain, place + "/terrain", folder_, options_.confine_to));
        }
        if (entry.scatter) add_scatter(entity, entry, world_from_entity[3], place + "/scatter");
        add_entities(entry.children, entity, world_from_entity, place + "/children");
    }

    void add_scatter(uint entity, const Entity& entry, const dvec3& origin, const std::string& place) {
        check_landform(entity, entry, place);
        const ScatterSources sources{folder_, options_, [this](const fs::path& path) { return model_at(path); },
                                     &materials_};
        const auto scatter = std::make_shared<const Scatter>(*entry.scatter, place, sources);
        check_origin(*scatter, origin, place);
        world_.set_landform(entity, scatter);
    }

    void check_landform(uint entity, const Entity& entry, const std::string& place) {
        if (world_[entity].look || world_.landform(entity)) {
            fail("{} cannot share its entity with other geometry; move one to a child", place);
        }
        if (entry.rotation || entry.look_at || entry.scale != dvec3(1)) {
            world_.warnings.push_back(place + ": is neither turned nor scaled with its entity");
        }
    }

    void add_geometry(uint entity, const Entity& entry, const dmat4& world_from_entity, const std::string& place) {
        if (entry.shape && !entry.model.empty())
            fail("{} has both \"model\" and \"shape\"; move one to a child", place);
        if (entry.nature && (entry.shape || !entry.model.empty()))
            fail("{} has \"nature\" and another model; move one to a child", place);
        const auto copies = entry.copies ? copies_of(*entry.copies, place + "/copies") : nullptr;
        Look look{entry.nature  ? make_nature_model(*entry.nature, detail())
                  : entry.shape ? shape_model(*entry.shape, place + "/shape")
                                : referred_from(place + "/model", [&] { return model_at(resolve(entry.model)); })};
        const FlatModel& flat = *look.model->flat;
        if (!entry.variant.empty()) {
            look.variant = referred_from(place + "/variant", [&] { return flat.find_variant(entry.variant); });
        }
        if (entry.material) look.material = materials_.load(*entry.material, place + "/material");
        for (std::size_t i = 0; i < entry.materials.size(); ++i) {
            const std::string inner = fmt::format("{}/materials/{}", place, i);
            const auto material = materials_.load(entry.materials[i].material, inner + "/material");
            const auto find = [&] { return flat.find_materials(entry.materials[i].name); };
            for (const uint slot : referred_from(inner + "/name", find)) look.by_material[slot] = material;
        }
        add_look(entity, look, copies, world_from_entity, place);
        if (!entry.animation) return;
        std::vector<Layer> layers;
        for (const ClipComponent& clip : entry.animation->clips) {
            const std::string inner = fmt::format("{}/animation/clips/{}/clip", place, layers.size());
            const uint index = referred_from(inner, [&] { return flat.find_clip(clip.clip); });
            layers.push_back({index, clip.weight, clip.speed, clip.offset, clip.loop});
        }
        world_.animate(entity).layers = std::move(layers);
    }

    Projector make_decal(const DecalComponent& decal, const std::string& place) {
        if (decal.fade_start > decal.fade_end) {
            fail("{}/fade_start is {}, but must not exceed fade_end, {}", place, decal.fade_start, decal.fade_end);
        }
        return {{.size = decal.size,
                 .order = decal.order,
                 .opacities = {decal.color_opacity, decal.normal_opacity, decal.roughness_opacity},
                 .fade_radians = glm::radians(vec2(decal.fade_start, decal.fade_end))},
                materials_.load(decal.material, place + "/material", true)};
    }

    std::shared_ptr<const Copies> copies_of(const CopiesComponent& entry, const std::string& place) {
        if (entry.grid.has_value() != entry.file.empty()) fail("{} needs either \"grid\" or \"file\"", place);
        Copies copies{.source = entry};
        if (entry.grid) {
            copies.entity_from_copy = grid_copies(*entry.grid, place + "/grid");
        } else {
            const fs::path path = resolve(entry.file);
            copies.entity_from_copy = referred_from(place + "/file", [&] {
                return parse_copies(text_of(read_file(path, options_.confine_to)), path.string());
            });
            copies.source = CopiesComponent{.file = fs::absolute(path).string()};
            if (copies.entity_from_copy.empty()) world_.warnings.push_back(path.string() + ": lists no copies");
        }
        for (const dmat4& copy : copies.entity_from_copy) {
            copies.largest_element = std::max(copies.largest_element, largest_element(copy));
        }
        return std::make_shared<const Copies>(std::move(copies));
    }

    std::shared_ptr<const ModelAsset> model_at(const fs::path& path) {
        std::shared_ptr<const ModelAsset>& model = models_[path.lexically_normal()];
        if (!model) {
            model = load_model_asset(path, options_);
            std::ranges::copy(model->flat->model.warnings, std::back_inserter(world_.warnings));
        }
        return model;
    }

    std::shared_ptr<const ModelAsset> shape_model(const ShapeComponent& shape, const std::string& place) {
        check_shape(shape, place);
        auto& model = shapes_[{shape.type, shape.segments, shape.size.x, shape.size.y, shape.size.z}];
        if (!model) model = make_shape_model(shape, detail());
        return model;
    }

    void add_look(uint entity, const Look& look, const std::shared_ptr<const Copies>& copies,
                  const dmat4& world_from_entity, const std::string& place) {
        const FlatModel& flat = *look.model->flat;
        const std::uint64_t copy_count = copies ? copies->entity_from_copy.size() : 1;
        instance_count_ += copy_count * std::max<std::uint64_t>(flat.instance_count, flat.pieces.size());
        if (instance_count_ > max_instances) {
            fail("{} brings the scene to {} instances, but the limit is {}", place, instance_count_, max_instances);
        }
        count_lights(copy_count * flat.light_count, place);
        world_.set_look(entity, look);
        if (copies) world_.set_copies(entity, copies);
        const Box box = world_[entity].place(world_from_entity, flat.rest.bounds);
        if (!box.empty()) check_reach(glm::max(-box.min, box.max), place);
    }

    void count_lights(std::uint64_t count, const std::string& place) {
        light_count_ += count;
        if (light_count_ > max_lights) fail("{} brings the scene past {} lights, the limit", place, max_lights);
    }

    static void check_reach(const dvec3& point, const std::string& place) {
        if (glm::all(glm::lessThanEqual(glm::abs(point), dvec3(max_reach)))) return;
        fail("{} reaches more than {:g} m from the origin; reduce its scale", place, max_reach);
    }

    World& world_;
    fs::path folder_;
    const LoadOptions& options_;
    MaterialLoader materials_;
    std::uint64_t instance_count_ = 0;
    std::uint64_t light_count_ = 0;
    std::map<fs::path, std::shared_ptr<const ModelAsset>> models_;
    std::map<std::tuple<ShapeType, uint, float, float, float>, std::shared_ptr<const ModelAsset>> shapes_;
};

}  // namespace

std::shared_ptr<ModelAsset> load_model_asset(const fs::path& path, const LoadOptions& options) {
    auto flat = std::make_shared<const FlatModel>(load_model(path, options));
    return std::make_shared<ModelAsset>(ModelAsset{.flat = std::move(flat), .file = fs::absolute(path)});
}

void load_world(World& world, const fs::path& path, const LoadOptions& options) {
    const std::string source = path.string();
    if (lower_extension(path) != ".json") return WorldBuilder(world, source, {}, options).build(path);
    const SceneFile file = parse_scene_file(text_of(read_file(path, options.confine_to)), source);
    build_world(world, file, source, path.parent_path(), options);
}

void build_world(World& world, const SceneFile& file, std::string_view source, const fs::path& folder,
                 const LoadOptions& options) {
    WorldBuilder(world, source, folder, options).build(file);
}

}  // namespace oriel::scene
