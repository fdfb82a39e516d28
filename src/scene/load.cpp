#include "scene/load.h"

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <map>

#include "asset/file.h"
#include "asset/image_io.h"
#include "asset/model_file.h"
#include "base/error.h"
#include "scene/copies.h"
#include "scene/shape_model.h"
#include "scene/transform.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

/// How far from the origin anything may reach, in metres. Squared distances stay within the range of a float.
constexpr double max_reach = 1e18;

/// Runs `load`, and adds to its error the place that named the file.
template <class Load>
auto referred_from(const std::string& place, const Load& load) {
    try {
        return load();
    } catch (const Error& error) {
        fail("{}: {}", place, error.what());
    }
}

dmat4 parent_from_entity(const Entity& entity, const std::string& place) {
    if (entity.rotation && entity.look_at) fail("{} has both \"rotation\" and \"look_at\"; keep one", place);
    if (entity.look_at) {
        const dvec3 forward = *entity.look_at - entity.position;
        if (glm::length(forward) == 0) fail("{}/look_at is the entity's own position; move one of them", place);
        return compose(entity.position, rotation_toward(forward), entity.scale);
    }
    const std::optional<dmat3> rotation = rotation_of(entity.rotation.value_or(dvec4(0, 0, 0, 1)));
    if (!rotation) fail("{}/rotation must be a quaternion [x, y, z, w] of length 1", place);
    return compose(entity.position, *rotation, entity.scale);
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
            .outer_cone_radians = glm::radians(light.outer_cone)};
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

class WorldBuilder {
public:
    WorldBuilder(std::string_view source, fs::path folder, const LoadOptions& options)
        : folder_(std::move(folder)), options_(options) {
        world_.source = source;
    }

    World build(const SceneFile& file) && {
        world_.settings = file.settings;
        add_environment(file.environment, world_.source + ": /environment/file");
        add_entities(file.entities, dmat4(1), world_.source + ": /entities");
        return std::move(world_);
    }

    World build(const fs::path& model) && {
        add_placement({.model = model_at(model), .world_from_copy = {dmat4(1)}}, world_.source);
        return std::move(world_);
    }

private:
    /// Files written on Windows part their folders with backslashes.
    fs::path resolve(std::string reference) const {
        std::ranges::replace(reference, '\\', '/');
        return folder_ / reference;
    }

    void add_environment(const EnvironmentEntry& entry, const std::string& place) {
        world_.environment = {.intensity = entry.intensity, .rotation_radians = glm::radians(entry.rotation)};
        if (entry.file.empty()) return;
        world_.environment.image = std::make_shared<const HdrImage>(
            referred_from(place, [&] { return load_hdr_image(resolve(entry.file), options_.confine_to); }));
    }

    void add_entities(const std::vector<Entity>& entities, const dmat4& world_from_parent, const std::string& place) {
        for (std::size_t i = 0; i < entities.size(); ++i) {
            add_entity(entities[i], world_from_parent, fmt::format("{}/{}", place, i));
        }
    }

    void add_entity(const Entity& entity, const dmat4& world_from_parent, const std::string& place) {
        const dmat4 world_from_entity = world_from_parent * parent_from_entity(entity, place);
        for (int column = 0; column < 4; ++column) check_reach(dvec3(world_from_entity[column]), place);
        if (entity.light) add_light(make_light(*entity.light, place + "/light"), world_from_entity, place);
        if (entity.camera) {
            add_camera({.name = entity.name, .lens = make_lens(*entity.camera, place + "/camera")}, world_from_entity);
        }
        if (entity.shape || !entity.model.empty()) {
            add_geometry(entity, world_from_entity, place);
        } else if (entity.material || entity.copies) {
            fail("{}/{} needs a \"model\" or a \"shape\" beside it", place, entity.copies ? "copies" : "material");
        }
        add_entities(entity.children, world_from_entity, place + "/children");
    }

    void add_geometry(const Entity& entity, const dmat4& world_from_entity, const std::string& place) {
        if (entity.shape && !entity.model.empty()) {
            fail("{} has both \"model\" and \"shape\"; move one to a child", place);
        }
        Placement placement{.entity = entity.name};
        placement.world_from_copy =
            entity.copies ? copies_of(*entity.copies, place + "/copies") : std::vector{dmat4(1)};
        for (dmat4& transform : placement.world_from_copy) transform = world_from_entity * transform;
        placement.model = entity.shape
                              ? shape_model(*entity.shape, place + "/shape")
                              : referred_from(place + "/model", [&] { return model_at(resolve(entity.model)); });
        if (entity.material) placement.material = std::make_shared<const MaterialData>(make_material(*entity.material));
        add_placement(std::move(placement), place);
    }

    std::vector<dmat4> copies_of(const CopiesComponent& copies, const std::string& place) {
        if (copies.grid.has_value() != copies.file.empty()) fail("{} needs either \"grid\" or \"file\"", place);
        if (copies.grid) return grid_copies(*copies.grid, place + "/grid");
        const fs::path path = resolve(copies.file);
        std::vector<dmat4> transforms = referred_from(place + "/file", [&] {
            return parse_copies(text_of(read_file(path, options_.confine_to)), path.string());
        });
        if (transforms.empty()) world_.warnings.push_back(fmt::format("{}: lists no copies", path.string()));
        return transforms;
    }

