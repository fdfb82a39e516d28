// The material libraries of an OBJ file.
#pragma once

#include <set>

#include "asset/import/assimp/parse.h"
#include "asset/import/eager_reader.h"

namespace oriel::assimp {

/// Returns a name without the comment that follows it. A "#" begins one only as a word of its own, since 3ds Max gives
/// names such as "Material #25".
std::string_view name_before_comment(std::string_view text);

/// Reads MTL files, and rewrites each in the forms that assimp reads rightly.
class MtlLibraries {
public:
    explicit MtlLibraries(EagerReader& reader) : reader_(reader) {}

    /// Reads the files that an `mtllib` statement names. Returns the names in `files` of those that are new.
    std::vector<std::string> read(std::string_view statement);

    const NamedFiles& files() const { return files_; }
    bool defines(const std::string& material) const { return materials_.contains(material); }

private:
    struct Library {
        std::string path;  // from the model's folder
        SideFile file;
    };

    Library find(std::string_view name);
    std::vector<Library> find_all(std::string_view names);
    std::string cleaned(std::string_view text, const std::string& folder);

    EagerReader& reader_;
    NamedFiles files_;
    std::set<std::string> paths_;
    std::set<std::string> materials_;
};

}  // namespace oriel::assimp
