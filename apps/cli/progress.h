#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace oriel::cli {

/// A progress bar on standard error, if that is a terminal. It appears once work has gone on for a moment, keeps its
/// clock running, and erases itself.
class Progress {
public:
    explicit Progress(std::string stage);

    /// From any thread.
    void update(std::string_view stage, double fraction);

private:
    void show(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any never_notified_;
    std::string stage_;
    double fraction_ = 0;
    std::jthread thread_;
};

}  // namespace oriel::cli
