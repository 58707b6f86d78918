#pragma once

#include <cstdint>

#include "daemon/game/situation.hpp"
#include "daemon/settings.hpp"

/// Whether a request may go ahead. Each function throws protocol::Refusal if it may not.
namespace hanoi::daemon {

/// Checks the state, the tool and the calibration, but not the board.
void require_ready_for(const Situation& situation, JobKind kind);
/// The board that the pending jobs will leave.
[[nodiscard]] planner::Layout require_board_ahead(const Situation& situation);
void require_at_rest(const Situation& situation);
void require_current(const Situation& situation, std::uint64_t rev);
/// Every check, the rules included.
void require_acceptable(const Situation& situation, const Job& job, const Limits& limits);

}  // namespace hanoi::daemon
