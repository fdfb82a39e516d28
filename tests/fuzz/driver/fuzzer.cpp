// What libFuzzer calls. $ORIEL_PARSER names the parser, whose seeds are added to the folder $ORIEL_CORPUS.
// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's
#include <oriel/error.h>

#include <algorithm>

#include "fuzz/json_mutation.h"
#include "fuzz/parsers.h"
#include "support/surroundings.h"

namespace {

using namespace oriel;
using namespace oriel::test;

const Parser& chosen_parser() {
    static const auto found = std::ranges::find(all_parsers(), variable_or("ORIEL_PARSER", ""), &Parser::name);
    if (found == all_parsers().end()) throw Error("ORIEL_PARSER names none of tests/fuzz/parsers.cpp");
    return *found;
}

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

int LLVMFuzzerInitialize(int*, char***) {
    const std::filesystem::path corpus = variable_or("ORIEL_CORPUS", "");
    if (corpus.empty()) return 0;
    int number = 0;
    for (const std::string& seed : chosen_parser().seeds())
        write_file(corpus / std::to_string(number++), bytes_of(seed));
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size, unsigned seed) {
    std::minstd_rand random(seed);
    const auto changed = random() % 4 == 0 ? std::nullopt : mutate_json(text_of({data, size}), random);
    if (!changed || changed->size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
    std::ranges::copy(*changed, data);
    return changed->size();
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Parser& parser = chosen_parser();
    try {
        parser.read(text_of({data, size}));
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)
