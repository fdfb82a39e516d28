// Meshes, textures, materials and models. Each is a shared handle that needs no device: any number of entities, scenes
// and engines can use one, and an update shows in all of them.
//
// A handle may be dropped or released at any time. The asset lives on while an entity or a material uses it, and its
// GPU memory is freed once no frame in flight uses it. A default or released handle is empty, and using it throws.
#pragma once

#include <oriel/enums.h>
#include <oriel/geometry.h>
#include <oriel/loading.h>
#include <oriel/nature.h>

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <variant>

namespace oriel::inline v1 {

/// Geometry as plain arrays. Each attribute is either empty or has an entry for every vertex.
struct MeshArrays {
    std::vector<float> positions;             ///< Three floats for each vertex.
    std::vector<std::uint32_t> indices;       ///< If empty, the vertices are used in order.
    std::vector<float> normals;               ///< Three floats for each vertex. Without normals, faces are shaded flat.
    std::vector<float> tangents;              ///< Four floats for each vertex, as in glTF. Default: MikkTSpace's.
    std::vector<float> uv0;                   ///< Two floats for each vertex; (0, 0) is a texture's top left.
    std::vector<float> uv1;                   ///< A second set of texture coordinates.
    std::vector<float> colors;                ///< Linear RGBA for each vertex, which multiplies the base colour.
    Topology topology = Topology::triangles;  ///< The kind of primitive that the indices form.
    bool levels_of_detail = true;             ///< Whether to build coarser levels. Turn it off if updates are frequent.
};

/// Geometry without a material.
class Mesh {
public:
    /// Builds a mesh on the calling thread. Throws, naming the array, if an array has a wrong length or value.
    static Mesh create(const MeshArrays& arrays);
    /// A box around the origin.
    static Mesh box(const Vec3& size = {1, 1, 1});
    /// A sphere around the origin, of `segments` x `segments` quads.
    static Mesh sphere(double radius = 0.5, std::uint32_t segments = 64);
    /// A rectangle around the origin that faces +Y, and so up in any scene. Its UVs grow along +X and +Z.
    static Mesh plane(double width = 1, double depth = 1);
    /// A closed cylinder around the origin, along Y.
    static Mesh cylinder(double radius = 0.5, double height = 1, std::uint32_t segments = 64);
    /// A capsule around the origin, along Y. `length` is the distance between the centres of its two hemispheres.
    static Mesh capsule(double radius = 0.5, double length = 1, std::uint32_t segments = 64);

    /// Replaces the geometry, with any number of vertices. If it throws, the mesh stays as it was.
    void update(const MeshArrays& arrays);
    /// The mesh's bounding box, or nothing if the mesh is empty.
    std::optional<Bounds> bounds() const;

    /// Empties this handle.
    void release() { state_.reset(); }
    /// True unless this handle is empty.
    explicit operator bool() const { return state_ != nullptr; }
    /// Whether two handles name the same mesh.
    bool operator==(const Mesh&) const = default;

private:
    friend struct Internals;

    std::shared_ptr<void> state_;
};

/// A view of pixels in the host's memory, row by row from the top. Whatever takes it makes a copy.
struct ImageArray {
    Size size;                   ///< In pixels.
    std::uint32_t channels = 4;  ///< 1 for grey, 2 for grey and alpha, 3 for RGB and 4 for RGBA. Alpha is straight.
    /// Bytes, or floats. Floats are always linear and never negative; a colour may exceed 1, but an alpha may not.
    std::variant<std::span<const std::uint8_t>, std::span<const float>> values;
};

/// How a texture's bytes are interpreted and filtered.
struct TextureOptions {
    bool srgb = true;  ///< Whether the colours are sRGB. Slots for normals and other data ignore this.
    bool mips = true;  ///< Whether to build mips. Turn it off for a texture that is updated often and seen up close.
    /// The alpha cutoff of the material that will use the texture. Mips then keep the area that passes the alpha test.
    std::optional<float> alpha_cutoff;
    /// Set this if a blended material or a decal will use the alpha, so that transparent texels do not tint the mips.
    bool blended = false;
};

/// An image for materials.
class Texture {
public:
    /// Makes a texture from 8-bit RGBA with straight alpha, row by row from the top.
    static Texture create(Size size, std::vector<std::uint8_t> rgba, const TextureOptions& options = {});
    /// Makes a texture from grey or coloured pixels. Floats are held as half floats, up to 65504, and of the options
    /// only `mips` applies to them.
    static Texture from_array(const ImageArray& image, const TextureOptions& options = {});
    /// Loads a PNG, JPEG, WebP or KTX2 file.
    static Texture load(const std::filesystem::path& file, const TextureOptions& options = {});
    /// Makes a render target that receives a view's linear picture: see `View::capture`. It is black until it is drawn.
    static Texture capture(Size size);

