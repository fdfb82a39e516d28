#include "base/diagnostics.h"

namespace oriel {
namespace {

constexpr std::size_t most_warnings = 100;

}  // namespace

void Diagnostics::warn(std::string warning) {
    const std::scoped_lock lock(mutex_);
    warnings_.insert(std::move(warning));
    if (warnings_.size() <= most_warnings) return;
    warnings_.erase(std::prev(warnings_.end()));
    has_more_ = true;
}

void Diagnostics::warn_of_loss(const std::string& flaw, std::string_view outcome) {
    warn(fmt::format("{}; {}", flaw, outcome));
    const std::scoped_lock lock(mutex_);
    if (!loss_ || flaw < *loss_) loss_ = flaw;
}

void Diagnostics::refuse_if_lost() const {
    if (loss_) throw FatalError(*loss_);
}

std::vector<std::string> Diagnostics::warnings() const {
    std::vector<std::string> all(warnings_.begin(), warnings_.end());
    if (has_more_) all.push_back(fmt::format("has more flaws than these {}", most_warnings));
    return all;
}

}  // namespace oriel
