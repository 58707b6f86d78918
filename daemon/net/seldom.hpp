#pragma once

#include <chrono>

#include "hardware/async/loop.hpp"

namespace hanoi::daemon::net {

/// Keeps a warning that clients can cause from filling the log.
class Seldom {
public:
    /// True at most once a minute.
    [[nodiscard]] bool due() {
        if (async::Loop::now() < next_) {
            return false;
        }
        next_ = async::Loop::now() + std::chrono::minutes{1};
        return true;
    }

private:
    async::Instant next_;
};

}  // namespace hanoi::daemon::net
