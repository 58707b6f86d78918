#pragma once

#include <cstdint>
#include <optional>

#include "hardware/dobot/alarms.hpp"
#include "hardware/dobot/channel.hpp"

namespace hanoi::hardware::dobot {

/// Watches the arm's alarms, and the two signs of a restart: alarm 0x00, and a clock that went backwards.
class Health {
public:
    explicit Health(Channel& channel) : channel_{channel} {}

    /// Forgets any restart so far, clears the alarms, and gives the ones that were set.
    async::Task<Alarms> start_afresh();
    /// Reads the alarms, leaving out 0x00.
    async::Task<Alarms> read_alarms();
    async::Task<> read_clock();
    async::Task<> clear_alarms();

    /// As far as the readings since start_afresh() show.
    [[nodiscard]] bool restarted() const { return restarted_; }
    /// The alarms that came straight back when they were last cleared, and that homing may cure.
    [[nodiscard]] const Alarms& awaiting_homing() const { return awaiting_homing_; }

private:
    Channel& channel_;
    std::optional<std::uint32_t> uptime_ms_;
    bool restarted_ = false;
    Alarms awaiting_homing_;
};

}  // namespace hanoi::hardware::dobot
