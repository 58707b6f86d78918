#include "planner/learning/marking/written_list.hpp"

#include <fmt/format.h>

#include "planner/learning/marking/move_list.hpp"
#include "planner/notation.hpp"

namespace hanoi::learning {

void WrittenList::add(const WrittenMove& move) {
    if (++count_ > max_listed_moves) {
        throw std::invalid_argument{fmt::format("it has more than the limit of {} moves", max_listed_moves)};
    }
    plans.back().push_back(move);
}

void WrittenList::begin_plan() {
    if (!plans.back().empty()) {
        plans.emplace_back();
    }
}

std::invalid_argument not_a_move(std::string_view place, std::string_view text) {
    return std::invalid_argument{
        fmt::format("{}: {} is not a move; write one as AC, as [1, 3] or as 'Move disk 1 from A to C'", place,
                    planner::quote(text))};
}

}  // namespace hanoi::learning
