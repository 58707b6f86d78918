#include "daemon/journal/journal.hpp"

#include <fstream>
#include <utility>

#include <fmt/format.h>

#include "daemon/journal/tables.hpp"

namespace hanoi::daemon {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t application_id = 0x48414E4F;  // "HANO"

std::string describe(const BoardShape& shape) {
    return fmt::format("a {} board of {} pegs and {} disks", shape.kind, shape.pegs, shape.disks);
}

std::int64_t pragma_value(sqlite::Database& database, const char* pragma) {
    sqlite::Statement row = database.query(pragma);
    return row.step() ? row.integer(0) : 0;
}

/// It gets its name only when it is whole, so an empty or partial journal is always a damaged one.
void create_journal(const fs::path& file, const BoardShape& shape) {
    const fs::path draft = file.string() + ".new";
    fs::remove(draft.string() + "-journal");
    std::ofstream{draft, std::ios::trunc}.close();
    fs::permissions(draft, fs::perms::owner_read | fs::perms::owner_write);
    {
        sqlite::Database database{draft};
        database.run_script(fmt::format("BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                                        application_id, Journal::format, tables::schema));
        database.run(
            "INSERT INTO board VALUES (?, ?, ?, 0)",
            {static_cast<std::int64_t>(shape.pegs), static_cast<std::int64_t>(shape.disks), shape.kind});
        database.run("COMMIT");
    }
    // SQLite would play the undo log of a journal that was moved away into this one.
    if (const fs::path log = file.string() + "-journal"; fs::exists(log)) {
        fs::rename(log, log.string() + ".orphaned");
    }
    fs::rename(draft, file);
}

}  // namespace

Journal::Journal(fs::path file, BoardShape shape) : file_{std::move(file)}, shape_{std::move(shape)} {
    try {
        if (!fs::exists(fs::symlink_status(file_))) {
            create_journal(file_, shape_);
        }
        if (fs::file_size(file_) == 0) {
            refuse_damaged("it is empty");
        }
        database_.emplace(file_);
        check_identity();
        // A rollback log, not WAL: SQLite passes over a damaged WAL in silence, which would bring back an
        // old board. EXTRA also syncs the log's removal, which is the moment of commit.
        database_->run_script("PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA");
    } catch (const sqlite::Error& error) {
        if (error.means_damage()) {
            refuse_damaged(error.what());
        }
        refuse(fmt::format("cannot be opened ({})", error.what()),
               "check the free space and the permissions");
    } catch (const fs::filesystem_error& error) {
        refuse(fmt::format("cannot be opened ({})", error.code().message()),
               "check the permissions, or choose another place with --state-dir");
    }
}

void Journal::check_identity() {
    if (pragma_value(*database_, "PRAGMA application_id") != application_id) {
        refuse_damaged("it is not a hanoid journal");
    }
    if (const std::int64_t found = pragma_value(*database_, "PRAGMA user_version"); found > format) {
        refuse(fmt::format("has format {}, which is newer than this program's {}", found, format),
               "upgrade hanoid, or choose another place with --state-dir");
    }
    sqlite::Statement integrity = database_->query("PRAGMA integrity_check(1)");
    if (!integrity.step() || integrity.text(0) != "ok") {
        refuse_damaged("it fails SQLite's integrity check");
    }
    sqlite::Statement board = database_->query("SELECT pegs, disks, kind FROM board");
    if (!board.step()) {
        refuse_damaged("it does not say which board it is for");
    }
    const BoardShape found{static_cast<std::size_t>(board.integer(0)),
                           static_cast<std::size_t>(board.integer(1)), board.text(2)};
    if (found != shape_) {
        refuse(fmt::format("is for {}, but the configuration has {}", describe(found), describe(shape_)),
               "put the configuration back, or give the new board its own --state-dir");
    }
}

Recorded Journal::read() {
    try {
        return tables::read_all(*database_, {.pegs = shape_.pegs, .disks = shape_.disks});
    } catch (const std::exception& error) {
        refuse_damaged(error.what());
    }
}

void Journal::write(const Snapshot& snapshot, std::span<const HistoryEntry> new_entries,
                    std::size_t entries_kept) {
    try {
        database_->run("BEGIN IMMEDIATE");
        tables::write_snapshot(*database_, snapshot);
        tables::append_history(*database_, new_entries, entries_kept);
        database_->run("COMMIT");
    } catch (const sqlite::Error&) {
        database_->roll_back();
        throw;
    }
}

void Journal::refuse(const std::string& problem, const std::string& remedy) const {
    throw UnusableJournal{
        fmt::format("the journal {} {}. It has been left as it is; {}", file_.string(), problem, remedy)};
}

void Journal::refuse_damaged(const std::string& detail) const {
    refuse(fmt::format("is damaged ({})", detail),
           "move it aside, start again, and say where the disks are with 'set LAYOUT'");
}

}  // namespace hanoi::daemon
