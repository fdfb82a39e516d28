// Meshes, textures, materials and models. Each is a shared handle that needs no device: any number of entities, scenes
// and engines can use one, and an update shows in all of them.
//
// A handle may be dropped or released at any time. What it names lives on while an entity or a material uses it, and
// its GPU memory goes once no frame in flight does. A default or released handle is empty, and using it throws.
#pragma once

#include <oriel/enums.h>
#include <oriel/geometry.h>
#include <oriel/loading.h>

#include <memory>
#include <optional>

namespace oriel::inline v1 {

/// Geometry as plain arrays. Each attribute is either empty or has an entry for every vertex.
struct MeshArrays {
    std::vector<float> positions;             ///< Three a vertex.
    std::vector<std::uint32_t> indices;       ///< If empty, the vertices in their order.
    std::vector<float> normals;               ///< Three a vertex. Without them, faces are shaded flat.
    std::vector<float> tangents;              ///< Four a vertex, as in glTF. Without them, they follow the UVs.
    std::vector<float> uv0;                   ///< Two a vertex; (0, 0) is a texture's top left.
    std::vector<float> uv1;                   ///< A second set.
    std::vector<float> colors;                ///< Four a vertex: linear RGBA, which multiplies the base colour.
    Topology topology = Topology::triangles;  ///< What the indices make.
    bool levels_of_detail = true;             ///< Turn it off for a mesh that is updated often.
};

/// A shape, without a material.
class Mesh {
public:
    /// Builds a mesh on the calling thread. Throws, naming the array, if one has a wrong length or value.
    static Mesh create(const MeshArrays& arrays);
    /// A box around the origin.
    static Mesh box(const Vec3& size = {1, 1, 1});
    /// A sphere around the origin, of `segments` x `segments` quads.
    static Mesh sphere(double radius = 0.5, std::uint32_t segments = 64);
    /// A rectangle around the origin that faces +Y. Its UVs grow along +X and +Z.
    static Mesh plane(double width = 1, double depth = 1);
    /// A closed cylinder around the origin, along Y.
    static Mesh cylinder(double radius = 0.5, double height = 1, std::uint32_t segments = 64);

    /// Replaces the geometry, with any number of vertices. If it throws, the mesh stays as it was.
    void update(const MeshArrays& arrays);
    /// A box around it; nothing if it draws nothing.
    std::optional<Bounds> bounds() const;

    /// Empties this handle.
    void release() { state_.reset(); }
    /// Whether it is not empty.
    explicit operator bool() const { return state_ != nullptr; }
    /// Whether two handles name the same mesh.
    bool operator==(const Mesh&) const = default;

private:
    friend struct Internals;

    std::shared_ptr<void> state_;
};

/// How a texture's bytes are understood.
struct TextureOptions {
    bool srgb = true;  ///< True for colours; false for normals, roughness and other data.
    bool mips = true;  ///< Turn it off for a texture that is updated often and seen from close by.
    /// The cutoff of the material that will test its alpha, so that mips keep the area that passes.
    std::optional<float> alpha_cutoff;
};

/// An image for materials.
class Texture {
public:
    /// From 8-bit RGBA with straight alpha, row by row from the top.
    static Texture create(Size size, std::vector<std::uint8_t> rgba, const TextureOptions& options = {});
    /// From a PNG, JPEG or WebP file.
    static Texture load(const std::filesystem::path& file, const TextureOptions& options = {});
    /// One that a view draws into, in linear light: see `View::capture`. It is black until then.
    static Texture capture(Size size);

    /// Replaces the image, at any size. Throws for a capture texture.
    void update(Size size, std::vector<std::uint8_t> rgba);
    /// In texels.
    Size size() const;

    /// Empties this handle.
    void release() { state_.reset(); }
    /// Whether it is not empty.
    explicit operator bool() const { return state_ != nullptr; }
    /// Whether two handles name the same texture.
    bool operator==(const Texture&) const = default;

private:
    friend struct Internals;

    std::shared_ptr<void> state_;
};

/// A texture as a material reads it.
struct TextureUse {
    Texture texture;                    ///< If empty, the material's factor stands alone.
    Wrap wrap = Wrap::repeat;           ///< Along both axes.
    Filter filter = Filter::linear;     ///< Between texels.
    std::uint32_t uv_set = 0;           ///< 0 or 1.
    std::array<float, 2> scale{1, 1};   ///< Multiplies the coordinates.
    std::array<float, 2> offset{0, 0};  ///< Is then added to them.
};

/// glTF's metal-rough material. The defaults are those of a scene file: light grey and half rough.
struct MaterialDescription {
    std::string name;                       ///< For people.
    Color base_color{0.8f, 0.8f, 0.8f, 1};  ///< From 0 to 1.
    float metallic = 0;                     ///< 0 for a dielectric, 1 for a metal.
    float roughness = 0.5f;                 ///< 0 for a mirror, 1 for matte.
    Color emissive{0, 0, 0, 1};             ///< Light given off, in nits.
    bool unlit = false;                     ///< Shows the base colour as it is, without light.
    bool double_sided = false;              ///< Draws back faces too.
    std::optional<float> alpha_cutoff;      ///< If set, what is less opaque than this is cut out.
    float normal_scale = 1;                 ///< The strength of the normal texture.
    float occlusion_strength = 1;           ///< That of the occlusion texture, from 0 to 1.
    TextureUse base_color_texture;          ///< Multiplies the base colour.
    TextureUse metallic_roughness_texture;  ///< Blue multiplies `metallic`, and green `roughness`.
    TextureUse normal_texture;              ///< In tangent space, with green up.
    TextureUse occlusion_texture;           ///< Red dims the environment's light.
    TextureUse emissive_texture;            ///< Multiplies `emissive`.
};

/// How a surface looks.
class Material {
public:
    /// Throws, naming the field, if a value is out of range.
    static Material create(const MaterialDescription& description = {});

    /// What it was last given.
    MaterialDescription description() const;
    /// Replaces all of its values. If it throws, the material stays as it was.
    void update(const MaterialDescription& description);

    /// Empties this handle.
    void release() { state_.reset(); }
    /// Whether it is not empty.
    explicit operator bool() const { return state_ != nullptr; }
    /// Whether two handles name the same material.
    bool operator==(const Material&) const = default;

private:
    friend struct Internals;

    std::shared_ptr<void> state_;
};

/// An animation of a model.
struct Clip {
    std::string name;     ///< One without a name in its file is called by its index.
    double duration = 0;  ///< In seconds.
};

/// What a model file holds: nodes with their meshes, materials, lights and cameras, and clips that move them.
class Model {
public:
    /// Loads a .gltf, .glb or .oriel file on the calling thread. `Engine::load_model` does so in the background.
    static Model load(const std::filesystem::path& file, const SceneOptions& options = {});

    /// Its animations.
    std::vector<Clip> clips() const;
    /// The name of each node, joints included. One without a name is called by its place in this list.
    std::vector<std::string> node_names() const;
    /// The name of each material in use. One without a name is called by its place in this list.
    std::vector<std::string> material_names() const;
    /// A box around it in its rest pose; nothing if it draws nothing.
    std::optional<Bounds> bounds() const;
    /// What was skipped or replaced while loading.
    std::vector<std::string> warnings() const;

    /// Empties this handle.
    void release() { state_.reset(); }
    /// Whether it is not empty.
    explicit operator bool() const { return state_ != nullptr; }
    /// Whether two handles name the same model.
    bool operator==(const Model&) const = default;

private:
    friend struct Internals;

    std::shared_ptr<void> state_;
};

}  // namespace oriel::inline v1
