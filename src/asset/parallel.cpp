#include "asset/parallel.h"

#include <tbb/parallel_for.h>

#include <atomic>
#include <exception>
#include <mutex>

namespace oriel {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job) {
    if (count == 1) return job(0);
    std::atomic<std::size_t> first_failed = count;
    std::exception_ptr failure;
    std::mutex mutex;
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
        if (i > first_failed) return;
        try {
            job(i);
        } catch (...) {
            const std::scoped_lock lock(mutex);
            if (i > first_failed) return;
            first_failed = i;
            failure = std::current_exception();
        }
    });
    if (failure) std::rethrow_exception(failure);
}

}  // namespace oriel
