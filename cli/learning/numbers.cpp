#include "cli/learning/numbers.hpp"

#include <charconv>

#include <fmt/format.h>

#include "cli/subcommand.hpp"
#include "planner/notation.hpp"

namespace hanoi::cli {
namespace {

template <typename Number>
bool read_all_of(std::string_view text, Number& number) {
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc{} && stop == end;
}

}  // namespace

std::uint64_t WholeRange::read(std::string_view text, std::string_view name) const {
    std::uint64_t number = 0;
    if (!read_all_of(text, number) || number < least || number > most) {
        throw BadInput{fmt::format("{} must be a whole number from {} to {}, not {}", name, least, most,
                                   planner::quote(text))};
    }
    return number;
}

double RealRange::read(std::string_view text, std::string_view name) const {
    double number = 0;
    if (read_all_of(text, number) && (excludes_least ? number > least : number >= least) && number <= most) {
        return number;
    }
    const auto range = excludes_least ? fmt::format("above {} and at most {}", least, most)
                                      : fmt::format("from {} to {}", least, most);
    throw BadInput{fmt::format("{} must be a number {}, not {}{}", name, range, planner::quote(text),
                               text.find(',') == std::string_view::npos ? "" : "; use a decimal point")};
}

}  // namespace hanoi::cli
