#include <fmt/format.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <map>

#include "binding.h"

namespace oriel::python {
namespace {

namespace fs = std::filesystem;

/// A row is a position, a position and a quaternion, or a matrix.
using Poses = Array<double, -1, -1>;

Transform with_pose(Transform transform, const Poses& poses, std::size_t index) {
    const double* row = poses.data() + index * poses.shape(1);
    if (poses.shape(1) == 16) {
        try {
            const Camera placed = Camera().set_pose(to_matrix(row), Convention::opengl);
            return {placed.position, placed.rotation, transform.scale};
        } catch (const Error&) {
            throw nb::value_error(
                fmt::format("poses[{}] must only turn and move, and end in the row 0, 0, 0, 1", index).c_str());
        }
    }
    transform.position = {row[0], row[1], row[2]};
    if (poses.shape(1) == 3) return transform;
    transform.rotation = {row[3], row[4], row[5], row[6]};
    if (std::abs(row[3] * row[3] + row[4] * row[4] + row[5] * row[5] + row[6] * row[6] - 1) > 2e-3) {
        throw nb::value_error(fmt::format("poses[{}] must end in a quaternion of length 1", index).c_str());
    }
    return transform;
}

/// Entities of any scenes. The arrays that it is given have been checked for all that a scene would refuse.
class EntityList {
public:
    EntityList(std::vector<Entity> entities, const std::vector<std::pair<Scene, std::vector<std::size_t>>>& by_scene)
        : entities_(std::move(entities)) {
        for (const auto& [scene, rows] : by_scene) {
            std::map<Entity, std::size_t> last_rows;
            for (const std::size_t row : rows) last_rows[entities_.at(row)] = row;
            Group& group = groups_.emplace_back(Group{scene});
            for (const auto& [entity, row] : last_rows) {
                group.entities.push_back(entity);
                group.rows.push_back(row);
            }
        }
    }

    void set_poses(const Poses& poses, const std::optional<Poses>& scales) {
        transforms_.resize(entities_.size());
        const auto convert = [&](std::size_t row) {
            if (!entities_[row].alive()) throw Error(fmt::format("entity {} of the array has been destroyed", row));
            transforms_[row] = with_pose({}, poses, row);
            if (scales) transforms_[row].scale = {(*scales)(row, 0), (*scales)(row, 1), (*scales)(row, 2)};
        };
        try {
            tbb::parallel_for(std::size_t{0}, entities_.size(), convert);
        } catch (...) {
            // Of several faults, the first is reported.
            for (std::size_t row = 0; row < entities_.size(); ++row) convert(row);
            throw;
        }
        tbb::parallel_for_each(groups_, [&](Group& group) {
            group.scene.set_positions(group.entities, column(group, &Transform::position));
            if (poses.shape(1) > 3) group.scene.set_rotations(group.entities, column(group, &Transform::rotation));
            if (scales) group.scene.set_scales(group.entities, column(group, &Transform::scale));
        });
    }

private:
    /// The distinct entities of one scene, sorted, and the row of each.
    struct Group {
        Scene scene;
        std::vector<Entity> entities;
        std::vector<std::size_t> rows;
    };

    template <class Value>
    std::vector<Value> column(const Group& group, Value Transform::* property) const {
        std::vector<Value> values(group.rows.size());
        std::ranges::transform(group.rows, values.begin(), [&](std::size_t row) { return transforms_[row].*property; });
        return values;
    }

