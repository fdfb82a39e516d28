// One dispatch serves many trees, with a run of threads for each.
#ifndef ORIEL_RENDER_RAY_BVH_JOB_GLSL
#define ORIEL_RENDER_RAY_BVH_JOB_GLSL

#include "render/ray/bvh.glsl"

layout(local_size_x = bvh_group_size) in;
layout(push_constant, scalar) uniform Push {
    BvhFitParameters p;
};

// Finds this thread's tree, and its leaf or node there. False if it has none.
bool find_job(out BvhJob job, out uint item) {
    const uint thread = bvh_thread_index();
    uint low = 0;
    for (uint high = p.job_count; high - low > 1;) {
        const uint middle = (low + high) / 2;
        if (p.runs.at[middle].first_thread <= thread) {
            low = middle;
        } else {
            high = middle;
        }
    }
    job = p.jobs.at[low];
    item = p.runs.at[low].first_item + thread - p.runs.at[low].first_thread;
    if (p.tree_bytes != 0) {
        const uint tree = thread / p.threads_per_tree;
        const uint64_t offset = uint64_t(tree) * p.tree_bytes;
        item -= tree * p.threads_per_tree;
        job.root += offset;
        job.leaves += offset;
        job.sources += offset;
        job.first_box += tree * job.leaf_count;
    }
    return thread < p.thread_count;
}

#endif
