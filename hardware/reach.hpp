#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "hardware/point.hpp"
#include "hardware/settings.hpp"

namespace hanoi::hardware {

/// Where an arm can put its tool. It needs no port.
class Reach {
public:
    /// Nothing for a point in reach, and otherwise the reason, such as "it is 400.0 mm from the base, and…".
    using Rule = std::function<std::optional<std::string>(Point)>;

    /// Everywhere.
    Reach() = default;
    explicit Reach(Rule rule) : rules_{std::move(rule)} {}
    /// What is left of this inside the limits, if there are any.
    [[nodiscard]] Reach within(const std::optional<TravelLimits>& limits) const;

    [[nodiscard]] bool contains(Point point) const { return !reason_against(point); }
    /// Nothing for a point in reach, and otherwise "(400.0, 0.0, 0.0) is out of reach: " and the reason.
    [[nodiscard]] std::optional<std::string> why_not(Point point) const;
    /// The same for every point of a straight line.
    [[nodiscard]] std::optional<std::string> why_not(Point from, Point to) const;
    /// As why_not(), for a move that is about to run: an arm that was left out of reach may come back in.
    [[nodiscard]] std::optional<std::string> why_not_move(Point from, Point to) const;

private:
    [[nodiscard]] std::optional<std::string> reason_against(Point point) const;

    std::vector<Rule> rules_;
};

/// A straight move from rest to rest, with a trapezoid for its speed.
struct Trapezoid {
    double distance_mm;
    double speed_mm_s;
    double acceleration_mm_s2;

    [[nodiscard]] double seconds() const;
    [[nodiscard]] double distance_after(double elapsed_seconds) const;
    [[nodiscard]] double seconds_to_cover(double covered_mm) const;
};

/// The time of a straight move at a fraction of the configured speed, and at the full acceleration.
[[nodiscard]] double move_seconds(const ArmSettings& arm, Point from, Point to, double speed_fraction = 1);

/// Such as "(230.0, -70.0, -52.0)".
[[nodiscard]] std::string describe(Point point);

}  // namespace hanoi::hardware
