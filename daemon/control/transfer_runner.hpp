#pragma once

#include <cstddef>
#include <optional>

#include "calibration/paths/step.hpp"
#include "daemon/control/arm_channel.hpp"
#include "daemon/control/recorder.hpp"
#include "daemon/people/audience.hpp"
#include "daemon/system/metrics.hpp"

namespace hanoi::daemon {

/// Carries one disk from cell to cell. Its progress lives here and not in the coroutine, and every step may
/// be repeated, so a run that a stop destroyed can be taken up again in any phase.
class TransferRunner {
public:
    TransferRunner(async::Loop& loop, Situation& situation, ArmChannel& arm, Recorder& recorder,
                   Audience& audience, Metrics& metrics);

    [[nodiscard]] bool in_progress() const { return progress_.has_value(); }
    /// The move, disk and phase, for a pose event.
    [[nodiscard]] protocol::Fields describe() const;

    /// Plans the job's next move, from that pose.
    void prepare(const Job& job, hardware::Point tool);
    /// Makes the prepared move, or the rest of it. Gives the pose where it ends.
    async::Task<hardware::Point> run(Job& job);
    /// Call after destroying run().
    void interrupted();
    void discard() { progress_.reset(); }

private:
    struct Progress {
        OpenMove move;
        calibration::Steps steps;
        std::size_t next = 0;
        /// Where the last finished step ended, and where the descent to the disk began.
        hardware::Point tool;
        hardware::Point above_disk;
        async::Instant began;
        int missed_picks = 0;
        bool placed = false;
        bool announced = false;
    };

    async::Task<> take_step(Job& job, calibration::Step step);
    async::Task<> pick(const Job& job, hardware::Point cell);
    async::Task<> place(Job& job);
    /// False only if a sensor still contradicts it once the air has had time to follow.
    async::Task<bool> grip_becomes(hardware::GripReading expected, const Job& job);
    async::Task<> require_known_board();
    async::Task<> give_up(hardware::FaultKind kind, std::string_view what_happened, std::string_view remedy);
    void announce();

    async::Loop& loop_;
    Situation& situation_;
    ArmChannel& arm_;
    Recorder& recorder_;
    Audience& audience_;
    Metrics& metrics_;
    std::optional<Progress> progress_;
};

}  // namespace hanoi::daemon
