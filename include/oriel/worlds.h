// Many copies of one scene, whose differences live on the device as dense arrays. See docs/reference/worlds.md.
//
//     oriel::Worlds worlds(engine, scene, {.count = 1024, .cameras = {{.cameras = {camera}, .size = {128, 128}}}});
//     const oriel::WorldSelection links = worlds.select(entities);
//     worlds.set(links, {.values = {{oriel::WorldProperty::pose, {.data = poses, .shape = {1024, 20, 7}}}}});
//     const oriel::BatchArray color = worlds.render().array(oriel::Output::display);
#pragma once

#include <oriel/assets.h>
#include <oriel/batch.h>
#include <oriel/camera.h>
#include <oriel/engine.h>
#include <oriel/entity.h>
#include <oriel/error.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace oriel::inline v1 {

/// The type of an array's numbers.
enum class NumberType {
    float32,  ///< A float.
    float64,  ///< A double. Positions keep about 14 of its digits.
    float16,  ///< An IEEE half.
    uint8,    ///< A byte, or a bool.
    int32,    ///< A signed integer.
    uint32,   ///< An unsigned integer.
    int64,    ///< A signed integer.
};

/// An array of the caller's, in the host's memory or in CUDA's.
struct ArrayView {
    const void* data = nullptr;             ///< The address of its first number.
    std::vector<std::int64_t> shape;        ///< The length of each axis.
    NumberType type = NumberType::float32;  ///< The type of its numbers.
    std::vector<std::int64_t> strides;      ///< The numbers from one entry of each axis to the next. Empty means dense.
    std::optional<int> cuda_device;         ///< The device that holds it, in CUDA's numbering; nothing for the host.
    /// The CUstream or cudaStream_t on which an array in CUDA's memory is read or written. Later work on that stream
    /// may change the array. Null is the legacy default stream.
    void* stream = nullptr;
    std::string name;  ///< What errors call it, if not by its property or its output.
};

/// What `Worlds` throws for an array that has the wrong shape, device or values.
class ArrayError : public Error {
public:
    /// Takes the message.
    using Error::Error;
};

/// What it throws for an array whose numbers are of the wrong type.
class ArrayTypeError : public ArrayError {
public:
    /// Takes the message.
    using ArrayError::ArrayError;
};

/// What can differ between worlds. The shape given is that of one value.
enum class WorldProperty {
    /// Of an entity or a camera, in its parent's space: a position (3), a position and a quaternion (7), or a matrix
    /// (4, 4), row by row. A pose that is not finite hides its entity, and is counted in `Statistics::invalid_poses`.
    pose,
    rotation,          ///< Replaces the rotation of such a pose: a quaternion (4), or a matrix (3, 3), row by row.
    direction,         ///< Likewise, so that -Z points along a vector, (3), and X is level.
    scale,             ///< Of an entity: one number, or (3).
    visible,           ///< Of an entity and its descendants: one bool or integer.
    tint,              ///< Multiplies an entity's base colour, (3), or its alpha too, (4).
    emission,          ///< Is added to an entity's emitted light: (3), in nits.
    data,              ///< What an entity's material graphs read as `instance_data`: (4).
    base_color,        ///< Replaces the factor of each of an entity's materials: (3).
    roughness,         ///< Likewise: one number.
    metallic,          ///< Likewise: one number.
    texture,           ///< Replaces their base colour texture: an index into `WorldChoices::textures`, or -1.
    mesh,              ///< Replaces an entity's geometry: an index into `WorldChoices::meshes`, or -1.
    light_color,       ///< Of an entity's own light: (3).
    light_intensity,   ///< Likewise, in lux or candela: one number.
    light_range,       ///< Likewise, in metres, where 0 is unlimited: one number.
    joints,            ///< Of a robot: the position of each of its joints, in radians or metres.
    intrinsics,        ///< Of a perspective camera: OpenCV's matrix (3, 3).
    choice,            ///< Of the environment: an index into `WorldsOptions::environments`, or -1 for the scene's.
    intensity,         ///< Of the environment: one number.
    rotation_radians,  ///< Of the environment, about the up axis: one number.
    rotation_degrees,  ///< The same in degrees.
};

/// Returns a property's name, as it is spelled in `WorldProperty`.
std::string_view name_of(WorldProperty property);

/// The order of a quaternion's numbers.
enum class QuaternionOrder {
    xyzw,  ///< As in glTF, and elsewhere in Oriel.
    wxyz,  ///< As in MuJoCo and Isaac Lab.
};

/// New values for some items, which are entities or cameras, in all worlds or in some.
///
/// An array has the shape (worlds, items, ...), followed by the shape of a value. Either of the first two axes may have
/// the length 1, to give all the same value. Both may be left out, and so may the second if there is one item.
///
/// A value that is out of its range is refused with an error if it lies in the host's memory. In CUDA's memory it is
/// skipped, and counted in `Statistics::refused_values`.
struct WorldUpdate {
    std::map<WorldProperty, ArrayView> values;  ///< The array of each property that is to change.
    /// The worlds to change, if not all: distinct indices, one for each row of the arrays, or a `uint8` mask with an
    /// entry for each world, for arrays that have a row for each world.
    std::optional<ArrayView> worlds;
    QuaternionOrder quaternions = QuaternionOrder::xyzw;  ///< How poses of seven numbers are read.
    Convention convention = Convention::opengl;           ///< The axes of cameras' poses.
    /// The joint of each number in a value of `joints`, if not all of `Model::robot_joints` in their order.
    std::vector<std::string> joint_names;
    /// If true, the change is a jump, as when an episode begins. It gives neither motion vectors nor motion blur.
    bool teleports = false;
};

