#include "daemon/net/line_splitter.hpp"

#include <algorithm>
#include <utility>

namespace hanoi::daemon::net {
namespace {

void extend(Line& line, std::string_view bytes, std::size_t limit) {
    const std::size_t room = limit - std::min(limit, line.text.size());
    line.text += bytes.substr(0, room);
    line.too_long = line.too_long || bytes.size() > room;
}

}  // namespace

std::optional<Line> LineSplitter::take(std::string_view& bytes, std::size_t limit) {
    const std::size_t ending = bytes.find('\n');
    const std::string_view piece = bytes.substr(0, ending);
    if (!piece.empty()) {
        if (std::exchange(carriage_return_, piece.ends_with('\r'))) {
            extend(line_, "\r", limit);
        }
        extend(line_, piece.substr(0, piece.size() - (carriage_return_ ? 1 : 0)), limit);
    }
    if (ending == std::string_view::npos) {
        bytes = {};
        return std::nullopt;
    }
    bytes.remove_prefix(ending + 1);
    return take_rest().value_or(Line{});
}

std::optional<Line> LineSplitter::take_rest() {
    carriage_return_ = false;
    if (line_.text.empty()) {
        return std::nullopt;
    }
    return std::exchange(line_, {});
}

}  // namespace hanoi::daemon::net
