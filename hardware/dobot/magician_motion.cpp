#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "hardware/dobot/driver.hpp"
#include "hardware/dobot/kinematics.hpp"
#include "hardware/dobot/magician.hpp"
#include "hardware/dobot/setup.hpp"
#include "hardware/driving.hpp"

namespace hanoi::hardware::dobot {
namespace {

constexpr double usual_homing_seconds = 20;
/// Homing, and the rise before it, only have to end clear of the board.
constexpr double unhomed_tolerance_mm = 5;
/// The pose may lag behind the end of a move.
constexpr double pose_settling_seconds = 0.5;
constexpr std::chrono::milliseconds pose_settling_gap{5};
/// A move that follows another this closely needs no fresh look at the arm.
constexpr std::chrono::milliseconds verification_lasts{20};

/// Generous, as the firmware caps speeds without saying so.
double allowed_seconds(double predicted_seconds) {
    return 3 * predicted_seconds + 3;
}

/// The factory's pose may be inside the board, so only the lab can choose it.
ArmFault factory_home_fault(std::string_view cause) {
    return {
        FaultKind::alarm,
        fmt::format("{}, so it was not homed: the factory's pose is low enough to hit a board. If nothing "
                    "stands there or on the way, set arm.home_mm to [{}, {}, {}] and restart hanoid",
                    cause, factory_home.x, factory_home.y, factory_home.z)};
}

}  // namespace

async::Task<> Magician::home() {
    co_await begin_operation();
    co_await check_alarms(true);
    const Point home = driver.home(arm_);
    co_await write_home_pose(home);
    co_await start_queue();
    homed_ = false;
    verified_at_ = {};
    const bool accepted = co_await queue_.add(queue_request(Command::home, Params{}.u32(0)));
    co_await await_queue({.predicted_seconds = usual_homing_seconds, .homing = true});
    co_await check_alarms(true);
    if (!accepted) {
        throw ArmFault{
            FaultKind::position_lost,
            "too many replies were lost to tell whether the arm homed; check its cable, then reset "
            "and home it"};
    }
    co_await clear_alarms();
    if (!health_.awaiting_homing().empty()) {
        throw alarm_fault(health_.awaiting_homing());
    }
    co_await confirm_arrival(home, unhomed_tolerance_mm);
    homed_ = true;
}

/// A bad pose, left by another program, would drive the arm into its own base.
async::Task<> Magician::write_home_pose(Point home) {
    require_reach(reach_, home, home);
    const Frame request = write_request(Command::home_pose, Params{}.point(home).f32({0}));
    const auto written = co_await channel_.probe(request);
    const auto read_back = co_await channel_.probe(read_request(Command::home_pose));
    if (!written || !read_back) {
        co_await clear_alarms();
    }
    // Firmware that does not tell has either taken our pose or kept the factory's.
    const Point stored = read_back ? read_back->point_at(0) : factory_home;
    const double tolerance_mm = capabilities().pose_tolerance_mm;
    if (distance(stored, home) < tolerance_mm) {
        co_return;
    }
    if (distance(stored, factory_home) < tolerance_mm) {
        throw factory_home_fault(
            read_back ? "the arm's firmware ignores a new home pose"
                      : "the arm does not tell its home pose (id 30), and may keep the factory's");
    }
    throw ArmFault{
        FaultKind::alarm,
        fmt::format("the arm keeps {} as its home pose in place of {}, so it was not homed; switch it "
                    "off and on, or reflash it",
                    describe(stored), describe(home))};
}

async::Task<> Magician::start_queue() {
    if (queue_running_) {
        co_return;
    }
    co_await queue_.start();
    // Some firmware accepts commands and runs none, so the marker has to be seen to run.
    if (health_.awaiting_homing().empty()) {
        co_await await_queue({});
    }
    queue_running_ = true;
}

async::Task<> Magician::move_to(Motion motion) {
    co_await begin_operation();
    co_await confirm_start();
    require_reach(reach_, pose_, motion.target);
    co_await start_queue();
    co_await set_speed(motion.speed_fraction);

    const Watch watch{.predicted_seconds = move_seconds(arm_, pose_, motion.target, motion.speed_fraction),
                      .carrying = motion.carrying};
    // An arm that has lost steps would fail the usual checks again, and never get clear of the board to home.
    const double tolerance_mm = capabilities().pose_tolerance_mm;
    const bool rising_unhomed = !homed_ && horizontal_distance(pose_, motion.target) < tolerance_mm &&
                                motion.target.z > pose_.z - tolerance_mm;
    co_await run_move(motion.target, watch, checks_lost_steps_ && !rising_unhomed);
    co_await confirm_arrival(motion.target, rising_unhomed ? unhomed_tolerance_mm : tolerance_mm);
    if (motion.carrying) {
        co_await confirm_grip();
    }
    verified_at_ = async::Loop::now();
}

/// Lost replies can hide whether the arm took the move. If the queue has then run dry with the arm still at
/// the start, it did not, and the same line is safe to send again.
async::Task<> Magician::run_move(Point target, Watch watch, bool check_steps) {
    constexpr int most_runs = 2;
    const Point start = pose_;
    const double tolerance_mm = capabilities().pose_tolerance_mm;
    for (int runs = 0; runs < most_runs; ++runs) {
        const bool accepted = co_await queue_.add(straight_move(target));
        if (check_steps) {
            co_await queue_.add(queue_request(Command::lost_step_check));
        }
        co_await await_queue(watch);
        if (accepted) {
            co_return;
        }
        co_await look_on_the_way(watch);
        if (distance(pose_, start) > tolerance_mm || distance(pose_, target) <= tolerance_mm) {
            co_return;
        }
    }
    throw ArmFault{
        FaultKind::alarm,
        "a move was lost twice on its way to the arm, which has not moved; check its cable, then reset"};
}

/// A line is only as safe as its start, so the arm has to be where the caller last saw it.
async::Task<> Magician::confirm_start() {
    if (async::Loop::now() < std::exchange(verified_at_, {}) + verification_lasts &&
        health_.awaiting_homing().empty()) {
        co_return;
    }
    const Point last_seen = pose_;
    co_await check_alarms();
    if (!health_.awaiting_homing().empty()) {
        throw alarm_fault(health_.awaiting_homing());
    }
    co_await read_pose();
    if (const double moved = distance(pose_, last_seen);
        !hand_guiding_ && moved > 2 * capabilities().pose_tolerance_mm) {
        homed_ = false;
        throw ArmFault{
            FaultKind::position_lost,
            fmt::format("something moved the arm by {:.1f} mm; keep clear, then reset and home it", moved)};
    }
}

async::Task<> Magician::set_speed(double fraction) {
    if (speed_fraction_ != fraction) {
        speed_fraction_.reset();
        co_await channel_.ask(speed_request(arm_, fraction));
        speed_fraction_ = fraction;
    }
}

async::Task<> Magician::await_queue(Watch watch) {
    const async::Instant started = async::Loop::now();
    const async::Instant deadline = channel_.deadline_in(allowed_seconds(watch.predicted_seconds));
    async::Instant next_look = started + pose_report_interval;
    double still_moving = 0;
    co_await queue_.mark_end();
    while (true) {
        const async::Instant asked = async::Loop::now();
        const bool finished = co_await queue_.finished();
        if (finished) {
            break;
        }
        still_moving = async::to_seconds(asked - started);
        if (asked >= next_look || asked > deadline) {
            next_look = std::max(next_look + pose_report_interval, asked);
            if (!schedule_.ends_now(watch.predicted_seconds, still_moving)) {
                co_await look_on_the_way(watch);
            }
        }
        if (asked > deadline) {
            homed_ = false;
            throw ArmFault{
                FaultKind::position_lost,
                fmt::format("the arm did not finish its command in {:.1f} s; check that nothing holds "
                            "it, then reset and home it",
                            still_moving)};
        }
        const async::Instant next_poll =
            asked + async::from_seconds(schedule_.gap(watch.predicted_seconds, still_moving));
        co_await loop_.sleep(std::min(next_poll, next_look) - async::Loop::now());
    }
    if (!watch.homing) {
        schedule_.learn(watch.predicted_seconds, still_moving);
    }
}

/// An alarm or a restart may stall the index for good, so waiting on that alone is not enough.
async::Task<> Magician::look_on_the_way(Watch watch) {
    co_await health_.read_clock();
    co_await check_alarms(watch.homing);
    co_await read_pose();
    listener_.pose_changed(pose_);
    if (watch.carrying) {
        co_await confirm_grip();
    }
}

/// The index also passes a move that was refused or cut short.
async::Task<> Magician::confirm_arrival(Point target, double tolerance_mm) {
    const async::Instant deadline = channel_.deadline_in(pose_settling_seconds);
    while (true) {
        const bool overdue = async::Loop::now() > deadline;
        co_await check_alarms();
        co_await read_pose();
        listener_.pose_changed(pose_);
        if (overdue || distance(pose_, target) <= tolerance_mm) {
            break;
        }
        co_await loop_.sleep(pose_settling_gap);
    }
    homed_ = homed_ && distance(pose_, target) <= tolerance_mm;
    require_arrival(pose_, target, tolerance_mm);
}

async::Task<> Magician::confirm_grip() {
    const GripReading grip = co_await sense_grip();
    if (grip == GripReading::empty) {
        throw disk_lost_fault(pose_);
    }
}

}  // namespace hanoi::hardware::dobot
