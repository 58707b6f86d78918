#include "planner/learning/json.hpp"

#include <algorithm>
#include <stdexcept>

#include <boost/json.hpp>
#include <fmt/format.h>

namespace hanoi::learning {
namespace {

/// In valid JSON, every colon outside a string follows a key.
std::size_t keys_written(std::string_view text) {
    std::size_t keys = 0;
    bool in_string = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (text[index] == '\\') {
            ++index;
        } else if (text[index] == '"') {
            in_string = !in_string;
        } else if (text[index] == ':' && !in_string) {
            ++keys;
        }
    }
    return keys;
}

std::size_t keys_kept(const boost::json::value& value) {
    std::size_t keys = 0;
    if (const auto* object = value.if_object()) {
        for (const auto& member : *object) {
            keys += 1 + keys_kept(member.value());
        }
    } else if (const auto* array = value.if_array()) {
        for (const auto& element : *array) {
            keys += keys_kept(element);
        }
    }
    return keys;
}

boost::json::parser new_parser() {
    boost::json::parse_options options;
    options.max_depth = max_nesting;
    options.allow_trailing_commas = true;
    return {{}, options};
}

}  // namespace

bool is_json(std::string_view text) {
    boost::json::error_code error;
    new_parser().write(text.data(), text.size(), error);
    return !error;
}

boost::json::value parse_json(std::string_view text) {
    boost::json::parser parser = new_parser();
    boost::json::error_code error;
    const std::string_view read = text.substr(0, parser.write(text.data(), text.size(), error));
    if (error == boost::json::error::too_deep) {
        throw std::invalid_argument{fmt::format("it is nested deeper than the limit of {}", max_nesting)};
    }
    if (error) {
        throw std::invalid_argument{
            fmt::format("line {}: the JSON is {}", std::ranges::count(read, '\n') + 1,
                        error == boost::json::error::incomplete ? "cut short" : "malformed")};
    }
    boost::json::value value = parser.release();
    if (keys_kept(value) != keys_written(text)) {
        throw std::invalid_argument{"a key is given twice in one JSON object; remove one"};
    }
    return value;
}

std::string plain_text(const boost::json::value& value) {
    if (const auto* text = value.if_string()) {
        return {text->data(), text->size()};
    }
    return value.is_double() ? fmt::format("{}", value.get_double()) : boost::json::serialize(value);
}

}  // namespace hanoi::learning
