// What the formats share whose side files are known only once the whole file is parsed.
#pragma once

#include "asset/import/model_reader.h"
#include "asset/import/side_files.h"

namespace oriel {

/// A reader whose model is filled in while its file is opened. The cache then saves the cooking, but not the parsing.
class EagerReader : public ModelReader {
public:
    EagerReader(const InputFile& file, LoadOptions load_options, Diagnostics& warnings);

    std::vector<ByteSpan> content() const override;
    UncookedModel read() override { return std::move(model); }
    dmat4 upright_from_stored() const override { return upright; }

    /// Reads the model's own file, unless it has more than `max_bytes`. Leaves out a byte-order mark.
    std::string_view read_own_file(std::uint64_t max_bytes);
    /// Makes the model depend on bytes, which `owner` keeps alive. Returns them.
    ByteSpan depend_on(ByteSpan bytes, std::shared_ptr<const void> owner);
    ByteSpan keep(Bytes bytes);
    /// Returns a side file's bytes, on which the model then depends, or throws its problem.
    ByteSpan use(const SideFile& file);
    /// Reads an image. Exporters write the path that it had on their machine, so if that fails, an image of the same
    /// name is looked for beside the model. Throws if there is none.
    ByteSpan read_image(const FileReference& reference);

    /// Mends a mesh, and makes it a primitive. Without a material, it gets a plain one. Refuses the model once it has
    /// too many indices.
    UncookedModel::Primitive make_primitive(std::string name, UncookedGeometry geometry,
                                            std::shared_ptr<const MaterialData> material);
    void count_indices(std::uint64_t count, std::string_view name);

    const LoadOptions options;
    Diagnostics& diagnostics;
    SideFiles side_files;
    UncookedModel model;
    dmat4 upright{1};

private:
    const InputFile& file_;
    std::vector<ByteSpan> content_;
    std::vector<std::shared_ptr<const void>> owners_;
    mutable std::string warnings_;
    std::uint64_t index_count_ = 0;
};

/// Returns the start of a material for a format that knows no metals and culls no faces.
MaterialData plain_material();

/// Returns a reference to the file of the same name in the model's folder.
FileReference beside_model(const FileReference& reference);

/// Returns the point from which to measure a model that has this position: 0, unless that is far away. Surveys hold map
/// coordinates, whose detail floats keep only if they are measured from nearby.
dvec3 local_origin_for(const dvec3& position);

/// Scales a file's vertex colours to run from 0 to 1, if they run to 255. Files do not say which they do.
void normalize_vertex_colors(std::span<vec4> colors);
/// Converts a vertex colour, which these formats hold in sRGB.
vec4 linear_vertex_color(const vec4& stored);
/// Converts texture coordinates whose V runs up the image.
inline vec2 from_bottom_left(const vec2& uv) {
    return {uv.x, 1 - uv.y};
}

}  // namespace oriel
