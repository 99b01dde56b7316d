#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "support/error.h"
#include "support/text.h"

namespace chip {
namespace {

std::vector<char*> argumentVector(const std::vector<std::string>& arguments) {
  std::vector<char*> pointers;
  for (const std::string& argument : arguments)
    pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

Error startError(const std::string& program, int code) {
  return {Failure::System, concat("cannot run ", program, ": ", std::strerror(code))};
}

std::string readToEnd(int descriptor) {
  std::string text;
  std::array<char, 4096> buffer;
  while (true) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor, buffer.data(), buffer.size()));
    if (count <= 0) return text;
    text.append(buffer.data(), count);
  }
}

}  // namespace

ProcessResult runProcess(const std::vector<std::string>& arguments) {
  std::array<int, 2> pipe;
  if (pipe2(pipe.data(), O_CLOEXEC) != 0) throw startError(arguments[0], errno);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, pipe[1], STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, pipe[1], STDERR_FILENO);
  pid_t child = 0;
  const int failure = posix_spawn(&child, arguments[0].c_str(), &actions, nullptr,
                                  argumentVector(arguments).data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(pipe[1]);
  std::string output = readToEnd(pipe[0]);
  close(pipe[0]);
  if (failure) throw startError(arguments[0], failure);

  // A host that ignores SIGCHLD hides the status, so callers also check for the child's product.
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), std::move(output)};
}

int runShowingOutput(const std::vector<std::string>& arguments) {
  const ProcessResult result = runProcess(arguments);
  std::fputs(result.output.c_str(), stderr);
  return result.status;
}

void replaceProcess(const std::vector<std::string>& arguments) {
  execv(arguments[0].c_str(), argumentVector(arguments).data());
  throw startError(arguments[0], errno);
}

}  // namespace chip
