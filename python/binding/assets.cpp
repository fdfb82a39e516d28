#include "binding.h"

namespace oriel::python {
namespace {

using Floats = std::optional<Array<float, -1, -1>>;
using Rgba = std::array<float, 4>;

template <class Source>
auto copy_of(const Source& array) {
    return std::vector(array.data(), array.data() + array.size());
}

MeshArrays make_arrays(const Array<float, -1, 3>& positions,
                       const std::optional<Array<std::uint32_t, -1, 3>>& triangles, const Floats& normals,
                       const Floats& tangents, const Floats& uvs, const Floats& colors, bool levels_of_detail) {
    MeshArrays arrays{.positions = copy_of(positions), .levels_of_detail = levels_of_detail};
    if (triangles) arrays.indices = copy_of(*triangles);
    if (normals) arrays.normals = copy_of(*normals);
    if (tangents) arrays.tangents = copy_of(*tangents);
    if (uvs) arrays.uv0 = copy_of(*uvs);
    if (colors) arrays.colors = copy_of(*colors);
    return arrays;
}

SceneOptions make_options(std::optional<std::filesystem::path> confine_to, std::vector<std::filesystem::path> allow) {
    return {.confine_to = std::move(confine_to), .allow = std::move(allow)};
}

void bind_material(nb::module_& module) {
    using Description = MaterialDescription;
    nb::enum_<Blending>(module, "Blending")
        .value("opaque", Blending::opaque)
        .value("alpha", Blending::alpha)
        .value("additive", Blending::additive);
    nb::class_<Description> description(module, "MaterialDescription");
    description.def(nb::init())
        .def_rw("metallic", &Description::metallic)
        .def_rw("roughness", &Description::roughness)
        .def_rw("unlit", &Description::unlit)
        .def_rw("double_sided", &Description::double_sided)
        .def_rw("blending", &Description::blending)
        .def_rw("alpha_cutoff", &Description::alpha_cutoff, nb::arg("value").none())
        .def("set_colors",
             [](Description& self, const Rgba& base, const Rgba& emissive) {
                 self.base_color = {base[0], base[1], base[2], base[3]};
                 self.emissive = {emissive[0], emissive[1], emissive[2]};
             })
        .def("set_textures", [](Description& self, const std::array<std::optional<Texture>, 5>& textures,
                                const std::array<float, 2>& scale) {
            const std::array uses = {&self.base_color_texture, &self.metallic_roughness_texture, &self.normal_texture,
                                     &self.occlusion_texture, &self.emissive_texture};
            for (std::size_t i = 0; i < uses.size(); ++i)
                *uses[i] = {.texture = textures[i].value_or(Texture()), .scale = scale};
        });
    nb::class_<Material>(module, "Material")
        .def_static("create", Material::create)
        .def("update", &Material::update, in_turn);
}

auto nodes_of(const Model& model) {
    std::vector<std::tuple<std::string, std::optional<std::uint32_t>, Triple, std::array<double, 4>, Triple, bool,
                           std::uint32_t, std::uint64_t, std::vector<std::string>>>
        rows;
    for (const ModelNode& node : model.nodes()) {
        const auto& [at, turn, scale] = node.transform;
        rows.emplace_back(node.name, node.parent, to_triple(at), std::array{turn.x, turn.y, turn.z, turn.w},
                          to_triple(scale), node.is_joint, node.morph_targets, node.triangles, node.materials);
    }
    return rows;
}

auto robot_joints_of(const Model& model) {
    std::vector<std::tuple<std::string, std::string, bool, double, double>> rows;
    for (const auto& [name, link, is_prismatic, lower, upper] : model.robot_joints()) {
        rows.emplace_back(name, link, is_prismatic, lower, upper);
    }
    return rows;
}

auto material_of(const Model& model, std::string_view name) {
    const MaterialDescription own = model.material(name);
    return std::tuple(Rgba{own.base_color.r, own.base_color.g, own.base_color.b, own.base_color.a}, own.metallic,
                      own.roughness, std::array{own.emissive.r, own.emissive.g, own.emissive.b},
                      std::array{bool(own.base_color_texture.texture), bool(own.metallic_roughness_texture.texture),
                                 bool(own.normal_texture.texture), bool(own.occlusion_texture.texture),
                                 bool(own.emissive_texture.texture)});
}

/// For each, the corners of one primitive, the indices and the attributes.
auto primitives_of(const Model& model, std::string_view node) {
    std::vector<std::tuple<int, std::vector<std::uint32_t>, std::array<std::vector<float>, 5>>> rows;
    for (const MeshArrays& mesh : model.primitives(node)) {
        rows.emplace_back(mesh.topology == Topology::triangles ? 3
                          : mesh.topology == Topology::lines   ? 2
                                                               : 1,
                          mesh.indices, std::array{mesh.positions, mesh.normals, mesh.tangents, mesh.uv0, mesh.colors});
    }
    return rows;
}

}  // namespace

ImageArray to_image_array(const Pixels& pixels) {
    ImageArray image{{std::uint32_t(pixels.shape(1)), std::uint32_t(pixels.shape(0))}, std::uint32_t(pixels.shape(2))};
    if (pixels.dtype() == nb::dtype<float>()) {
        image.values = std::span(static_cast<const float*>(pixels.data()), pixels.size());
    } else {
        image.values = std::span(static_cast<const std::uint8_t*>(pixels.data()), pixels.nbytes());
    }
    return image;
}

void bind_assets(nb::module_& module) {
    const auto nullable = nb::arg().none();
    const nb::class_<MeshArrays> arrays(module, "MeshArrays");
    module.def("mesh_arrays", make_arrays, nb::arg(), nullable, nullable, nullable, nullable, nullable, nb::arg());
    nb::class_<Mesh>(module, "Mesh")
        .def_static("create", Mesh::create, without_gil)
        .def_static("box", [](const Triple& size) { return Mesh::box(to_vector(size)); })
        .def_static("sphere", Mesh::sphere, without_gil)
        .def_static("plane", Mesh::plane)
        .def_static("cylinder", Mesh::cylinder, without_gil)
        .def_static("capsule", Mesh::capsule, without_gil)
        .def("update", &Mesh::update, in_long_turn);

    nb::class_<Texture>(module, "Texture")
        .def_static(
            "create",
            [](const Pixels& pixels, bool srgb) { return Texture::from_array(to_image_array(pixels), {.srgb = srgb}); },
            without_gil)
        .def_static(
            "load", [](const std::filesystem::path& file, bool srgb) { return Texture::load(file, {.srgb = srgb}); },
            without_gil)
        .def("update", [](Texture& self, const Pixels& pixels) { self.update(to_image_array(pixels)); }, in_long_turn);
    bind_material(module);

    nb::enum_<UpAxis>(module, "UpAxis").value("y", UpAxis::y).value("z", UpAxis::z);
    nb::class_<SceneOptions>(module, "SceneOptions")
        .def_rw("streaming", &SceneOptions::streaming)
        .def_rw("up", &SceneOptions::up);
    module.def("scene_options", make_options, nullable, nb::arg());
    nb::class_<Model>(module, "Model")
        .def_static("load",
                    [](const std::filesystem::path& file, const SceneOptions& options) {
                        return loaded(options,
                                      [&](const SceneOptions& stoppable) { return Model::load(file, stoppable); });
                    })
        .def("bounds", [](const Model& self) { return to_corners(self.bounds()); })
        .def("warnings", &Model::warnings)
        .def("nodes", nodes_of)
        .def("robot_joints", robot_joints_of)
        .def("material", material_of)
        .def("primitives", primitives_of, without_gil)
        .def("material_names", &Model::material_names)
        .def("variant_names", &Model::variant_names)
        .def("clips", [](const Model& self) {
            std::vector<std::pair<std::string, double>> clips;
            for (const Clip& clip : self.clips()) clips.emplace_back(clip.name, clip.duration);
            return clips;
        });
}

}  // namespace oriel::python
