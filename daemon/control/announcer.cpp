#include "daemon/control/announcer.hpp"

#include <utility>

#include <fmt/format.h>

#include "daemon/system/notifier.hpp"

namespace hanoi::daemon {
namespace {

constexpr std::chrono::milliseconds least_pose_interval{40};

/// The status, less what changes with each move of a running job.
std::string gist_of(const protocol::Fields& status, bool moving) {
    if (!moving) {
        return status.text();
    }
    std::string gist;
    for (const char* key : {"state", "homed", "calibrated", "next"}) {
        gist += status.find(key).value_or("");
    }
    return gist;
}

}  // namespace

Announcer::Announcer(async::Loop& loop, const Situation& situation, ArmChannel& arm, const JobRunner& runner,
                     const Audience& audience, async::Condition& changed)
    : loop_{loop}, situation_{situation}, arm_{arm}, runner_{runner}, audience_{audience}, changed_{changed} {
    arm.on_pose = [this](hardware::Point) { pose_changed(); };
    following_ = follow_status();
    following_.start();
}

std::optional<protocol::Fields> Announcer::pose_fields() const {
    const auto& pose = arm_.pose();
    if (!pose) {
        return std::nullopt;
    }
    return protocol::Fields{}
        .add("x", pose->x, 2)
        .add("y", pose->y, 2)
        .add("z", pose->z, 2)
        .add("holding", name(situation_.supervisor.holding()))
        .add_all(runner_.transfer().describe());
}

async::Task<> Announcer::follow_status() {
    std::string announced;
    for (;;) {
        co_await changed_.wait();
        const protocol::Fields status = status_fields(situation_);
        const std::string gist = gist_of(status, situation_.moving());
        if (std::exchange(announced, gist) != gist) {
            audience_.tell_watchers("state", status);
            const auto reason = status.find("reason");
            Notifier::status(fmt::format("{}, board {}{}", name(situation_.state()), board_text(situation_),
                                         reason ? ": " + *reason : ""));
        }
    }
}

/// A pose that comes too soon is held back, not dropped, so the last one sent is where the arm is.
void Announcer::pose_changed() {
    if (pose_due_) {
        return;
    }
    pose_due_ = loop_.after(pose_sent_at_ + least_pose_interval - async::Loop::now(), [this] {
        pose_due_.reset();
        pose_sent_at_ = async::Loop::now();
        if (const auto fields = pose_fields()) {
            audience_.tell_pose(*fields);
        }
    });
}

}  // namespace hanoi::daemon
