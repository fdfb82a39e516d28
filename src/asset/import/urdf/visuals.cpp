#include "asset/import/urdf/visuals.h"

#include "asset/generate/shapes.h"
#include "asset/import/formats.h"
#include "asset/import/gltf/gltf.h"
#include "asset/import/transforms.h"
#include "asset/import/urdf/urdf.h"
#include "asset/input_limits.h"

namespace oriel::robot {
namespace {

/// A mesh file that is open. The robot's model points into it.
struct MeshFile {
    InputFile file;
    Diagnostics diagnostics;
    std::unique_ptr<ModelReader> reader;
};

/// Runs `read`, and puts a file's name before its errors. Unlike `referred_from`, it leaves a FatalError fatal.
template <class Read>
auto within_file(const std::string& name, const Read& read) {
    try {
        return read();
    } catch (const FatalError& error) {
        throw FatalError(fmt::format("{}: {}", name, error.what()));
    } catch (const Error& error) {
        fail("{}: {}", name, error.what());
    }
}

bool takes_visuals_material(const UncookedModel::Primitive& primitive) {
    return !primitive.material || primitive.lacks_material;
}

}  // namespace

void VisualReader::add_visuals(const urdf::Link& link, uint node) {
    for (const urdf::VisualSharedPtr& visual : link.visual_array) {
        if (!visual->geometry) continue;
        reader_.diagnostics.tolerate_loss("the visual is left out", [&] { add_visual(*visual, link.name, node); });
    }
}

void VisualReader::add_visual(const urdf::Visual& visual, const std::string& link, uint node) {
    const std::string place = fmt::format("a visual of the link \"{:.80}\"", link);
    dvec3 scale(1);
    const std::vector<Piece>& pieces = pieces_of(*visual.geometry, place, scale);
    const SharedMaterial material = visual.material ? material_of(*visual.material, place) : nullptr;
    UncookedModel& model = reader_.model;
    for (const Piece& piece : pieces) {
        const dmat4 link_from_mesh = glm::scale(to_matrix(visual.origin), scale) * piece.visual_from_mesh;
        if (!fits_floats(link_from_mesh)) fail("{} has an origin or a size that is NaN or too large", place);
        instance_count_ += model.meshes[piece.mesh].primitives.size() * std::max<std::size_t>(piece.copies.size(), 1);
        if (model.nodes.size() >= limits::nodes || instance_count_ > limits::instances) {
            throw FatalError(fmt::format("{} takes the model past the limit of {} nodes or {} instances", place,
                                         limits::nodes, limits::instances));
        }
        model.nodes.push_back({.name = fmt::format("{}/visual_{}", link, model.nodes.size() - node - 1),
                               .parent = node,
                               .parent_from_node = link_from_mesh,
                               .mesh = with_material(piece.mesh, material),
                               .copies = piece.copies});
    }
}

const std::vector<VisualReader::Piece>& VisualReader::pieces_of(const urdf::Geometry& geometry,
                                                                const std::string& place, dvec3& scale) {
    if (const auto* box = dynamic_cast<const urdf::Box*>(&geometry)) {
        scale = to_dvec3(box->dim);
        return shape_pieces("box", [] { return make_box(); }, dmat4(1));
    }
    if (const auto* sphere = dynamic_cast<const urdf::Sphere*>(&geometry)) {
        scale = dvec3(sphere->radius);
        return shape_pieces("sphere", [] { return make_sphere(1); }, dmat4(1));
    }
    if (const auto* cylinder = dynamic_cast<const urdf::Cylinder*>(&geometry)) {
        scale = {cylinder->radius, cylinder->radius, cylinder->length};
        return shape_pieces("cylinder", [] { return make_cylinder(1); }, glm::transpose(y_up_from_z_up));
    }
    if (const auto* capsule = dynamic_cast<const urdf::Capsule*>(&geometry)) return capsule_pieces(*capsule, place);
    const auto* mesh = dynamic_cast<const urdf::Mesh*>(&geometry);
    if (mesh == nullptr) fail("{} is not a box, a sphere, a cylinder, a capsule or a mesh", place);
    scale = to_dvec3(mesh->scale);
    const FileReference reference = packages_.locate(place, mesh->filename);
    const std::filesystem::path path = reader_.side_files.locate(reference);
    const auto [entry, is_new] = pieces_.try_emplace(canonical_form(path).string());
    if (is_new) entry->second = within_file(reference.text, [&] { return read_mesh_file(reference, path); });
    return entry->second;
}

/// Scaling would flatten a capsule's ends, so each size has a mesh of its own.
const std::vector<VisualReader::Piece>& VisualReader::capsule_pieces(const urdf::Capsule& capsule,
                                                                     const std::string& place) {
    const double radius = capsule.radius, length = capsule.length;
    if (!(radius >= 0 && length >= 0 && radius + length < limits::coordinate)) {
        fail("{} is a capsule whose radius or length is negative or too large", place);
    }
    return shape_pieces(
        fmt::format("capsule of radius {} and length {}", radius, length),
        [&] { return make_capsule(float(radius), float(length)); }, glm::transpose(y_up_from_z_up));
}

const std::vector<VisualReader::Piece>& VisualReader::shape_pieces(const std::string& name,
                                                                   const std::function<MeshData()>& make,
                                                                   const dmat4& visual_from_mesh) {
    std::vector<Piece>& pieces = pieces_[name];
    if (!pieces.empty()) return pieces;
    pieces.push_back({uint(reader_.model.meshes.size()), visual_from_mesh});
    reader_.model.meshes.emplace_back().primitives.push_back(reader_.make_primitive("a " + name, {make()}, nullptr));
    return pieces;
}

std::vector<VisualReader::Piece> VisualReader::read_mesh_file(const FileReference& reference,
                                                              const std::filesystem::path& path) {
    const ModelFormat& format = model_format_of(path);
    if (format.open == open_urdf) fail("is a robot, not a mesh");
    // By its real path, since a mesh may read the folder that it lies in.
    const std::shared_ptr<MeshFile> mesh(new MeshFile{InputFile(canonical_form(path), reader_.options.confine_to)});
    mesh->reader = format.open(mesh->file, reader_.options, mesh->diagnostics);
    UncookedModel source = mesh->reader->read();
    for (const ByteSpan bytes : mesh->reader->content()) reader_.depend_on(bytes, mesh);
    const uint first_mesh = adopt_meshes(source, reference.text, mesh->diagnostics);
    for (const std::string& warning : mesh->diagnostics.warnings())
        reader_.diagnostics.warn(reference.text + ": " + warning);

    // As in RViz, a link's axes are those that a file stores, whichever it calls up. Only glTF's +Y becomes +Z.
    const dmat4 visual_from_model =
        glm::transpose(format.open == open_gltf ? y_up_from_z_up : mesh->reader->upright_from_stored());
    std::vector<dmat4> visual_from_node;
    std::vector<Piece> pieces;
    for (ModelData::Node& node : source.nodes) {
        visual_from_node.push_back((node.parent ? visual_from_node[*node.parent] : visual_from_model) *
                                   node.parent_from_node);
        if (node.mesh) pieces.push_back({first_mesh + *node.mesh, visual_from_node.back(), std::move(node.copies)});
    }
    return pieces;
}

uint VisualReader::adopt_meshes(UncookedModel& source, const std::string& file, Diagnostics& diagnostics) {
    const auto first_mesh = uint(reader_.model.meshes.size());
    for (UncookedModel::Mesh& mesh : source.meshes) {
        if (mesh.same_geometry_as) *mesh.same_geometry_as += first_mesh;
        for (UncookedModel::Primitive& primitive : mesh.primitives) {
            UncookedGeometry geometry;
            diagnostics.tolerate_loss("the primitive is left out", [&] {
                if (mesh.same_geometry_as) return;
                auto* given = std::get_if<UncookedGeometry>(&primitive.geometry);
                geometry = given != nullptr ? std::move(*given) : std::get<1>(primitive.geometry)();
            });
            geometry.deformation.reset();  // a link is rigid
            reader_.count_indices(geometry.mesh.indices.size(), primitive.name);
            primitive = {.name = file + ": " + primitive.name,
                         .geometry = std::move(geometry),
                         .material = primitive.material,
                         .lacks_material = primitive.lacks_material};
        }
        reader_.model.meshes.push_back(std::move(mesh));
    }
    for (auto& [placeholder, texture] : source.textures) {
        texture.name = file + ": " + texture.name;
        reader_.model.textures.emplace_back(placeholder, std::move(texture));
    }
    return first_mesh;
}

VisualReader::SharedMaterial VisualReader::material_of(const urdf::Material& source, const std::string& place) {
    SharedMaterial& known = materials_[&source];
    if (known) return known;
    MaterialData material = plain_material();
    material.name = source.name;
    const vec4 color(source.color.r, source.color.g, source.color.b, source.color.a);
    if (!glm::any(glm::isnan(color))) material.base_color = glm::clamp(color, 0.0f, 1.0f);
    if (material.base_color.a < 1) material.blending = Blending::alpha;
    if (!source.texture_filename.empty()) {
        // urdfdom gives black to a material that has no colour.
        if (vec3(color) == vec3(0)) material.base_color = {1, 1, 1, material.base_color.a};
        reader_.diagnostics.tolerate("drawn without this texture", [&] {
            const FileReference file = packages_.locate("the texture of " + place, source.texture_filename);
            material.base_color_texture.texture = reader_.model.add_texture(
                {.name = file.place, .file = file.text, .image = reader_.read_image(file), .srgb = true});
        });
    }
    return known = std::make_shared<const MaterialData>(std::move(material));
}

uint VisualReader::with_material(uint mesh, const SharedMaterial& material) {
    std::vector<UncookedModel::Mesh>& meshes = reader_.model.meshes;
    if (!material || std::ranges::none_of(meshes[mesh].primitives, takes_visuals_material)) return mesh;
    const auto [entry, is_new] = recolored_.try_emplace({mesh, material}, uint(meshes.size()));
    if (!is_new) return entry->second;
    UncookedModel::Mesh recolored{.same_geometry_as = meshes[mesh].same_geometry_as.value_or(mesh)};
    for (const UncookedModel::Primitive& primitive : meshes[mesh].primitives) {
        recolored.primitives.push_back(
            {.name = primitive.name, .material = takes_visuals_material(primitive) ? material : primitive.material});
    }
    meshes.push_back(std::move(recolored));
    return entry->second;
}

}  // namespace oriel::robot
