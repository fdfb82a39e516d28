#include "scene/io/scene_file.h"

#include "base/error.h"

namespace oriel::scene {

uint format_of(const JsonObject& document, uint usual) {
    // A later format has keys that this one lacks, and its version is the better thing to report.
    const std::int64_t format = document.whole_number("format").value_or(usual);
    if (format > scene_format) {
        fail("{}/format is {}, but this Oriel reads formats up to {}; use a newer Oriel", document.place(), format,
             scene_format);
    }
    return uint(std::max<std::int64_t>(format, 1));
}

SceneFile parse_scene_file(std::string_view json, std::string_view source) {
    const JsonObject document(json, source);
    format_of(document, scene_format);
    SceneFile file;
    document.read(table_of<SceneFile>(), &file);
    return file;
}

}  // namespace oriel::scene