    /// Replaces the image, at any size. Throws for a capture texture.
    void update(Size size, std::vector<std::uint8_t> rgba);
    /// Replaces the image with one of any size, channels and type of number.
    void update(const ImageArray& image);
    /// The texture's size in texels.
    Size size() const;

    /// Empties this handle.
    void release() { state_.reset(); }
    /// True unless this handle is empty.
    explicit operator bool() const { return state_ != nullptr; }
    /// Whether two handles name the same texture.
    bool operator==(const Texture&) const = default;

private:
    friend struct Internals;

    std::shared_ptr<void> state_;
};

/// A texture, with the way in which a material samples it.
struct TextureUse {
    Texture texture;                    ///< If empty, the material's factor is used alone.
    Wrap wrap = Wrap::repeat;           ///< The wrap mode of both axes.
    Filter filter = Filter::linear;     ///< The filter between texels.
    std::uint32_t uv_set = 0;           ///< Which set of texture coordinates to use: 0 or 1.
    std::array<float, 2> scale{1, 1};   ///< Multiplies the texture coordinates.
    std::array<float, 2> offset{0, 0};  ///< Is added to the texture coordinates after `scale`.
};

/// The values that glTF's material extensions add, with glTF's meanings and defaults. Each texture multiplies the
/// factor of the same name. A material that keeps all these defaults pays nothing for them.
struct Lobes {
    float ior = 1.5f;               ///< The index of refraction: 1 or more, or 0 for infinite.
    float specular = 1;             ///< The strength of a dielectric's reflection.
    Color specular_color;           ///< The tint of that reflection, seen head on.
    float clearcoat = 0;            ///< The strength of a clear coat on top.
    float clearcoat_roughness = 0;  ///< The roughness of the clear coat.
    Color sheen_color{0, 0, 0, 1};  ///< The glow of fibres at grazing angles; black is none.
    float sheen_roughness = 0;      ///< How far the sheen spreads.
    float anisotropy = 0;           ///< How far highlights stretch along the tangent.
    float anisotropy_radians = 0;   ///< Turns the anisotropy counter-clockwise.
    float iridescence = 0;          ///< The strength of a thin film.
    float iridescence_ior = 1.3f;   ///< The thin film's index of refraction.
    /// The thin film's thickness in nanometres: where its texture is 0, and where its texture is 1 or absent.
    std::array<float, 2> iridescence_thickness{100, 400};
    float transmission = 0;  ///< The share of diffuse light that passes through, as in glass.
    float thickness = 0;     ///< The depth of the volume behind the surface, before any scale; 0 is a thin wall.
    float attenuation_distance = 0;    ///< Metres after which white light has become `attenuation_color`; 0 is never.
    Color attenuation_color;           ///< The colour that the volume leaves of white light.
    float diffuse_transmission = 0;    ///< The share of diffuse light that leaves by the far side, as in a leaf.
    Color diffuse_transmission_color;  ///< The colour of the light that leaves by the far side.
    float clearcoat_normal_scale = 1;  ///< The strength of `clearcoat_normal_texture`.
    float dispersion = 0;              ///< 20 over the volume's Abbe number. Only path-traced light disperses.

