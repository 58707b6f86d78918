#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hanoi::config::yaml {

inline constexpr std::size_t max_file_bytes = std::size_t{256} * 1024;
inline constexpr std::size_t max_depth = 16;
/// Both count what an alias stands for each time that it is used.
inline constexpr std::size_t max_elements = 20'000;
inline constexpr std::size_t max_text_bytes = std::size_t{1024} * 1024;

/// YAML as it was written. Unlike yaml-cpp's own tree it keeps a repeated key, so that it can be refused.
struct Element {
    enum class Kind { empty, scalar, list, map };

    Kind kind = Kind::empty;
    int line = 1;
    std::string text;
    /// A list's items, or a map's keys and values by turns.
    std::vector<Element> children;
    /// It is the 5 of `44,5`, which YAML splits in two inside brackets and braces.
    bool follows_decimal_comma = false;
    /// No space stands between it and a comma.
    bool follows_bare_comma = false;
};

struct Document {
    std::filesystem::path file;
    Element root;
};

/// `text` is as files::decode_text gives it. Throws ConfigError for bad syntax, and past the limits above.
[[nodiscard]] Document parse_document(std::string_view text, const std::filesystem::path& file);
[[nodiscard]] Document read_document(const std::filesystem::path& file);

}  // namespace hanoi::config::yaml
