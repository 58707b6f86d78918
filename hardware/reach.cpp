#include "hardware/reach.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>

namespace hanoi::hardware {
namespace {

std::optional<std::string> outside_travel(const TravelLimits& limits, Point point) {
    // Firmware rounds its positions, and an arm at the end of its travel is still inside.
    constexpr double rounding_mm = 0.01;
    constexpr std::array<std::pair<char, double Point::*>, 3> axes{
        {{'x', &Point::x}, {'y', &Point::y}, {'z', &Point::z}}};
    for (const auto& [name, axis] : axes) {
        if (point.*axis < limits.min.*axis - rounding_mm || point.*axis > limits.max.*axis + rounding_mm) {
            return fmt::format("{} travels from {:.1f} to {:.1f} mm", name, limits.min.*axis,
                               limits.max.*axis);
        }
    }
    return std::nullopt;
}

/// The first point of the line that satisfies the predicate, to the millimetre.
template <typename Predicate>
std::optional<Point> first_on_line(Point from, Point to, Predicate predicate) {
    constexpr double most_samples = 10'000;
    const int samples = static_cast<int>(std::fmin(distance(from, to), most_samples)) + 1;
    for (int sample = 0; sample <= samples; ++sample) {
        const Point point = from + (to - from) * (static_cast<double>(sample) / samples);
        if (predicate(point)) {
            return point;
        }
    }
    return std::nullopt;
}

double peak_speed(const Trapezoid& move) {
    return std::min(move.speed_mm_s, std::sqrt(move.distance_mm * move.acceleration_mm_s2));
}

}  // namespace

Reach Reach::within(const std::optional<TravelLimits>& limits) const {
    Reach narrowed = *this;
    if (limits) {
        narrowed.rules_.emplace_back([box = *limits](Point point) { return outside_travel(box, point); });
    }
    return narrowed;
}

std::optional<std::string> Reach::reason_against(Point point) const {
    if (!std::isfinite(point.x + point.y + point.z)) {
        return "its coordinates are not finite";
    }
    for (const Rule& rule : rules_) {
        if (auto reason = rule(point)) {
            return reason;
        }
    }
    return std::nullopt;
}

std::optional<std::string> Reach::why_not(Point point) const {
    if (const auto reason = reason_against(point)) {
        return fmt::format("{} is out of reach: {}", describe(point), *reason);
    }
    return std::nullopt;
}

std::optional<std::string> Reach::why_not(Point from, Point to) const {
    for (const Point end : {to, from}) {
        if (auto reason = why_not(end)) {
            return reason;
        }
    }
    if (const auto outside = first_on_line(from, to, [this](Point point) { return !contains(point); })) {
        return fmt::format("on the line from {} to {}, {}", describe(from), describe(to), *why_not(*outside));
    }
    return std::nullopt;
}

std::optional<std::string> Reach::why_not_move(Point from, Point to) const {
    return why_not(first_on_line(from, to, [this](Point point) { return contains(point); }).value_or(to), to);
}

double Trapezoid::seconds() const {
    const double peak = peak_speed(*this);
    return peak > 0 ? distance_mm / peak + peak / acceleration_mm_s2 : 0;
}

double Trapezoid::distance_after(double elapsed_seconds) const {
    const double peak = peak_speed(*this);
    const double ramp = peak / acceleration_mm_s2;
    const double elapsed = std::clamp(elapsed_seconds, 0.0, seconds());
    const double left = seconds() - elapsed;
    if (elapsed < ramp) {
        return acceleration_mm_s2 * elapsed * elapsed / 2;
    }
    if (left < ramp) {
        return distance_mm - acceleration_mm_s2 * left * left / 2;
    }
    return peak * (elapsed - ramp / 2);
}

double Trapezoid::seconds_to_cover(double covered_mm) const {
    const double peak = peak_speed(*this);
    const double ramp_mm = peak * peak / acceleration_mm_s2 / 2;
    const double covered = std::clamp(covered_mm, 0.0, distance_mm);
    if (covered <= ramp_mm) {
        return std::sqrt(2 * covered / acceleration_mm_s2);
    }
    if (distance_mm - covered <= ramp_mm) {
        return seconds() - std::sqrt(2 * (distance_mm - covered) / acceleration_mm_s2);
    }
    return (covered + ramp_mm) / peak;
}

double move_seconds(const ArmSettings& arm, Point from, Point to, double speed_fraction) {
    return Trapezoid{distance(from, to), arm.speed_mm_s * speed_fraction, arm.acceleration_mm_s2}.seconds();
}

std::string describe(Point point) {
    return fmt::format("({:.1f}, {:.1f}, {:.1f})", point.x, point.y, point.z);
}

}  // namespace hanoi::hardware
