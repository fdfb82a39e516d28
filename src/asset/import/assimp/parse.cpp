#include "asset/import/assimp/parse.h"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <assimp/Importer.hpp>

#include "base/error.h"
#include "base/file.h"
#include "base/parallel.h"

namespace oriel::assimp {
namespace {

class FilesInMemory : public Assimp::IOSystem {
public:
    explicit FilesInMemory(NamedFiles files) : files_(std::move(files)) {}

    bool Exists(const char* name) const override { return files_.contains(name); }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        const auto found = files_.find(name);
        if (found == files_.end()) return nullptr;
        return new Assimp::MemoryIOStream(bytes_of(found->second).data(), found->second.size());
    }
    void Close(Assimp::IOStream* stream) override { delete stream; }

private:
    NamedFiles files_;
};

}  // namespace

std::shared_ptr<aiScene> parse(std::string_view content, std::string_view extension, NamedFiles side_files) {
    check_stop();
    const std::string name = fmt::format("model{}", extension);
    side_files[name] = content;
    const auto importer = std::make_shared<Assimp::Importer>();
    importer->SetIOHandler(new FilesInMemory(std::move(side_files)));  // which the importer deletes
    importer->SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION, true);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
    importer->SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
    if (importer->ReadFile(name, aiProcess_Triangulate) == nullptr) {
        fail("cannot be parsed: {:.300}", importer->GetErrorString());
    }
    check_stop();
    return std::shared_ptr<aiScene>(importer->GetOrphanedScene());
}

}  // namespace oriel::assimp
