// A flaw costs only the part of a model that has it.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <vector>

#include "base/error.h"
#include "base/parallel.h"

namespace oriel::gltf {

/// An error that no part is left out for: the model as a whole is over a limit, or may not be read.
class Refusal : public Error {
public:
    explicit Refusal(std::string_view message) : Error(printable(message)) {}
};

/// What is wrong with a file. Any thread may use it, and nothing that it reports depends on their timing.
class Flaws {
public:
    void warn(std::string warning);

    /// Runs `read`. If that throws an Error, warns of it and of the `outcome`, and returns false.
    template <class Read>
    bool tolerate(std::string_view outcome, const Read& read) {
        return attempt(outcome, false, read);
    }

    /// The same, for a part whose loss takes geometry out of the picture.
    template <class Read>
    bool tolerate_loss(std::string_view outcome, const Read& read) {
        return attempt(outcome, true, read);
    }
    void lose(const std::string& flaw, std::string_view outcome);

    /// For a model that turns out to have nothing to draw: throws the flaw that cost it its geometry, if one did.
    void refuse_if_lost() const;

    std::vector<std::string> warnings() const;

private:
    template <class Read>
    bool attempt(std::string_view outcome, bool is_loss, const Read& read) {
        try {
            read();
            return true;
        } catch (const Refusal&) {
            throw;
        } catch (const Error& error) {
            check_stop();
            is_loss ? lose(error.what(), outcome) : warn(fmt::format("{}; {}", error.what(), outcome));
            return false;
        }
    }

    std::mutex mutex_;
    std::set<std::string> warnings_;
    bool has_more_ = false;
    std::optional<std::string> loss_;
};

}  // namespace oriel::gltf
