#include "scene/scene_file.h"

#include "base/error.h"
#include "base/field_io.h"

namespace oriel::scene {

SceneFile parse_scene_file(std::string_view json, std::string_view source) {
    // A later format has keys that this one lacks, and its version is the better thing to report.
    const std::int64_t format = peek_version(json, "format", source).value_or(scene_format);
    if (format > scene_format) {
        fail("{}: /format is {}, but this Oriel reads format {}; use a newer Oriel", source, format, scene_format);
    }
    SceneFile file;
    read_fields(table_of<SceneFile>(), &file, json, source);
    return file;
}

}  // namespace oriel::scene
