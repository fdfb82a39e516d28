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
    bool start_object(std::size_t) override { return enter(); }
    bool start_array(std::size_t) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        if (!keys_.back().insert(name).second) fail("{}: the key \"{}\" appears twice in one object", source_, name);
        if (keys_.back().size() > max_keys) fail("{}: an object has more than {} keys", source_, max_keys);
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
        const std::string_view message = error.what();
        fail("{}: not valid JSON: {:.300}", source_, message.substr(message.find("] ") + 2));
    }

private:
    static constexpr std::size_t max_keys = 1024;  // ordered objects are searched from the start

    bool enter() {
        if (keys_.size() == max_json_depth) fail("{}: nested more than {} levels deep", source_, max_json_depth);
        keys_.emplace_back();
        return true;
    }
    bool leave() {
        keys_.pop_back();
        return true;
    }

    std::string_view source_;
    std::vector<std::set<std::string>> keys_;
};

}  // namespace

Json parse_json(std::string_view text, std::string_view source) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        fail("{}: the file is in UTF-16; save it as UTF-8", source);
    }
    SyntaxCheck check(source);
    Json::sax_parse(text, &check);
    return Json::parse(text);
}

}  // namespace oriel
