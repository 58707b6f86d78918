#pragma once

#include <memory>

#include "calibration/rig.hpp"
#include "config/config.hpp"
#include "daemon/calibrating/calibrator.hpp"
#include "daemon/control/announcer.hpp"
#include "daemon/control/recovery.hpp"
#include "daemon/people/access.hpp"
#include "daemon/people/turn_keeper.hpp"
#include "daemon/system/state_lock.hpp"

namespace hanoi::daemon {

/// The daemon's parts, wired together. Each is given only the parts above it; commands may use them all.
struct Station {
    /// Locks the state directory and reads the journal, but does not open the port. Throws if it cannot.
    Station(async::Loop& event_loop, config::Config configuration, std::optional<calibration::Rig> rig);

    /// In force from the next job that is accepted.
    void use_rig(std::optional<calibration::Rig> rig);

    async::Loop& loop;
    config::Config config;
    const hardware::Driver& driver;
    const calibration::Setup setup;
    /// Notified when anything happens that a status, a `wait` or a turn may depend on.
    async::Condition changed{loop};
    Metrics metrics;
    Audience audience;
    GuessBrake guesses;
    bool shutting_down = false;

    StateLock lock{config.state_directory};
    Journal journal;
    const std::unique_ptr<Situation> situation;
    Recorder recorder{loop, journal, *situation, config.arm.driver, config.daemon.limits};
    Searches searches{loop, config.daemon.limits, audience};
    FaultAlert alert{loop, config.daemon.on_fault};
    ArmChannel arm{loop, config.arm, config.simulation};
    JobRunner runner{loop, *situation, arm, recorder, audience, metrics, changed};
    Recovery recovery{*situation, arm, runner, recorder, searches, alert, metrics, changed};
    Calibrator calibrator{loop, *situation, arm, runner, recorder, recovery, audience, changed};
    TurnKeeper turns{config.daemon.turns, *situation, runner, audience, changed};
    Announcer announcer{loop, *situation, arm, runner, audience, changed};
};

/// The reply to `rig`.
[[nodiscard]] protocol::Fields rig_fields(const Station& station);

}  // namespace hanoi::daemon
