#pragma once

#include <span>
#include <string>
#include <string_view>

/// Keeps other people's pages, open in a browser that can reach the daemon, from driving the arm.
namespace hanoi::daemon::net {

/// A Host header without its port.
[[nodiscard]] std::string_view host_name(std::string_view host);

/// Anyone can point a name of their own at our address (DNS rebinding), and their page is then of the same
/// origin as the daemon. They cannot do that with localhost or with an IP address.
[[nodiscard]] bool host_is_allowed(std::string_view host, std::span<const std::string> allowed);

/// Browsers let any page open a WebSocket to anywhere, but say which page did. Other programs send no Origin.
[[nodiscard]] bool origin_is_allowed(std::string_view origin, std::string_view host,
                                     std::span<const std::string> allowed);

/// The scheme, host and port of a URL, in lower case. Empty if it has none, or one with odd characters.
[[nodiscard]] std::string origin_of(std::string_view url);

}  // namespace hanoi::daemon::net
