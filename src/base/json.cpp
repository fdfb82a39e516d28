#include "base/json.h"

#include <set>

#include "base/error.h"
#include "base/field_io.h"

namespace oriel {
namespace {

using Json = nlohmann::ordered_json;

/// Walks a document without building it, to refuse bad syntax, deep nesting and repeated keys.
class SyntaxCheck : public Json::json_sax_t {
public:
    explicit SyntaxCheck(std::string_view source) : source_(source) {}

    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const string_t&) override { return true; }
    bool string(string_t&) override { return true; }
    bool binary(binary_t&) override { return true; }
    bool start_object(std::size_t) override { return enter(false); }
    bool start_array(std::size_t) override { return enter(true); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        std::set<std::string>& keys = open_.back().keys;
        if (!keys.insert(name).second) fail("{}: the key \"{:.100}\" appears twice in one object", source_, name);
        if (keys.size() > max_keys) fail("{}: an object has more than {} keys", source_, max_keys);
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
        const std::string_view message = syntax_error_of(error);
        // Only after a comma does the parser need another key, or another item of a list.
        const bool in_list = !open_.empty() && open_.back().is_list;
        if (message.find(in_list ? "value - unexpected ']'" : "object key - unexpected '}'") != std::string::npos) {
            fail("{}: not valid JSON: {}: there is a trailing comma before this '{}'; remove it", source_,
                 message.substr(0, message.find(':')), in_list ? ']' : '}');
        }
        fail("{}: not valid JSON: {}", source_, message);
    }

private:
    static constexpr std::size_t max_keys = 1024;  // ordered objects are searched from the start

    struct Container {
        bool is_list = false;
        std::set<std::string> keys;
    };

    bool enter(bool is_list) {
        if (open_.size() == max_json_depth) fail("{}: nested more than {} levels deep", source_, max_json_depth);
        open_.push_back({is_list});
        return true;
    }
    bool leave() {
        open_.pop_back();
        return true;
    }

    std::string_view source_;
    std::vector<Container> open_;
};

}  // namespace

std::string_view syntax_error_of(const std::exception& error) {
    constexpr std::size_t longest = 300;
    std::string_view message = error.what();
    message.remove_prefix(message.find("] ") + 2);
    return message.substr(0, std::min(message.find("; last read"), longest));
}

Json parse_json(std::string_view text, std::string_view source) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        fail("{}: the file is in UTF-16; save it as UTF-8", source);
    }
    SyntaxCheck check(source);
    constexpr bool takes_comments = true;
    Json::sax_parse(text, &check, Json::input_format_t::json, true, takes_comments);
    return Json::parse(text, nullptr, true, takes_comments);
}

}  // namespace oriel
