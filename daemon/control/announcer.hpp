#pragma once

#include <string>

#include "daemon/control/job_runner.hpp"

namespace hanoi::daemon {

/// Tells watchers and systemd when the status changes in a way that no job's event covers, and sends poses.
class Announcer {
public:
    Announcer(async::Loop& loop, const Situation& situation, ArmChannel& arm, const JobRunner& runner,
              const Audience& audience, async::Condition& changed);

private:
    [[nodiscard]] std::optional<protocol::Fields> pose_fields() const;
    async::Task<> follow_status();
    void pose_changed();

    async::Loop& loop_;
    const Situation& situation_;
    const ArmChannel& arm_;
    const JobRunner& runner_;
    const Audience& audience_;
    async::Condition& changed_;
    async::Instant pose_sent_at_;
    async::Pending pose_due_;
    async::Task<> following_;
};

}  // namespace hanoi::daemon
