// What a model format implements. To add a format, put its reader in a folder of its own here, and add a row to the
// table in formats.cpp. Cooking, caching, progress and cancellation then come with it.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "asset/load_options.h"
#include "asset/model/uncooked_model.h"
#include "base/diagnostics.h"
#include "base/file.h"

namespace oriel {

/// An open model file. It lives until its model is cooked, so the uncooked model may point into it. Its errors and
/// warnings leave the file's name to the caller.
class ModelReader {
public:
    ModelReader() = default;
    virtual ~ModelReader() = default;
    ModelReader(const ModelReader&) = delete;
    ModelReader& operator=(const ModelReader&) = delete;

    /// Returns all the bytes that the model depends on, those of its side files too. Their hash is the cache's key.
    virtual std::vector<ByteSpan> content() const = 0;

    /// Reads the model. This is not called if the cache has it.
    virtual UncookedModel read() = 0;

    /// Returns the rotation that the reader has given the file's coordinates, so that +Y is up.
    virtual dmat4 upright_from_stored() const { return {1}; }
};

struct ModelFormat {
    std::vector<std::string_view> extensions;  // in lower case, with the dot
    /// Opens a file, and reads its side files through SideFiles. All three arguments outlive the reader.
    std::unique_ptr<ModelReader> (*open)(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics);
    bool has_up_axis = true;  // as in ModelData
};

}  // namespace oriel