    std::vector<Entity> entities_;
    std::vector<Group> groups_;
    std::vector<Transform> transforms_;  // by row
};

/// A setter that returns nothing.
template <class Value>
auto setter(Entity& (Entity::*set)(Value)) {
    return [set](Entity& self, Value value) { (self.*set)(value); };
}

/// Replaces the keys of an entity or of a scene.
template <class Target>
void update(Target& self, std::string_view json, const fs::path& folder, const SceneOptions& options,
            bool may_be_long) {
    run_update(options, may_be_long, [&](const SceneOptions& stoppable) { self.update(json, folder, stoppable); });
}

void cross_fade(Entity& self, const std::string& clip, double seconds, double speed, bool loop, bool in_step,
                const std::vector<std::pair<std::string, float>>& mask) {
    Playback playback{.clip = clip, .speed = speed, .loop = loop, .in_step = in_step};
    for (const auto& [node, weight] : mask) playback.mask.push_back({node, weight});
    self.cross_fade(playback, seconds);
}

std::vector<std::array<double, 4>> curve_of(const Entity& self) {
    std::vector<std::array<double, 4>> rows;
    for (const auto& [at, width] : self.curve()) rows.push_back({at.x, at.y, at.z, width});
    return rows;
}

auto triangles_of(const Entity& self) {
    std::vector<std::tuple<std::vector<float>, std::vector<std::uint32_t>, std::vector<Matrix>>> rows;
    for (auto& [positions, indices, matrices] : self.triangles())
        rows.emplace_back(std::move(positions), std::move(indices), std::move(matrices));
    return rows;
}

bool stream(Scene& self, const std::vector<Triple>& eyes, std::uint32_t entities, bool wait) {
    std::vector<Vec3> points(eyes.size());
    std::ranges::transform(eyes, points.begin(), [](const Triple& eye) { return to_vector(eye); });
    return self.stream(points, {entities, wait});
}

void bind_entity(nb::module_& module) {
    const nb::class_<EntitySnapshot> snapshot(module, "EntitySnapshot");
    nb::class_<Entity>(module, "Entity")
        .def("equals", [](const Entity& self, const Entity& other) { return self == other; })
        .def("hash", [](const Entity& self) { return std::hash<Entity>()(self); })
        .def("alive", &Entity::alive, in_turn)
        .def("destroy", &Entity::destroy, in_turn)
        .def("name", &Entity::name, in_turn)
        .def("class_id", &Entity::class_id, in_turn)
        .def("visible", &Entity::visible, in_turn)
        .def("parent", &Entity::parent, in_turn)
        .def("children", &Entity::children, in_turn)
        .def("world_matrix", &Entity::world_matrix, in_turn)
        .def("snapshot", &Entity::snapshot, in_turn)
        .def("to_json", &Entity::to_json, in_turn)
        .def("metadata", &Entity::metadata, in_turn)
        .def("model", &Entity::model, in_turn)
        .def("holder", &Entity::holder, in_turn)
        .def("node_matrix", &Entity::node_matrix, in_turn)
        .def("joint_positions", &Entity::joint_positions, in_turn)
        .def("set_joints", setter(&Entity::set_joints), in_turn)
        .def("curve", curve_of, in_turn)
        .def("triangles", triangles_of, in_long_turn)
        .def("cross_fade", cross_fade, in_turn)
        .def("set_metadata", setter(&Entity::set_metadata), in_turn)
        .def("set_name", setter(&Entity::set_name), in_turn)
        .def("set_class_id", setter(&Entity::set_class_id), in_turn)
        .def("set_visible", setter(&Entity::set_visible), in_turn)
        .def("set_parent", setter(&Entity::set_parent), nb::arg().none(), in_turn)
        .def("set_model", setter(&Entity::set_model), in_turn)
        .def("restore", setter(&Entity::restore), in_turn)
        .def(
            "set_mesh", [](Entity& self, const Mesh& mesh) { self.set_mesh(mesh); }, in_turn)
        .def(
            "set_material", [](Entity& self, const Material& material) { self.set_material(material); }, in_turn)
        .def("update", update<Entity>)
        .def(
            "bounds", [](const Entity& self) { return to_corners(self.bounds()); }, in_turn)
        .def(
            "transform",
            [](const Entity& self) {
                const auto [position, turn, scale] = self.transform();
                return std::tuple(to_triple(position), std::array{turn.x, turn.y, turn.z, turn.w}, to_triple(scale));
            },
            in_turn)
        .def(
            "set_position", [](Entity& self, const Triple& position) { self.set_position(to_vector(position)); },
            in_turn)
        .def(
            "set_scale", [](Entity& self, const Triple& scale) { self.set_scale(to_vector(scale)); }, in_turn)
        .def(
            "set_rotation",
            [](Entity& self, const std::array<double, 4>& q) { self.set_rotation({q[0], q[1], q[2], q[3]}); }, in_turn)
        .def(
            "set_copies",
            [](Entity& self, const Poses& poses) {
                std::vector<Transform> copies(poses.shape(0));
                for (std::size_t i = 0; i < copies.size(); ++i) copies[i] = with_pose({}, poses, i);
                self.set_copies(copies);
            },
            in_long_turn)
        .def(
            "terrain", [](const Entity& self) { return Terrain::of(self); }, in_turn)
        .def(
            "scattered",
            [](const Entity& self, const Triple& low, const Triple& high) {
                const std::optional<Scatter> scatter = Scatter::of(self);
                if (!scatter) throw Error(fmt::format("the entity \"{}\" has no scatter", self.name()));
                std::vector<std::array<double, 12>> rows;
                for (const ScatteredInstance& one : scatter->instances({to_vector(low), to_vector(high)})) {
                    const auto& [at, turn, scale] = one.transform;
                    rows.push_back({at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, scale.x, scale.y, scale.z,
                                    double(one.genus), double(one.id)});
                }
                return rows;
            },
            in_long_turn);
    nb::class_<EntityList>(module, "EntityList")
        .def(nb::init<std::vector<Entity>, const std::vector<std::pair<Scene, std::vector<std::size_t>>>&>())
        .def("set_poses", &EntityList::set_poses, nb::arg(), nb::arg().none(), in_long_turn);
}

void bind_terrain(nb::module_& module) {
    nb::class_<Brush>(module, "Brush").def(nb::init<double, double, double, double, double>());
    nb::class_<Terrain>(module, "Terrain")
        .def(
            "resolution",
            [](const Terrain& self) { return std::pair(self.resolution().width, self.resolution().height); }, in_turn)
        .def(
            "set_heights",
            [](Terrain& self, const Array<float, -1, -1>& heights) {
                self.set_heights({heights.data(), heights.size()});
            },
            in_long_turn)
        .def(
            "height_at",
            [](const Terrain& self, double x, double z) {
                const std::optional<Ground> ground = self.ground_at(x, z);
                return ground ? std::optional(ground->height) : std::nullopt;
            },
            in_turn)
        .def("lift", &Terrain::raise, in_turn)
        .def("flatten", &Terrain::flatten, in_turn)
        .def("smooth", &Terrain::smooth, in_turn)
        .def("paint", &Terrain::paint, in_turn);
}

}  // namespace

void bind_scene(nb::module_& module) {
    bind_terrain(module);
    bind_entity(module);
    nb::class_<Scene>(module, "Scene")
        .def(nb::init<const SceneOptions&>())
        .def_static("load",
                    [](const fs::path& file, const SceneOptions& options) {
                        return loaded(options,
                                      [&](const SceneOptions& stoppable) { return Scene::load(file, stoppable); });
                    })
        .def_static("parse",
                    [](std::string_view json, const fs::path& folder, const SceneOptions& options) {
                        return loaded(options, [&](const SceneOptions& stoppable) {
                            return Scene::parse(json, folder, stoppable);
                        });
                    })
        .def("save", &Scene::save, in_long_turn)
        .def("copy", &Scene::copy, in_turn)
        .def("to_json", &Scene::to_json, in_turn)
        .def("update", update<Scene>)
        .def(
            "set_environment_image",
            [](Scene& self, const Pixels& pixels, double intensity, double rotation_radians) {
                self.set_environment_image(to_image_array(pixels), intensity, rotation_radians);
            },
            in_long_turn)
        .def("renumber", &Scene::renumber, in_long_turn)
        .def("warnings", &Scene::warnings, in_turn)
        .def("create", &Scene::create, in_turn)
        .def("find", &Scene::find, in_turn)
        .def("roots", &Scene::roots, in_turn)
        .def("entity_count", &Scene::entity_count, in_turn)
        .def("up", [](const Scene& self) { return to_triple(self.up()); })
        .def("time", &Scene::time, in_turn)
        .def("set_time", &Scene::set_time, in_turn)
        .def("mark_previous", &Scene::mark_previous, in_turn)
        .def("stream", stream, in_long_turn)
        .def("camera_names", &Scene::camera_names, in_turn)
        .def(
            "bounds", [](const Scene& self) { return to_corners(self.bounds()); }, in_turn)
        .def(
            "camera",
            [](const Scene& self, const std::optional<std::string>& name, std::uint32_t width, std::uint32_t height) {
                const Size size{width, height};
                const Camera camera = (name ? self.camera(*name) : self.default_camera(size)).fitted_to(size);
                const Quaternion& turn = camera.rotation;
                return std::tuple(
                    to_triple(camera.position), std::array{turn.x, turn.y, turn.z, turn.w}, camera.vertical_fov_radians,
                    camera.projection == Projection::orthographic ? std::optional(camera.height) : std::nullopt,
                    camera.near_plane, camera.far_plane, camera.visibility_mask, camera.post_materials);
            },
            nb::arg().none(), nb::arg(), nb::arg(), in_turn)
        .def(
            "object",
            [](const Scene& self, std::uint32_t id) {
                const std::optional<SceneObject> found = self.object(id);
                return found ? std::optional(std::tuple(found->owner, found->node, found->copy, found->node_copy,
                                                        found->copy_matrix, found->class_id, found->class_owner,
                                                        found->class_node))
                             : std::nullopt;
            },
            in_turn)
        .def(
            "cast_ray",
            [](const Scene& self, const Triple& origin, const Triple& direction) {
                const std::optional<RayHit> hit = self.cast_ray({to_vector(origin), to_vector(direction)});
                return hit ? std::optional(std::tuple(hit->entity, hit->distance, to_triple(hit->position),
                                                      to_triple(hit->normal)))
                           : std::nullopt;
            },
            in_turn);
}

}  // namespace oriel::python
