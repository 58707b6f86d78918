#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace hanoi::hardware {

/// Where a disk truly is.
struct DiskPlace {
    enum class Kind { on_spot, in_tool, astray };

    Kind kind = Kind::on_spot;
    /// On a spot: its number, and how many disks lie under this one.
    std::size_t spot = 0;
    std::size_t height = 0;

    bool operator==(const DiskPlace&) const = default;
};

/// What a simulated machine has done since it was made.
struct Tally {
    std::size_t motions = 0;
    std::size_t homings = 0;
    std::size_t tool_commands = 0;
    /// In the arm's own time, whatever the simulation's speed. Homing is left out.
    double motion_seconds = 0;
};

/// The truth behind the simulated arm or an emulator, and the way to stage faults. Disks are listed smallest
/// first, and bad arguments throw std::invalid_argument.
class Simulation {
public:
    virtual ~Simulation() = default;

    /// Puts each disk on its spot, smaller on larger, taking it from the tool. Forgets the mishaps.
    /// An empty list takes every disk off the table.
    virtual void arrange(const std::vector<std::size_t>& spot_of_disk) = 0;
    /// The same from a letter for each disk's peg, as in "CAA", on either kind of board.
    virtual void arrange_layout(std::string_view layout) = 0;

    [[nodiscard]] virtual std::vector<DiskPlace> disks() const = 0;
    /// A letter for each disk's peg; '^' for one in the tool, '?' for one astray or not where the rules
    /// allow.
    [[nodiscard]] virtual std::string layout() const = 0;
    /// Each collision, dropped disk and pick at nothing since the disks were last arranged, in words.
    [[nodiscard]] virtual const std::vector<std::string>& mishaps() const = 0;
    [[nodiscard]] virtual Tally tally() const = 0;

    /// See parse_injection(). Even a fault for `now` strikes on a later turn of the loop.
    virtual void inject(std::string_view fault) = 0;
};

}  // namespace hanoi::hardware