    TextureUse specular_texture;                    ///< Its alpha channel is read.
    TextureUse specular_color_texture;              ///< Its RGB is read as a colour.
    TextureUse clearcoat_texture;                   ///< Its red channel is read.
    TextureUse clearcoat_roughness_texture;         ///< Its green channel is read.
    TextureUse clearcoat_normal_texture;            ///< A tangent-space normal map, with green up.
    TextureUse sheen_color_texture;                 ///< Its RGB is read as a colour.
    TextureUse sheen_roughness_texture;             ///< Its alpha channel is read.
    TextureUse anisotropy_texture;                  ///< Red and green hold a direction, and blue the strength.
    TextureUse iridescence_texture;                 ///< Its red channel is read.
    TextureUse iridescence_thickness_texture;       ///< Its green channel blends between the two thicknesses.
    TextureUse transmission_texture;                ///< Its red channel is read.
    TextureUse thickness_texture;                   ///< Its green channel is read.
    TextureUse diffuse_transmission_texture;        ///< Its alpha channel is read.
    TextureUse diffuse_transmission_color_texture;  ///< Its RGB is read as a colour.
};

/// A parameter of a material graph, which each material that uses the graph may set.
struct GraphParameter {
    std::string name;          ///< The parameter's name in the graph.
    std::vector<float> value;  ///< The default value: one to four numbers.
};

/// A shader made of nodes: see docs/reference/material-graphs.md. All materials that use one graph share a dispatch.
///
/// A fault in the graph's text or images does not throw. `error` reports it, and the graph's materials show a magenta
/// and black checkerboard until a reload fixes it. Real-time frames reload a graph when its files change.
class MaterialGraph {
public:
    /// Loads a graph file. Throws if the file cannot be read. Only `confine_to` of the options is used.
    static MaterialGraph load(const std::filesystem::path& file, const SceneOptions& options = {});
    /// Makes a graph from the text of a graph file, whose paths are relative to `folder`.
    static MaterialGraph parse(std::string_view json, const std::filesystem::path& folder = {},
                               const SceneOptions& options = {});

    /// For editors: a JSON object of the "nodes", built-in "values" and "outputs" that a graph can name.
    static std::string vocabulary();

    /// The graph's JSON text.
    std::string text() const;
    /// Replaces the graph's text. While the text differs from the graph's file, changes to that file are ignored, and
    /// `Scene::save` writes a copy of the graph.
    void update(std::string_view json);
    /// The absolute path of the graph's file, or an empty path if the graph was made from text.
    std::filesystem::path file() const;
    /// Writes the graph's text to its own file or to another, completely or not at all.
    void save(const std::filesystem::path& file);

    /// The graph's fault, naming the node or the key, or nothing if the graph is valid.
    std::optional<std::string> error() const;
    /// The graph's parameters. The list is empty while the graph has an error.
    std::vector<GraphParameter> parameters() const;
    /// The names of the graph's textures. The list is empty while the graph has an error.
    std::vector<std::string> texture_names() const;
    /// Reads the graph's files again now, and returns whether it has changed. Its materials keep their own values.
    bool reload();

    /// Empties this handle.
    void release() { state_.reset(); }
    /// True unless this handle is empty.
    explicit operator bool() const { return state_ != nullptr; }
    /// Whether two handles name the same graph.
    bool operator==(const MaterialGraph&) const = default;

private:
    friend struct Internals;

    std::shared_ptr<void> state_;
};

/// glTF's metal-rough material. The defaults are those of a scene file: light grey and half rough.
struct MaterialDescription {
    std::string name;                       ///< A name to show to people.
    Color base_color{0.8f, 0.8f, 0.8f, 1};  ///< Linear RGBA, from 0 to 1.
    float metallic = 0;                     ///< 0 for a dielectric, 1 for a metal.
    float roughness = 0.5f;                 ///< 0 for a mirror, 1 for matte.
    Color emissive{0, 0, 0, 1};             ///< Light given off, in nits.
    bool unlit = false;                     ///< If true, the base colour is shown without lighting.
    bool double_sided = false;              ///< If true, back faces are drawn too.
    std::optional<float> alpha_cutoff;      ///< If set, pixels with a lower alpha are cut out.
    float normal_scale = 1;                 ///< The strength of the normal texture.
    float occlusion_strength = 1;           ///< The strength of the occlusion texture, from 0 to 1.
    TextureUse base_color_texture;          ///< Multiplies the base colour.
    TextureUse metallic_roughness_texture;  ///< Blue multiplies `metallic`, and green `roughness`.
    TextureUse normal_texture;              ///< A tangent-space normal map, with green up.
    TextureUse occlusion_texture;           ///< Its red channel dims ambient light.
    TextureUse emissive_texture;            ///< Multiplies `emissive`.
    Blending blending = Blending::opaque;   ///< How the surface is combined with what lies behind it.
    Lobes lobes;                            ///< Clear coat, sheen, glass and more.

