#include "hardware/async/readable.hpp"

#include <memory>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <fcntl.h>

namespace hanoi::async {
namespace {

using Stream = boost::asio::posix::stream_descriptor;

void await_readable(const std::shared_ptr<Stream>& stream, std::function<void()> callback) {
    stream->async_wait(Stream::wait_read, [weak = std::weak_ptr{stream}, callback = std::move(callback)](
                                              const boost::system::error_code& error) {
        if (!error && !weak.expired()) {
            callback();
            if (const auto alive = weak.lock()) {
                await_readable(alive, callback);
            }
        }
    });
}

}  // namespace

Pending when_readable(Loop& loop, int descriptor, std::function<void()> callback) {
    // Asio closes what it is given, so it gets a copy.
    auto stream = std::make_shared<Stream>(loop.context(), ::fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
    await_readable(stream, std::move(callback));
    return stream;
}

}  // namespace hanoi::async
