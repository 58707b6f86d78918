// The part of GrblArm that notices alarms, halts the machine and brings it back.

#include <optional>
#include <utility>

#include <fmt/format.h>

#include "hardware/grbl/grbl_arm.hpp"

namespace hanoi::hardware::grbl {
namespace {

bool in_motion(State state) {
    return state == State::jog || state == State::run || state == State::slowing;
}

bool takes_lines(State state) {
    return state == State::idle || state == State::alarm;
}

}  // namespace

void GrblArm::hear(std::string_view line) {
    const Reply reply = parse_reply(line);
    session_.hear(reply);
    if (std::holds_alternative<Banner>(reply)) {
        hear_banner();
    } else if (const auto* alarm = std::get_if<Alarm>(&reply)) {
        hear_alarm(alarm->code);
    } else if (const auto* status = std::get_if<Status>(&reply)) {
        hear_state(status->state);
    } else if (line == "[MSG:Reset to continue]") {
        // In case the alarm's own line was lost.
        if (!alarmed()) {
            hear_alarm(1);
        }
        reset_ = Reset::needed;
    }
}

void GrblArm::start_afresh() {
    session_.forget();
    reset_ = Reset::none;
    lock_expected_ = true;
    homing_ = false;
}

void GrblArm::hear_banner() {
    tool_on_ = false;
    if (reset_ == Reset::under_way || reset_ == Reset::answered) {
        start_afresh();
        reset_ = Reset::answered;
    } else {
        note_restart(origin_sentence());
    }
}

void GrblArm::hear_alarm(int code) {
    if (reset_ == Reset::under_way) {
        return;
    }
    const bool limit = code == 1 || code == 2;
    const bool failed_homing = code >= 6 && code <= 9;
    const bool keeps_position = code == 2 || code == 4 || code == 5;
    if (limit) {
        reset_ = Reset::needed;
    } else if (failed_homing || code == 3) {
        reset_ = Reset::under_way;
    }
    homing_ = false;
    trip(keeps_position ? FaultKind::alarm : FaultKind::position_lost,
         fmt::format("Grbl raised alarm {}: {}{}", code, explain_alarm(code),
                     keeps_position ? "" : origin_sentence()));
}

void GrblArm::hear_state(State state) {
    if (!configured() || alarmed()) {
        return;
    }
    if (state == State::alarm && !lock_expected_) {
        trip(FaultKind::position_lost,
             fmt::format("Grbl has locked itself; home the machine{}", origin_sentence()));
    } else if (!takes_lines(state) && state != State::jog && state != State::home) {
        trip(FaultKind::alarm,
             fmt::format("Grbl is in the state {}, which we did not ask for; check its hold "
                         "button and door switch",
                         state_name(state)));
    }
}

std::optional<std::string> GrblArm::origin_advice() const {
    if (session_.settings().can_home()) {
        return std::nullopt;
    }
    return "Grbl has no homing switches ($22=0), so unless it last started with the tool on its origin mark, "
           "put the tool there and restart the controller";
}

std::string GrblArm::origin_sentence() const {
    const auto advice = origin_advice();
    return advice ? ". " + *advice : "";
}

void GrblArm::send_halt() noexcept {
    if (homing_) {
        // Nothing else interrupts homing, and no disk is held during it.
        homing_ = false;
        reset_ = Reset::under_way;
        channel().send(soft_reset);
    } else {
        channel().send(jog_cancel);
    }
}

async::Task<> GrblArm::come_to_rest() {
    co_await finish_reset();
    const State state = co_await stop_motion();
    if (takes_lines(state)) {
        // A cancel passes by a jog that is still in the receive buffer, so cancel again behind it.
        co_await session_.catch_up();
        co_await stop_motion();
    } else if (session_.line_outstanding()) {
        // The cycle start button would run that line, and only a reset drops it.
        co_await make_it_listen();
    }
}

async::Task<State> GrblArm::stop_motion() {
    constexpr double longest_braking_seconds = 30;
    constexpr double poll_seconds = 0.01;
    const auto deadline = channel().deadline(longest_braking_seconds);
    for (std::optional<State> before; async::Loop::now() < deadline;) {
        const Status status = co_await session_.status();
        if (!in_motion(status.state)) {
            co_return status.state;
        }
        // Only once, since a cancel that meets the end of the jog leaves Grbl suspended.
        if (std::exchange(before, status.state) != status.state) {
            channel().send(status.state == State::jog ? jog_cancel : feed_hold);
        }
        co_await channel().pause(poll_seconds);
    }
    throw ArmFault{FaultKind::disconnected, "Grbl does not stop; switch the machine off"};
}

async::Task<State> GrblArm::make_it_listen() {
    co_await finish_reset();
    Status status = co_await session_.status();
    // Our own moves are jogs, which a hold cancels, so there is nothing for a cycle start to resume.
    if (status.state == State::hold && configured() && !session_.line_outstanding()) {
        channel().send(cycle_start);
        co_await session_.catch_up();
        status = co_await session_.status();
    }
    if (!takes_lines(status.state)) {
        reset_ = Reset::needed;
        co_await finish_reset();
        status = co_await session_.status();
    }
    if (!takes_lines(status.state)) {
        throw ArmFault{
            FaultKind::disconnected,
            fmt::format("Grbl takes no commands in the state {}; check its door switch and buttons",
                        state_name(status.state))};
    }
    co_return status.state;
}

/// Grbl overlooks a reset for half a second after a limit alarm, so it may take more than one.
async::Task<> GrblArm::finish_reset() {
    for (int attempt = 0; reset_ == Reset::needed || reset_ == Reset::under_way; ++attempt) {
        if (attempt == gcode::most_tries) {
            throw channel().silence();
        }
        if (reset_ == Reset::needed || attempt > 0) {
            reset_ = Reset::under_way;
            channel().send(soft_reset);
        }
        co_await channel().wait_for([this] { return reset_ != Reset::under_way; },
                                    channel().deadline(gcode::reply_seconds));
    }
    if (reset_ == Reset::answered) {
        // Each try that got through earns a banner, and all of those come before this report.
        co_await session_.status();
        reset_ = reset_ == Reset::answered ? Reset::none : reset_;
    }
}

async::Task<> GrblArm::unlock() {
    const State state = co_await make_it_listen();
    if (state == State::alarm && alarmed()) {
        co_await run("$X");
        lock_expected_ = false;
    }
}

}  // namespace hanoi::hardware::grbl
