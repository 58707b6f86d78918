// How much the daemon adds to the arm's own time: a tower on the emulated Dobot, in real time, at 115200
// baud.
#include <cstdio>
#include <ctime>

#include <fmt/format.h>

#include "tests/support/rig/emulated_rig.hpp"

namespace hanoi::test {
namespace {

constexpr int dwell_ms = 300;
constexpr double target_ratio = 1.03;
constexpr double target_core_share = 0.05;

double cpu_seconds(const Process& process) {
    clockid_t clock{};
    timespec used{};
    clock_getcpuclockid(process.id(), &clock);
    clock_gettime(clock, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

/// Prints the row, and says whether the targets were met.
bool time_solve(std::string_view name, RigOptions options) {
    options.dwell_ms = dwell_ms;
    options.emulator_arguments = {"--speed", "1", "--paced"};
    EmulatedRig rig{options};
    Client client = rig.start();
    rig.recover(client, "AAA");
    const std::string estimate = client.ok("plan")["seconds"];
    const Said before = rig.arm();
    const double cpu_before = cpu_seconds(rig.daemon().process());

    const auto began = std::chrono::steady_clock::now();
    client.play("solve");
    const double took = std::chrono::duration<double>{std::chrono::steady_clock::now() - began}.count();

    const double core_share = (cpu_seconds(rig.daemon().process()) - cpu_before) / took;
    const Said after = rig.arm();
    const auto switches = static_cast<double>(after.number("tool_commands") - before.number("tool_commands"));
    const double own =
        std::stod(after["motion_seconds"]) - std::stod(before["motion_seconds"]) + switches * dwell_ms / 1000;
    fmt::print("| {} | {} | {:.2f} | {:.2f} | {:.3f} | {:.1f}% |\n", name, estimate, own, took, took / own,
               100 * core_share);
    return after["board"] == "CCC" && took / own <= target_ratio && core_share < target_core_share;
}

}  // namespace
}  // namespace hanoi::test

int main() try {
    fmt::print(
        "| Board | `plan`'s estimate, s | Motion and dwell (baseline), s | Solve, s | Ratio | Share of a "
        "core |\n"
        "|---|---|---|---|---|---|\n");
    const bool stacked = hanoi::test::time_solve("stacked", {});
    const bool flat = hanoi::test::time_solve("flat", {.flat = true});
    return stacked && flat ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_arm_time: %s\n", error.what());
    return 1;
}
