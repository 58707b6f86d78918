#pragma once

#include <span>
#include <string>

#include "daemon/journal/snapshot.hpp"
#include "daemon/journal/sqlite.hpp"

/// The journal's schema, and the way between its rows and our structs.
namespace hanoi::daemon::tables {

extern const char* const schema;

void write_snapshot(sqlite::Database& database, const Snapshot& snapshot);
void append_history(sqlite::Database& database, std::span<const HistoryEntry> entries, std::size_t kept);

/// Throws std::invalid_argument at a value that we cannot have written.
[[nodiscard]] Recorded read_all(sqlite::Database& database, const planner::Puzzle& puzzle);

}  // namespace hanoi::daemon::tables
