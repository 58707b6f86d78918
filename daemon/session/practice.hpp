#pragma once

#include <cstddef>
#include <optional>

#include "daemon/game/status.hpp"

namespace hanoi::daemon {

/// One connection's own board, on which a move takes no time.
class Practice {
public:
    explicit Practice(const planner::Puzzle& puzzle);

    [[nodiscard]] Situation& situation() { return situation_; }

    /// Makes the next move of the accepted job, or ends the job.
    [[nodiscard]] JobEvent advance();

private:
    Situation situation_;
};

}  // namespace hanoi::daemon
