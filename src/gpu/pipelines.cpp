#include "gpu/pipelines.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "gpu/pipeline_file.h"
#include "gpu/stopwatch.h"

namespace oriel::gpu {
namespace {

bool runs_shader(const Program& program, const Shader& shader) {
    if (const auto* kernel = std::get_if<Kernel>(&program)) return kernel->shader == &shader;
    const auto& draw = std::get<DrawProgram>(program);
    return draw.vertex == &shader || draw.fragment == &shader;
}

/// The largest programs take the longest, so the whole is done soonest if they begin first.
void sort_largest_first(std::vector<Program>& programs) {
    std::ranges::stable_sort(programs, std::greater(), [](const Program& program) {
        const auto* kernel = std::get_if<Kernel>(&program);
        return (kernel != nullptr ? kernel->shader : std::get<DrawProgram>(program).vertex)->word_count;
    });
}

}  // namespace

Pipelines::Pipelines(VkDevice device, const Adapter& adapter, Timeline& timeline, const DeviceOptions& options)
    : timeline_(timeline),
      factory_{device, adapter.subgroup_size, adapter.has_one_subgroup_size},
      queue_(std::make_unique<CompileQueue>(options.submit_thread)) {
    std::string saved;
    if (!options.cache_folder.empty()) {
        cache_file_ =
            options.cache_folder / fmt::format("pipelines-{:02x}", fmt::join(adapter.properties.pipelineCacheUUID, ""));
        saved = read_pipeline_file(cache_file_);
        loaded_bytes_ = saved.size();
    }
    const VkPipelineCacheCreateInfo cache{.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                          .initialDataSize = saved.size(),
                                          .pInitialData = saved.data()};
    check(vkCreatePipelineCache(device, &cache, nullptr, &factory_.cache), "create the pipeline cache");
}

void Pipelines::follow(const Heap& heap, VkDescriptorSetLayout parameter_buffer) {
    if (heap_capacities_ == heap.capacities()) return;
    drop_all();
    const std::array sets = {heap.layout(), parameter_buffer};
    const VkPushConstantRange parameters{VK_SHADER_STAGE_ALL, 0, push_constant_bytes};
    const VkPipelineLayoutCreateInfo layout{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                            .setLayoutCount = uint(sets.size()),
                                            .pSetLayouts = sets.data(),
                                            .pushConstantRangeCount = 1,
                                            .pPushConstantRanges = &parameters};
    VkPipelineLayout handle = VK_NULL_HANDLE;
    check(vkCreatePipelineLayout(factory_.device, &layout, nullptr, &handle), "create the pipeline layout");
    factory_.layout.reset(
        handle, [device = factory_.device](VkPipelineLayout gone) { vkDestroyPipelineLayout(device, gone, nullptr); });
    heap_capacities_ = heap.capacities();
}

void Pipelines::drop_all() {
    timeline_.defer([jobs = std::exchange(jobs_, {}), layout = std::exchange(factory_.layout, {})] {});
}

void Pipelines::forget(const Shader& shader) {
    std::vector<PipelineJob> gone;
    std::erase_if(jobs_, [&](const auto& entry) {
        const bool runs_it = runs_shader(entry.first, shader);
        if (runs_it) gone.push_back(entry.second);
        return runs_it;
    });
    timeline_.defer([gone = std::move(gone)] {});
}

const Shader& Pipelines::intern(const std::vector<uint>& code) {
    const auto [entry, is_new] = interned_.try_emplace(code);
    if (is_new) entry->second = {"the shader of a custom pass", entry->first.data(), code.size()};
    return entry->second;
}

void Pipelines::save_cache() const {
    size_t size = 0;
    if (vkGetPipelineCacheData(factory_.device, factory_.cache, &size, nullptr) != VK_SUCCESS || size == loaded_bytes_)
        return;
    std::string data(size, '\0');
    if (vkGetPipelineCacheData(factory_.device, factory_.cache, &size, data.data()) == VK_SUCCESS)
        write_pipeline_file(cache_file_, data);
}

Pipelines::~Pipelines() {
    queue_.reset();
    if (!cache_file_.empty()) save_cache();
    drop_all();
    vkDestroyPipelineCache(factory_.device, factory_.cache, nullptr);
}

const Pipeline* Pipelines::find(const Program& program) {
    const auto found = jobs_.find(program);
    if (found == jobs_.end() || !is_done(*found->second)) return nullptr;
    try {
        return &found->second->get();
    } catch (...) {
        jobs_.erase(found);
        throw;
    }
}

const Pipeline* Pipelines::find_stand_in(const Program& program, const StandIns& stand_ins) {
    const auto* kernel = std::get_if<Kernel>(&program);
    if (kernel == nullptr || !stand_ins) return nullptr;
    for (const Shader* shader : stand_ins(*kernel->shader)) {
        if (const Pipeline* pipeline = find(Kernel(*shader, kernel->constants))) return pipeline;
    }
    return nullptr;
}

const PipelineJob& Pipelines::start(const Program& program, CompileQueue::Urgency urgency) {
    if (const auto found = jobs_.find(program); found != jobs_.end()) {
        if (urgency == CompileQueue::Urgency::awaited) queue_->hurry(found->second);
        return found->second;
    }
    auto job = std::make_shared<PipelineJob::element_type>(
        std::visit([&](const auto& each) { return factory_.defer(each); }, program));
    queue_->push(job, urgency);
    return jobs_[program] = std::move(job);
}

void Pipelines::prepare(std::span<const Program> programs, Preparation& preparation) {
    std::vector<Program> sorted(programs.begin(), programs.end());
    sort_largest_first(sorted);
    for (const Program& program : sorted) preparation.add(start(program, CompileQueue::Urgency::background));
}

void Pipelines::compile_now(std::vector<Program> programs) {
    const Stopwatch stopwatch;
    sort_largest_first(programs);
    Preparation awaited;
    for (const Program& program : programs) awaited.add(start(program, CompileQueue::Urgency::awaited));
    awaited.wait();
    waits_.count += uint(awaited.size());
    waits_.ms += stopwatch.ms();
}

std::vector<const Pipeline*> Pipelines::require(std::span<const Program> programs, const StandIns& stand_ins) {
    std::vector<const Pipeline*> pipelines;
    pipelines.reserve(programs.size());
    std::vector<Program> missing;
    for (const Program& program : programs) {
        const Pipeline*& pipeline = pipelines.emplace_back(find(program));
        if (pipeline != nullptr) continue;
        pipeline = find_stand_in(program, stand_ins);
        if (pipeline != nullptr) {
            start(program, CompileQueue::Urgency::background);
        } else {
            missing.push_back(program);
        }
    }
    if (missing.empty()) return pipelines;
    compile_now(std::move(missing));
    for (std::size_t index = 0; index < programs.size(); ++index) {
        if (pipelines[index] == nullptr) pipelines[index] = find(programs[index]);
    }
    return pipelines;
}

}  // namespace oriel::gpu
