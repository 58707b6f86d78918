#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>

#include "daemon/journal/snapshot.hpp"
#include "daemon/journal/sqlite.hpp"

namespace hanoi::daemon {

/// A journal that must not be used. It is left as it was found, and the message says what to do.
class UnusableJournal : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

struct BoardShape {
    std::size_t pegs = 3;
    std::size_t disks = 3;
    std::string kind = "stacked";

    bool operator==(const BoardShape&) const = default;
};

/// The latest Snapshot and the history, in an SQLite file. Calls block, and come from one thread at a time.
class Journal {
public:
    static constexpr int format = 1;

    /// Creates the file if there is none. Throws UnusableJournal.
    Journal(std::filesystem::path file, BoardShape shape);

    /// Throws UnusableJournal.
    [[nodiscard]] Recorded read();
    /// All or nothing, and synced to disk before it returns. Throws sqlite::Error.
    void write(const Snapshot& snapshot, std::span<const HistoryEntry> new_entries, std::size_t entries_kept);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

private:
    void check_identity();
    [[noreturn]] void refuse(const std::string& problem, const std::string& remedy) const;
    [[noreturn]] void refuse_damaged(const std::string& detail) const;

    std::filesystem::path file_;
    BoardShape shape_;
    std::optional<sqlite::Database> database_;
};

}  // namespace hanoi::daemon
