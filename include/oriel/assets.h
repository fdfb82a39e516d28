// Meshes, textures, materials and models. Each is a shared handle that needs no device: any number of entities, scenes
// and engines can use one, and an update shows in all of them.
//
// A handle may be dropped or released at any time. What it names lives on while an entity or a material uses it, and
// its GPU memory goes once no frame in flight does. A default or released handle is empty, and using it throws.
#pragma once

#include <oriel/enums.h>
#include <oriel/geometry.h>
#include <oriel/loading.h>
#include <oriel/nature.h>

#include <map>
#include <memory>
#include <optional>

namespace oriel::inline v1 {

/// Geometry as plain arrays. Each attribute is either empty or has an entry for every vertex.
struct MeshArrays {
    std::vector<float> positions;             ///< Three a vertex.
    std::vector<std::uint32_t> indices;       ///< If empty, the vertices in their order.
    std::vector<float> normals;               ///< Three a vertex. Without them, faces are shaded flat.
    std::vector<float> tangents;              ///< Four a vertex, as in glTF. By default, MikkTSpace's.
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
    bool srgb = true;  ///< Whether its colours are sRGB. A slot for normals or other data ignores it.
    bool mips = true;  ///< Turn it off for a texture that is updated often and seen from close by.
    /// The cutoff of the material that will test its alpha, so that mips keep the area that passes.
    std::optional<float> alpha_cutoff;
    /// Whether a blended material or a decal will use its alpha, so that transparent texels tint no mips.
    bool blended = false;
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

/// What glTF's material extensions add, with their meanings and defaults. A texture multiplies the factor of its name.
/// A material that leaves all this alone does not pay for it.
struct Lobes {
    float ior = 1.5f;                                      ///< The index of refraction: 1 or more, or 0 for infinite.
    float specular = 1;                                    ///< The strength of a dielectric's reflection.
    Color specular_color;                                  ///< Its tint, seen head on.
    float clearcoat = 0;                                   ///< The strength of a clear layer on top.
    float clearcoat_roughness = 0;                         ///< That layer's roughness.
    Color sheen_color{0, 0, 0, 1};                         ///< The glow of fibres at grazing angles; black is none.
    float sheen_roughness = 0;                             ///< How far that glow spreads.
    float anisotropy = 0;                                  ///< How far highlights stretch along the tangent.
    float anisotropy_radians = 0;                          ///< Turns that direction, counter-clockwise.
    float iridescence = 0;                                 ///< The strength of a thin film.
    float iridescence_ior = 1.3f;                          ///< That film's index of refraction.
    std::array<float, 2> iridescence_thickness{100, 400};  ///< Nanometres, where its texture is 0, and 1 or absent.
    float transmission = 0;            ///< The share of diffuse light that passes through, as in glass.
    float thickness = 0;               ///< Of the volume behind it, before any scale; 0 is a thin wall.
    float attenuation_distance = 0;    ///< Metres after which white has become the colour below; 0 is never.
    Color attenuation_color;           ///< What the volume leaves of white light.
    float diffuse_transmission = 0;    ///< The share that leaves by the other side, as in a leaf.
    Color diffuse_transmission_color;  ///< The colour of that light.
    float clearcoat_normal_scale = 1;  ///< The strength of the clear layer's normal texture.

    TextureUse specular_texture;                    ///< In alpha.
    TextureUse specular_color_texture;              ///< A colour.
    TextureUse clearcoat_texture;                   ///< In red.
    TextureUse clearcoat_roughness_texture;         ///< In green.
    TextureUse clearcoat_normal_texture;            ///< In tangent space, with green up.
    TextureUse sheen_color_texture;                 ///< A colour.
    TextureUse sheen_roughness_texture;             ///< In alpha.
    TextureUse anisotropy_texture;                  ///< A direction in red and green, and the strength in blue.
    TextureUse iridescence_texture;                 ///< In red.
    TextureUse iridescence_thickness_texture;       ///< In green; it chooses between the two thicknesses.
    TextureUse transmission_texture;                ///< In red.
    TextureUse thickness_texture;                   ///< In green.
    TextureUse diffuse_transmission_texture;        ///< In alpha.
    TextureUse diffuse_transmission_color_texture;  ///< A colour.
};

/// Something of a material graph that each of its materials may set.
struct GraphParameter {
    std::string name;          ///< As in the graph.
    std::vector<float> value;  ///< Its default: one to four numbers.
};

/// A shader made of nodes, as docs/material-graphs.md describes. The materials that name it share one dispatch.
///
/// A fault in its text or its images does not throw: it is kept as `error`, and its materials are magenta and black
/// checks until a reload mends it. Real-time frames reload it when its file or its images change.
class MaterialGraph {
public:
    /// Throws if the file cannot be read. Of the options, `confine_to` counts.
    static MaterialGraph load(const std::filesystem::path& file, const SceneOptions& options = {});
    /// From the text of such a file, whose paths are relative to `folder`.
    static MaterialGraph parse(std::string_view json, const std::filesystem::path& folder = {},
                               const SceneOptions& options = {});

    /// For editors: a JSON object of the "nodes", built-in "values" and "outputs" that a graph can name.
    static std::string vocabulary();

    /// Its JSON.
    std::string text() const;
    /// Replaces that. While it differs from its file, the file is not followed, and `Scene::save` writes a copy.
    void update(std::string_view json);
    /// Absolute; empty if it was given as text.
    std::filesystem::path file() const;
    /// Writes its text, whole or not at all, to its own file or to another.
    void save(const std::filesystem::path& file);

    /// What is wrong with it, naming the node or the key; nothing if it is sound.
    std::optional<std::string> error() const;
    /// None while it has an error.
    std::vector<GraphParameter> parameters() const;
    /// Likewise.
    std::vector<std::string> texture_names() const;
    /// Reads its files again now, and returns whether it has changed. Its materials keep their own values.
    bool reload();

    /// Empties this handle.
    void release() { state_.reset(); }
    /// Whether it is not empty.
    explicit operator bool() const { return state_ != nullptr; }
    /// Whether two handles name the same graph.
    bool operator==(const MaterialGraph&) const = default;

private:
    friend struct Internals;

    std::shared_ptr<void> state_;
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
    Blending blending = Blending::opaque;   ///< How it joins what lies behind it.
    Lobes lobes;                            ///< Clear coat, sheen, glass and more.

    /// Unless empty, it replaces all of the above but the name.
    MaterialGraph graph;
    /// Values for some of its parameters, each with as many numbers as the default has.
    std::map<std::string, std::vector<float>> graph_parameters;
    /// Images for some of its textures. The graph says how each is sampled, and whether it is sRGB.
    std::map<std::string, Texture> graph_textures;
};

/// How a surface looks.
class Material {
public:
    /// Throws, naming the field, if a value is out of range or does not fit the graph.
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
    /// Makes a plant or a rock on the calling thread, at its natural size. The seed picks one of its kind.
    static Model generate(NatureType type, std::uint32_t seed = 0);

    /// Its animations.
    std::vector<Clip> clips() const;
    /// The name of each node, joints included. One without a name is called by its place in this list.
    std::vector<std::string> node_names() const;
    /// The name of each material in use. One without a name is called by its place in this list.
    std::vector<std::string> material_names() const;
    /// Its sets of materials, for `Entity::set_variant`. One without a name is called by its place in this list.
    std::vector<std::string> variant_names() const;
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
