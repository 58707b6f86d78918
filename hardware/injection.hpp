#pragma once

#include <string>
#include <string_view>

namespace hanoi::hardware {

enum class InjectionKind {
    unplug,
    silence,
    restart,
    alarm,
    lost_steps,
    missed_pick,
    dropped_disk,
    moved_by_hand,
    split_reply,
    short_reply,
    corrupt_reply,
    late_reply,
    lost_reply,
};

/// What an injection counts as it waits for its moment. A step is a motion or a tool command.
enum class Trigger { now, motion, tool, step };

/// A fault to be staged by the simulated arm or an emulator.
struct Injection {
    InjectionKind kind = InjectionKind::unplug;
    /// Seconds or millimetres, where the kind has a size.
    double amount = 0;
    Trigger trigger = Trigger::now;
    /// 1 is the next such command.
    int count = 1;
    /// How much of that motion's way has been covered, from 0 to 1.
    double fraction = 0;

    bool operator==(const Injection&) const = default;
};

/// Reads KIND[=AMOUNT][@WHEN], such as `restart`, `late-reply=2@tool:1` or `unplug@motion:3:50%`.
/// Throws std::invalid_argument.
[[nodiscard]] Injection parse_injection(std::string_view text);

/// Whether it acts on the next reply, and not on the arm.
[[nodiscard]] bool spoils_reply(InjectionKind kind);

/// The syntax and every kind, in lines for `--help`.
[[nodiscard]] std::string injection_help();

}  // namespace hanoi::hardware
