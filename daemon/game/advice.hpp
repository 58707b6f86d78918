#pragma once

#include <string>
#include <vector>

#include "daemon/game/situation.hpp"

namespace hanoi::daemon {

/// The way back to play, for someone standing beside the arm. All empty when nothing is wrong.
struct Advice {
    std::string reason;
    std::string next;
    /// The commands in `next`, for programs.
    std::vector<std::string> steps;
};

[[nodiscard]] Advice advise(const Situation& situation);
[[nodiscard]] bool is_resumable(const Situation& situation);

/// A refusal with that code, whose message is the advice.
[[nodiscard]] protocol::Refusal refusal_with_advice(const Situation& situation, protocol::Code code);

}  // namespace hanoi::daemon
