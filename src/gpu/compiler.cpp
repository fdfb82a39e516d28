#include "gpu/compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <shaderc/shaderc.hpp>

#include "base/error.h"
#include "gpu/pipeline_file.h"
#include "gpu/pipelines.h"

namespace oriel::gpu {
namespace {

/// Includes only what it is given, never a file.
class Includer : public shaderc::CompileOptions::IncluderInterface {
public:
    Includer(ShaderSources sources, const ShaderSource& replacement) : sources_(sources), replacement_(replacement) {}

    shaderc_include_result* GetInclude(const char* path, shaderc_include_type, const char*, size_t) override {
        const auto found = std::ranges::find(sources_, std::string_view(path), &ShaderSource::path);
        ShaderSource source = found == sources_.end() ? ShaderSource{"", "no such file is built in"} : *found;
        if (source.path == replacement_.path) source = replacement_;
        return &results_.emplace_back(source.path.data(), source.path.size(), source.text.data(), source.text.size());
    }
    void ReleaseInclude(shaderc_include_result*) override {}

private:
    ShaderSources sources_;
    ShaderSource replacement_;
    std::deque<shaderc_include_result> results_;
};

/// Returns the bytes of the SPIR-V. Optimizing it is left to the driver, since that would take ten times as long.
std::string run_shaderc(const Shader& original, ShaderSources sources, const ShaderSource& replacement) {
    const std::string_view path = original.path;
    const auto main = std::ranges::find(sources, path, &ShaderSource::path);
    if (main == sources.end()) fail("the source of the shader {} is not built in", original.name);
    const shaderc_shader_kind kind = path.ends_with(".vert")   ? shaderc_vertex_shader
                                     : path.ends_with(".frag") ? shaderc_fragment_shader
                                                               : shaderc_compute_shader;
    shaderc::CompileOptions options;
    options.SetTargetEnvironment(shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_3);
    options.SetIncluder(std::make_unique<Includer>(sources, replacement));
    const shaderc::SpvCompilationResult result =
        shaderc::Compiler().CompileGlslToSpv(main->text.data(), main->text.size(), kind, original.path, options);
    if (result.GetCompilationStatus() != shaderc_compilation_status_success) {
        fail("cannot compile the shader {}: {:.1000}", original.name, result.GetErrorMessage());
    }
    return {reinterpret_cast<const char*>(result.cbegin()), reinterpret_cast<const char*>(result.cend())};
}

constexpr std::string_view file_prefix = "shader-";

/// Deletes all but the newest. Errors are passed over: another process may be deleting the same files.
void limit_files(const std::filesystem::path& folder) {
    constexpr std::size_t most_files = 2048;
    std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
    std::error_code ignored;
    for (const std::filesystem::directory_entry& file : std::filesystem::directory_iterator(folder, ignored)) {
        if (file.path().filename().string().starts_with(file_prefix))
            files.emplace_back(file.last_write_time(ignored), file);
    }
    std::ranges::sort(files, std::greater());
    for (std::size_t index = most_files; index < files.size(); ++index)
        std::filesystem::remove(files[index].second, ignored);
}

/// One shader to compile. It owns all that it reads but the built-in shaders and sources.
struct Compilation {
    Shader original;
    ShaderSources sources;
    std::string replaced_path;
    std::string replacement;
    std::string key;
    std::filesystem::path cache_folder;
    std::shared_ptr<std::atomic<unsigned>> count;

    std::vector<uint> operator()() const {
        // A file holds its whole key before its code, since names may collide.
        const std::filesystem::path file =
            cache_folder / fmt::format("{}{:016x}", file_prefix, std::hash<std::string>{}(key));
        std::string stored = cache_folder.empty() ? "" : read_pipeline_file(file);
        if (!stored.starts_with(key)) {
            stored = key + run_shaderc(original, sources, {replaced_path, replacement});
            ++*count;
            if (!cache_folder.empty()) {
                write_pipeline_file(file, stored);
                limit_files(cache_folder);
            }
        }
        std::vector<uint> code((stored.size() - key.size()) / sizeof(uint));
        std::memcpy(code.data(), stored.data() + key.size(), std::span(code).size_bytes());
        return code;
    }
};

/// Every shader that `is_transient` is one of these.
struct RuntimeShader : Shader {
    Spirv spirv;
};

}  // namespace

Spirv spirv_of(const Shader& shader) {
    if (shader.is_transient) return static_cast<const RuntimeShader&>(shader).spirv;
    const std::span code(shader.code, shader.word_count);
    return std::async(std::launch::deferred, [code] { return std::vector(code.begin(), code.end()); });
}

std::shared_ptr<const Shader> Compiler::compile(const Shader& original, ShaderSources sources,
                                                const ShaderSource& replacement) {
    const std::hash<std::string_view> hash;
    std::size_t sources_hash = 0;
    for (const ShaderSource& source : sources) sources_hash = sources_hash * 31 + hash(source.text);
    const std::string key = fmt::format("{:x} {} {} {}\n{}", sources_hash, original.path, replacement.path,
                                        replacement.text.size(), replacement.text);
    std::erase_if(compiled_, [](const auto& entry) { return entry.second.expired(); });
    if (const auto found = compiled_.find(key); found != compiled_.end()) return found->second.lock();

    Spirv spirv = std::async(std::launch::deferred,
                             Compilation{original, sources, std::string(replacement.path),
                                         std::string(replacement.text), key, cache_folder_, compiled_count_});
    std::shared_ptr<const Shader> shader(
        new RuntimeShader{{original.name, nullptr, original.word_count, original.path, true}, std::move(spirv)},
        [&pipelines = pipelines_](const RuntimeShader* gone) {
            pipelines.forget(*gone);
            delete gone;
        });
    compiled_[key] = shader;
    return shader;
}

}  // namespace oriel::gpu
