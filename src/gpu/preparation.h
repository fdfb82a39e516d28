#pragma once

#include <set>

#include "gpu/compile_queue.h"

namespace oriel::gpu {

/// Some pipelines that are being compiled in the background. Any thread may use it, but it must not outlive the device.
class Preparation {
public:
    void add(PipelineJob job) { jobs_.insert(std::move(job)); }
    std::size_t size() const { return jobs_.size(); }

    /// True if each has been compiled, or has failed. A failure is thrown by the first graph that needs the pipeline.
    bool is_done() const {
        return std::ranges::all_of(jobs_, [](const PipelineJob& job) { return gpu::is_done(*job); });
    }
    /// Helps to compile them, until all are done.
    void wait() const {
        for (const PipelineJob& job : jobs_) job->wait();
    }

private:
    std::set<PipelineJob> jobs_;
};

}  // namespace oriel::gpu