    std::shared_ptr<const FlatModel> model_at(const fs::path& path) {
        std::shared_ptr<const FlatModel>& model = models_[path.lexically_normal()];
        if (!model) {
            model = std::make_shared<const FlatModel>(load_model(path, options_));
            world_.warnings.insert(world_.warnings.end(), model->model.warnings.begin(), model->model.warnings.end());
        }
        return model;
    }

    std::shared_ptr<const FlatModel> shape_model(const ShapeComponent& shape, const std::string& place) {
        if (shape.size.x == 0 || shape.size.z == 0 || (shape.size.y == 0 && shape.type != ShapeType::plane)) {
            fail("{}/size must be above 0 along each axis, but for a plane's Y", place);
        }
        std::shared_ptr<const ClusterMesh>& mesh = unit_shapes_[{shape.type, shape.segments}];
        if (!mesh) {
            const Detail detail = options_.lod ? Detail::all_levels : Detail::source_only;
            mesh = std::make_shared<const ClusterMesh>(make_unit_shape(shape.type, shape.segments, detail));
        }
        return std::make_shared<const FlatModel>(make_shape_model(shape, mesh));
    }

    void add_placement(Placement placement, const std::string& place) {
        if (placement.world_from_copy.empty()) return;
        const FlatModel& flat = *placement.model;
        const std::uint64_t copy_count = placement.world_from_copy.size();
        world_.instance_count += copy_count * flat.instance_count;
        world_.triangle_count += copy_count * flat.triangle_count;
        const std::uint64_t object_count = world_.object_count + copy_count * flat.pieces.size();
        if (const std::uint64_t count = std::max(world_.instance_count, object_count); count > max_instances) {
            fail("{} brings the scene to {} instances, but the limit is {}", place, count, max_instances);
        }
        for (const dmat4& transform : placement.world_from_copy) {
            if (dmat3(transform) != dmat3(0)) world_.bounds.add(transformed(flat.bounds, transform));
        }
        if (!world_.bounds.empty()) check_reach(glm::max(-world_.bounds.min, world_.bounds.max), place);
        add_model_lights_and_cameras(placement, place);
        if (flat.pieces.empty()) return;
        placement.first_id = world_.object_count + 1;
        world_.object_count = uint(object_count);
        world_.placements.push_back(std::move(placement));
    }

    /// Every copy has the model's lights; only the first has its cameras.
    void add_model_lights_and_cameras(const Placement& placement, const std::string& place) {
        const FlatModel& flat = *placement.model;
        for (std::size_t index = 0; index < flat.model.nodes.size(); ++index) {
            const ModelData::Node& node = flat.model.nodes[index];
            if (node.camera) {
                add_camera({.name = node.name.empty() ? node.camera_name : node.name,
                            .alias = node.camera_name,
                            .from_model = true,
                            .lens = *node.camera},
                           placement.world_from_copy.front() * flat.model_from_node[index]);
            }
            if (!node.light) continue;
            for (const dmat4& world_from_copy : placement.world_from_copy) {
                add_light(*node.light, world_from_copy * flat.model_from_node[index], place);
            }
        }
    }

    /// As in glTF, a light or a camera takes its transform's position and direction, and none of its scale.
    void add_light(const LightData& light, const dmat4& transform, const std::string& place) {
        if (world_.lights.size() == max_lights)
            fail("{} brings the scene past {} lights, the limit", place, max_lights);
        const dmat3 rotation = rotation_within(transform).value_or(dmat3(1));
        world_.lights.push_back({light, compose(dvec3(transform[3]), rotation, dvec3(1))});
    }

    void add_camera(PlacedCamera camera, const dmat4& transform) {
        if (camera.name.empty()) camera.name = std::to_string(world_.cameras.size());
        camera.eye = dvec3(transform[3]);
        camera.world_from_view = rotation_within(transform).value_or(dmat3(1));
        world_.cameras.push_back(std::move(camera));
    }

    static void check_reach(const dvec3& point, const std::string& place) {
        if (glm::all(glm::lessThanEqual(glm::abs(point), dvec3(max_reach)))) return;
        fail("{} reaches more than {:g} m from the origin; reduce its scale", place, max_reach);
    }

    fs::path folder_;
    const LoadOptions& options_;
    World world_;
    std::map<fs::path, std::shared_ptr<const FlatModel>> models_;
    std::map<std::pair<ShapeType, uint>, std::shared_ptr<const ClusterMesh>> unit_shapes_;
};

}  // namespace

World load_world(const fs::path& path, const LoadOptions& options) {
    const std::string source = path.string();
    if (lower_extension(path) != ".json") return WorldBuilder(source, {}, options).build(path);
    const SceneFile file = parse_scene_file(text_of(read_file(path, options.confine_to)), source);
    return build_world(file, source, path.parent_path(), options);
}

World build_world(const SceneFile& file, std::string_view source, const fs::path& folder, const LoadOptions& options) {
    return WorldBuilder(source, folder, options).build(file);
}

}  // namespace oriel::scene
