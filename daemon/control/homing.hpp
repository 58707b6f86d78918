#pragma once

#include "calibration/rig.hpp"
#include "daemon/control/arm_channel.hpp"
#include "daemon/game/situation.hpp"

namespace hanoi::daemon {

/// The way straight up that comes before homing, whose sweep would otherwise go through the pegs.
/// Where there is none, it throws protocol::Refusal unless the operator has said that the way is `clear`.
[[nodiscard]] Route rise_before_homing(const Situation& situation, const ArmChannel& arm,
                                       const calibration::Setup& setup, bool clear);

}  // namespace hanoi::daemon
