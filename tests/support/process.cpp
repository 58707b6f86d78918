#include "tests/support/process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hanoi::test {
namespace {

std::vector<char*> c_strings(const std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (const std::string& text : strings) {
        pointers.push_back(const_cast<char*>(text.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

Process::Process(const std::vector<std::string>& command, const std::vector<std::string>& environment) {
    std::vector<std::string> words = command;
    if (!environment.empty()) {
        words.insert(words.begin(), environment.begin(), environment.end());
        words.insert(words.begin(), "env");
    }
    const std::vector<char*> arguments = c_strings(words);

    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error{errno, std::generic_category(), "socketpair"};
    }
    const int error_file = open((folder_ / "stderr").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    id_ = fork();
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(ends[1], STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        dup2(error_file, STDERR_FILENO);
        execvp(arguments[0], arguments.data());
        _exit(127);
    }
    close(ends[1]);
    close(error_file);
    io_.emplace(ends[0]);
    if (id_ < 0) {
        throw std::system_error{errno, std::generic_category(), "fork"};
    }
}

Process::~Process() {
    signal(SIGKILL);
    wait();
}

std::string Process::errors() const {
    return read_file(folder_ / "stderr");
}

void Process::signal(int number) const {
    if (!status_) {
        kill(id_, number);
    }
}

int Process::wait() {
    if (!status_) {
        int status = 0;
        waitpid(id_, &status, 0);
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return *status_;
}

Finished run(const std::vector<std::string>& command, std::string_view input,
             const std::vector<std::string>& environment) {
    Process process{command, environment};
    process.io().write(input);
    process.io().close_sending_side();
    std::string out = process.io().read_to_end();
    const int status = process.wait();
    return {status, std::move(out), process.errors()};
}

Finished run_hanoi(std::vector<std::string> arguments, std::string_view input) {
    arguments.insert(arguments.begin(), program("hanoi"));
    return run(arguments, input);
}

}  // namespace hanoi::test
