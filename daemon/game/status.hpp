#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "daemon/game/score.hpp"
#include "daemon/game/situation.hpp"
#include "daemon/protocol/fields.hpp"

/// A Situation in the protocol's words.
namespace hanoi::daemon {

/// `EVENT name fields`, for a job's sender and for watchers.
struct JobEvent {
    std::string_view name;
    protocol::Fields fields;
    ClientNumber sender = 0;
};

[[nodiscard]] std::string board_text(const Situation& situation);
[[nodiscard]] protocol::Fields status_fields(const Situation& situation);
/// `length`, and `moves` unless there are too many.
[[nodiscard]] protocol::Fields plan_fields(std::span<const planner::Move> moves);

/// For the move that the first job has just made.
[[nodiscard]] JobEvent moved_event(const Situation& situation);
[[nodiscard]] JobEvent done_event(const Situation& situation, const Job& job,
                                  const std::optional<Score>& score);
[[nodiscard]] JobEvent failed_event(const Situation& situation, const Job& job,
                                    const protocol::Refusal& failure);

}  // namespace hanoi::daemon
