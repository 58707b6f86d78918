#pragma once

#include "daemon/net/conversation.hpp"
#include "daemon/net/peer.hpp"
#include "daemon/net/site.hpp"

/// What becomes of a socket that was accepted.
namespace hanoi::daemon::net {

void serve_lines(Roster& roster, Socket socket, Host& host);
void serve_web(Roster& roster, Socket socket, Host& host, const Site& site);

}  // namespace hanoi::daemon::net
