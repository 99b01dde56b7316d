#include "conformance/partner.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "conformance/fixture.h"

Line Line::toParent() {
  Line line;
  line.socket_ = STDIN_FILENO;
  return line;
}

void Line::transfer(void* bytes, size_t count, bool sends) const {
  const ssize_t moved = sends ? ::send(socket_, bytes, count, MSG_NOSIGNAL)
                              : recv(socket_, bytes, count, MSG_WAITALL);
  expect(moved == static_cast<ssize_t>(count));
}

Partner::Partner(const std::string& testCase) {
  int ends[2];
  expect(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
  socket_ = ends[0];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  const std::string program = beside("conformance");
  const char* arguments[] = {program.c_str(), "--reporter=compact", testCase.c_str(), nullptr};
  expect(posix_spawn(&process_, program.c_str(), &actions, nullptr, const_cast<char**>(arguments),
                     environ) == 0);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
}

Partner::~Partner() {
  close(socket_);
  if (process_) passed();
}

bool Partner::passed() {
  int status = -1;
  waitpid(std::exchange(process_, 0), &status, 0);
  return status == 0;
}

void Partner::kill() const { ::kill(process_, SIGKILL); }
