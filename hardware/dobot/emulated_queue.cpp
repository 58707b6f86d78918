#include <algorithm>
#include <cmath>
#include <utility>

#include "hardware/dobot/emulated_magician.hpp"
#include "hardware/dobot/kinematics.hpp"

namespace hanoi::hardware::dobot {
namespace {

constexpr double emulated_homing_seconds = 20;

/// Where a line leaves the arm's reach, to the millimetre, if it does.
std::optional<Point> where_reach_ends(const Reach& reach, Point from, Point to) {
    if (!reach.why_not_move(from, to)) {
        return std::nullopt;
    }
    const Point step = (to - from) * (1 / distance(from, to));
    Point point = from;
    while (reach.contains(point + step)) {
        point = point + step;
    }
    return point;
}

}  // namespace

std::optional<Params> EmulatedMagician::enqueue(const Frame& request) {
    if (queue_.size() == queue_depth) {
        return std::nullopt;
    }
    queue_.push_back({request, ++last_issued_});
    run_queue();
    return Params{}.u64(last_issued_);
}

void EmulatedMagician::run_queue() {
    if (started_ && !running_ && !queue_.empty()) {
        const Queued next = std::move(queue_.front());
        queue_.pop_front();
        running_ = next.index;
        run(next.command);
    }
}

void EmulatedMagician::run(const Frame& command) {
    switch (command.command) {
        case Command::move: run_move(command.params); break;
        case Command::home: run_homing(); break;
        case Command::wait: finish_soon(command.params.u32_at(0) / 1000.0); break;
        default: finish_soon(); write(command);
    }
}

void EmulatedMagician::run_move(const Params& params) {
    const bool in_alarm = alarms_.size() > alarms_.count(alarm::was_reset);
    if (in_alarm && !controller_.has_variant("moves-in-alarm")) {
        refuse(*alarms_.rbegin());
        return;
    }
    const auto mode = static_cast<MoveMode>(params.u8_at(0));
    const Point target = params.point_at(1);
    if (mode > MoveMode::straight) {
        refuse(alarm::undefined_command);
    } else if (!magician_reach(tool_offset()).contains(target)) {
        refuse(joints_at(target, tool_offset()) ? alarm::target_past_limit : alarm::target_out_of_reach);
    } else if (mode == MoveMode::jump) {
        const Params& jump = settings_.at(Command::jump_heights);
        const double higher_end = std::max(machine_.pose().z, target.z);
        const double top = std::fmax(higher_end, std::fmin(higher_end + jump.f32_at(0), jump.f32_at(4)));
        run_legs({at_height(machine_.pose(), top), at_height(target, top), target});
    } else {
        run_legs({target});
    }
}

void EmulatedMagician::run_legs(std::vector<Point> corners) {
    if (corners.empty()) {
        unsettled_readings_ = controller_.has_variant("unsettled-pose") ? 2 : 0;
        finish();
        return;
    }
    const Point corner = corners.front();
    corners.erase(corners.begin());
    const auto edge = where_reach_ends(magician_reach(tool_offset()), machine_.pose(), corner);
    const auto rate = [this](std::size_t value_at, std::size_t ratio_at) {
        const double percent = std::fmin(settings_.at(Command::speed_ratios).f32_at(ratio_at), 100);
        return std::fmin(std::fmax(settings_.at(Command::line_speeds).f32_at(value_at) * percent / 100, 0.01),
                         1e6);
    };
    machine_.move(edge.value_or(corner), rate(0, 0), rate(8, 4), [this, edge, corners] {
        if (edge) {
            refuse(alarm::path_past_limit);
        } else {
            run_legs(corners);
        }
    });
}

void EmulatedMagician::run_homing() {
    const Point home = settings_.at(Command::home_pose).point_at(0);
    if (!std::isfinite(distance(home, {}))) {
        refuse(alarm::target_out_of_reach);
        return;
    }
    machine_.home(home, emulated_homing_seconds, [this] {
        at_limit_ = false;
        if (controller_.has_variant("homing-alarm")) {
            alarms_.insert(alarm::at_limit + 1);
        }
        finish();
    });
}

void EmulatedMagician::refuse(std::size_t code) {
    alarms_.insert(code);
    if (!controller_.has_variant("stalled-index")) {
        finish_soon();
    }
}

void EmulatedMagician::finish_soon(double seconds) {
    finishing_ = machine_.after(seconds, [this] { finish(); });
}

void EmulatedMagician::finish() {
    last_finished_ = std::exchange(running_, std::nullopt).value_or(last_finished_);
    run_queue();
}

void EmulatedMagician::force_stop() {
    started_ = false;
    machine_.halt();
    finishing_.reset();
    finish();
}

void EmulatedMagician::clear_queue() {
    queue_.clear();
    if (controller_.has_variant("index-restarts")) {
        last_issued_ = last_finished_ = 0;
        running_ = running_ ? std::optional<std::uint64_t>{0} : std::nullopt;
    }
}

}  // namespace hanoi::hardware::dobot
