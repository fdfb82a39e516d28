#pragma once

#include <map>
#include <span>
#include <utility>

#include "gpu/heap.h"
#include "gpu/pipeline_factory.h"
#include "gpu/preparation.h"

namespace oriel::gpu {

/// Compiles pipelines in parallel when they are first needed or announced, and keeps them on disk between runs.
class Pipelines {
public:
    Pipelines(VkDevice device, const Adapter& adapter, Timeline& timeline, const DeviceOptions& options);
    ~Pipelines();
    Pipelines(const Pipelines&) = delete;
    Pipelines& operator=(const Pipelines&) = delete;

    /// Call it before asking for pipelines. If the heap has grown, all are dropped, to be made again for its layout.
    void follow(const Heap& heap, VkDescriptorSetLayout parameter_buffer);
    /// A copy of a user's SPIR-V that lives as long as the device. Equal code gives the same shader.
    const Shader& intern(const std::vector<uint>& code);

    /// Destroys the pipelines of a shader, once the device is done with them.
    void forget(const Shader& shader);

    VkPipelineLayout layout() const { return factory_.layout.get(); }

    /// Starts to compile the missing pipelines of some programs in the background, and adds them to `preparation`.
    void prepare(std::span<const Program> programs, Preparation& preparation);
    /// Returns the pipeline of each program, after compiling those that are missing on all cores. A kernel that has a
    /// compiled stand-in gets that instead, while its own is compiled in the background.
    std::vector<const Pipeline*> require(std::span<const Program> programs, const StandIns& stand_ins = {});

    bool is_threaded() const { return queue_->is_threaded(); }
    bool is_compiling() const { return queue_->is_busy(); }

    /// The pipelines that `require` has had to wait for, and the time that it has waited.
    struct Waits {
        uint count = 0;
        double ms = 0;
    };
    /// Returns those since the last call.
    Waits take_waits() { return std::exchange(waits_, {}); }

private:
    /// Null unless it has been compiled. If that has failed, this throws the error, and the next call may try again.
    const Pipeline* find(const Program& program);
    const Pipeline* find_stand_in(const Program& program, const StandIns& stand_ins);
    const PipelineJob& start(const Program& program, CompileQueue::Urgency urgency);
    void compile_now(std::vector<Program> programs);
    void save_cache() const;
    void drop_all();

    Timeline& timeline_;
    Heap::Counts heap_capacities_{};
    std::map<std::vector<uint>, Shader> interned_;
    std::filesystem::path cache_file_;
    size_t loaded_bytes_ = 0;
    PipelineFactory factory_;
    std::map<Program, PipelineJob> jobs_;
    Waits waits_;
    std::unique_ptr<CompileQueue> queue_;
};

}  // namespace oriel::gpu