/// What the entities of a selection may show in place of their own geometry and textures.
struct WorldChoices {
    /// A mesh takes its entity's material. A model brings its own materials, but not its lights.
    std::vector<std::variant<Mesh, Model>> meshes;
    std::vector<Texture> textures;  ///< Base colour textures.
};

/// Cameras of one size, of which every world has a copy.
struct CameraGroup {
    /// As they stand at first: at least one. If one has a lidar, all must have the same, and the group then has only
    /// the outputs that a lidar gives.
    std::vector<Camera> cameras;
    Size size;  ///< Of their pictures.
    /// None, or for each camera the entity that it rides on, or an empty handle. Its pose is in that entity's space.
    std::vector<Entity> mounts;
};

/// How to make `Worlds`.
struct WorldsOptions {
    std::uint32_t count = 1;                       ///< The number of worlds.
    std::vector<CameraGroup> cameras;              ///< At least one group.
    std::vector<Output> outputs{Output::display};  ///< The pictures that every camera draws: at least one.
    std::optional<Settings> settings;              ///< The default is `Worlds::default_settings`.
    /// If false, an automatic exposure is metered once, from the first camera, and then holds for every picture.
    bool meters_each_view = false;
    std::vector<std::filesystem::path> environments;  ///< The panoramas among which worlds may choose.
    /// Roughly how much device memory to draw with, as in `BatchOptions`. 0 means 1 GiB.
    std::uint64_t working_bytes = 0;
};

/// Entities whose properties can be set in each world. It belongs to the `Worlds` that made it.
class WorldSelection {
public:
    /// The number of its entities.
    std::size_t size() const;

private:
    friend class Worlds;
    struct State;
    explicit WorldSelection(std::shared_ptr<const State> state) : state_(std::move(state)) {}
    std::shared_ptr<const State> state_;
};

/// Where `Worlds::render` puts its pictures.
struct StepOptions {
    BatchMemory memory = BatchMemory::host;  ///< Where the arrays are stored.
    /// None, or for each group of cameras, dense arrays in CUDA's memory that are to receive some of its outputs. An
    /// array that an earlier step has returned is drawn into, and any other is copied to on its stream.
    std::vector<std::map<Output, ArrayView>> targets;
    /// The CUDA stream that the caller works on, if it has one. The step is right without it, but may take milliseconds
    /// longer: while one stream waits for another, CUDA does not give up the GPU.
    std::optional<void*> stream;
};

/// The pictures of one call of `Worlds::render`.
class WorldsStep {
public:
    /// One output of a group of cameras, world by world and then camera by camera. An array in CUDA's memory is
    /// returned at once: see `BatchArray::hand_to_stream`. For one in the host's memory, this waits until the step is
    /// drawn.
    BatchArray array(Output output, std::size_t group = 0) const;
    /// The step's progress. The `Frame` that it gives holds only the statistics, with one entry for all views.
    const PendingFrame& frame() const { return frame_; }

private:
    friend class Worlds;
    explicit WorldsStep(PendingFrame frame) : frame_(std::move(frame)) {}
    PendingFrame frame_;
    std::vector<std::map<Output, BatchArray>> cuda_arrays_;
};

/// One scene, repeated. Worlds begin as the scene stands, and do not follow later changes to its entities. What no
/// world changes is stored once, and no world shares light or shadow with another. Use it from its engine's thread.
/// After its engine is gone, every function that changes or draws it throws.
class Worlds {
public:
    /// Throws, naming the option, if one is wrong.
    Worlds(Engine& engine, const Scene& scene, const WorldsOptions& options);
    /// The device's memory is released with the engine's next frame or step.
    ~Worlds();
    /// Takes over other worlds, which may then only be destroyed or assigned to.
    Worlds(Worlds&& other) noexcept;
    /// Takes over other worlds, which may then only be destroyed or assigned to.
    Worlds& operator=(Worlds&& other) noexcept;

    /// The scene's settings, with one sample a pixel.
    static Settings default_settings(const Scene& scene);

    /// The factor of the linear picture before the tone curve, or nothing if each view is metered.
    std::optional<float> exposure() const;

    /// Lets distinct entities of the scene differ between worlds. Their descendants follow them. Throws if one of those
    /// has anything but geometry, a light and a camera.
    WorldSelection select(std::span<const Entity> entities, const WorldChoices& choices = {});

    // These read their arrays before they return, or on the arrays' streams. If one throws, nothing has changed.

    /// Changes the entities of a selection.
    void set(const WorldSelection& selection, const WorldUpdate& update);
    /// Changes the `pose` and the `intrinsics` of a group's cameras.
    void set_cameras(const WorldUpdate& update, std::size_t group = 0);
    /// Changes the `choice`, `intensity` and rotation of the environment, which counts as one item.
    void set_environment(const WorldUpdate& update);

    /// Sets the clock of all worlds, as `Scene::set_time` does.
    void set_time(double seconds);
    /// Chooses the places around which terrain has its detail and scatter is made, for all worlds. At first, they are
    /// where the cameras began.
    void set_viewpoints(std::span<const Vec3> viewpoints);

    /// Queues the pictures of all cameras in all worlds. Motion is measured from the step before. It waits only if 32
    /// earlier steps are unfinished. An error in drawing is thrown by the step's `frame`, or by the next call.
    WorldsStep render(const StepOptions& options = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace oriel::inline v1