    /// If this is not empty, the graph replaces all the members above except `name`.
    MaterialGraph graph;
    /// Values for some of the graph's parameters. Each needs as many numbers as the parameter's default has.
    std::map<std::string, std::vector<float>> graph_parameters;
    /// Images for some of the graph's textures. The graph says how each is sampled, and whether it is sRGB.
    std::map<std::string, Texture> graph_textures;
};

/// How a surface looks.
class Material {
public:
    /// Throws, naming the field, if a value is out of range or does not fit the graph.
    static Material create(const MaterialDescription& description = {});

    /// The description that the material was last given.
    MaterialDescription description() const;
    /// Replaces all the material's values. If it throws, the material stays as it was.
    void update(const MaterialDescription& description);

    /// Empties this handle.
    void release() { state_.reset(); }
    /// True unless this handle is empty.
    explicit operator bool() const { return state_ != nullptr; }
    /// Whether two handles name the same material.
    bool operator==(const Material&) const = default;

private:
    friend struct Internals;

    std::shared_ptr<void> state_;
};

/// An animation of a model.
struct Clip {
    std::string name;     ///< The clip's name, or its index if the file gives it no name.
    double duration = 0;  ///< The clip's length in seconds.
};

/// A node of a model.
struct ModelNode {
    std::string name;                     ///< As in `Model::node_names`.
    std::optional<std::uint32_t> parent;  ///< The index of its parent, which comes before it.
    Transform transform;                  ///< From its space to its parent's, in the rest pose.
    bool is_joint = false;                ///< True if a skin follows it.
    bool has_light = false;               ///< True if it carries a light.
    bool has_camera = false;              ///< True if it carries a camera.
    std::uint32_t morph_targets = 0;      ///< The number of its mesh's morph targets.
    std::uint64_t triangles = 0;          ///< The triangles of its mesh.
    std::vector<std::string> materials;   ///< The material of each primitive of its mesh; empty without a mesh.
};

/// A joint of a robot that can be set. A joint that is fixed, or that mimics another, is not one of these.
struct RobotJoint {
    std::string name;           ///< As in the URDF file.
    std::string link;           ///< The node that it moves.
    bool is_prismatic = false;  ///< True if it slides, and its position is in metres. Otherwise that is in radians.
    double lower = 0;           ///< Its least position; minus infinity if it is continuous. Limits are not enforced.
    double upper = 0;           ///< Its greatest position; infinity if it is continuous.
};

/// What a model file holds: nodes with their meshes, materials, lights and cameras, and clips that move them.
class Model {
public:
    /// Loads a glTF, OBJ, STL, PLY, COLLADA, FBX, URDF or baked file on the calling thread. `Engine::load_model` does
    /// so in the background.
    static Model load(const std::filesystem::path& file, const SceneOptions& options = {});
    /// Generates a plant or a rock at its natural size, on the calling thread. Each seed gives a different one.
    static Model generate(NatureType type, std::uint32_t seed = 0);

    /// The model's animations.
    std::vector<Clip> clips() const;
    /// The names of all nodes, including joints. An unnamed node is called by its index in this list.
    std::vector<std::string> node_names() const;
    /// All nodes, in the order of `node_names`.
    std::vector<ModelNode> nodes() const;
    /// The joints of a robot, in the order that arrays of their positions have.
    std::vector<RobotJoint> robot_joints() const;
    /// The primitives of a node's mesh in the mesh's own space, before any skin or morph target moves them. The values
    /// are those that Oriel draws: they are quantized, equal vertices are joined, and the order is not the file's.
    std::vector<MeshArrays> primitives(std::string_view node) const;
    /// The values and the textures of one of the model's materials.
    MaterialDescription material(std::string_view name) const;
    /// The names of the materials in use. An unnamed material is called by its index in this list.
    std::vector<std::string> material_names() const;
    /// The names of the material variants, for `Entity::set_variant`. An unnamed one is called by its index in this
    /// list.
    std::vector<std::string> variant_names() const;
    /// The model's bounding box in its rest pose, or nothing if it has no geometry.
    std::optional<Bounds> bounds() const;
    /// Messages about the parts that were skipped or replaced while loading.
    std::vector<std::string> warnings() const;

    /// Empties this handle.
    void release() { state_.reset(); }
    /// True unless this handle is empty.
    explicit operator bool() const { return state_ != nullptr; }
    /// Whether two handles name the same model.
    bool operator==(const Model&) const = default;

private:
    friend struct Internals;

    std::shared_ptr<void> state_;
};

}  // namespace oriel::inline v1
