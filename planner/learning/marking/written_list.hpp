#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "planner/learning/marking/phrases.hpp"

namespace hanoi::learning {

/// What the text and JSON readers find, before its numbers are interpreted.
class WrittenList {
public:
    /// Throws std::invalid_argument past max_listed_moves.
    void add(const WrittenMove& move);
    void begin_plan();

    [[nodiscard]] bool empty() const { return count_ == 0; }

    std::vector<std::vector<WrittenMove>> plans{1};
    std::vector<std::size_t> skipped_lines;
    std::map<std::string, std::string> stated;

private:
    std::size_t count_ = 0;
};

[[nodiscard]] WrittenList read_text_list(std::string_view text);
[[nodiscard]] WrittenList read_json_list(std::string_view text);

/// `place` is, say, "line 3".
[[nodiscard]] std::invalid_argument not_a_move(std::string_view place, std::string_view text);

}  // namespace hanoi::learning
