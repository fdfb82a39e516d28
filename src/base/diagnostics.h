// Reading a damaged file as far as it goes: a flaw costs only the part of the file that has it.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/parallel.h"

namespace oriel {

/// An error that Diagnostics never tolerates, because the file as a whole is over a limit or may not be read.
class FatalError : public Error {
public:
    explicit FatalError(std::string_view message) : Error(printable(message)) {}
};

/// Collects the warnings about one file. Any thread may add to it, and the result does not depend on their timing.
class Diagnostics {
public:
    void warn(std::string warning);

    /// Runs `read`, and returns whether it succeeded. An Error from it becomes a warning that ends with `outcome`.
    template <class Read>
    bool tolerate(std::string_view outcome, const Read& read) {
        return attempt(outcome, false, read);
    }

    /// Works as `tolerate` does, for a part whose failure takes geometry out of the picture.
    template <class Read>
    bool tolerate_loss(std::string_view outcome, const Read& read) {
        return attempt(outcome, true, read);
    }

    /// Warns of a flaw that takes geometry out of the picture.
    void warn_of_loss(const std::string& flaw, std::string_view outcome);

    /// Throws a flaw that cost geometry, if there was one. Call this when a model turns out to have nothing to draw.
    void refuse_if_lost() const;

    /// Returns the first 100 warnings in alphabetical order, and a note if there were more.
    std::vector<std::string> warnings() const;

private:
    template <class Read>
    bool attempt(std::string_view outcome, bool is_loss, const Read& read) {
        try {
            read();
            return true;
        } catch (const FatalError&) {
            throw;
        } catch (const Error& error) {
            check_stop();
            is_loss ? warn_of_loss(error.what(), outcome) : warn(fmt::format("{}; {}", error.what(), outcome));
            return false;
        }
    }

    std::mutex mutex_;
    std::set<std::string> warnings_;
    bool has_more_ = false;
    std::optional<std::string> loss_;
};

}  // namespace oriel
