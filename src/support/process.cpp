#include "support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "support/environment.h"
#include "support/error.h"
#include "support/files.h"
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

// Ours, but with a TMPDIR that works.
std::vector<std::string> childEnvironment(const std::filesystem::path& temporaryFolder) {
  std::vector<std::string> entries;
  for (char** entry = environ; entry && *entry; ++entry) entries.emplace_back(*entry);
  const std::string chosen = environmentVariable("TMPDIR");
  if (temporaryFolder.empty() && isUsableFolder(chosen.empty() ? "/tmp" : chosen)) return entries;
  std::erase_if(entries, [](const std::string& entry) { return entry.starts_with("TMPDIR="); });
  entries.push_back("TMPDIR=" +
                    (temporaryFolder.empty() ? usableTemporaryFolder() : temporaryFolder).string());
  return entries;
}

// Compilers recurse deeply. A main thread's stack grows up to the limit of the moment.
void raiseStackLimit(pid_t child) {
  constexpr rlim_t kStackBytes = rlim_t{8} << 20;
  rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= kStackBytes) return;
  limit.rlim_cur = std::min(kStackBytes, limit.rlim_max);
  prlimit(child, RLIMIT_STACK, &limit, nullptr);
}

// Returns zero or an error number. With SIGCHLD ignored, a child could not wait for its own.
int spawn(pid_t& child, const std::vector<std::string>& arguments, char* const* environment,
          int output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGCHLD);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  const int failure = posix_spawn(&child, arguments[0].c_str(), &actions, &attributes,
                                  argumentVector(arguments).data(), environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (!failure) raiseStackLimit(child);
  return failure;
}

}  // namespace

ProcessResult runProcess(const std::vector<std::string>& arguments, const ProcessOptions& options) {
  const std::vector<std::string> environment = childEnvironment(options.temporaryFolder);
  std::array<int, 2> pipe;
  if (pipe2(pipe.data(), O_CLOEXEC) != 0) throw startError(arguments[0], errno);
  // Where the standard descriptors are closed, the pipe gets their numbers.
  const int childsEnd = fcntl(pipe[1], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  pid_t child = 0;
  const int failure = spawn(child, arguments, argumentVector(environment).data(), childsEnd);
  close(childsEnd);
  close(pipe[1]);
  std::string output;
  if (!failure) {
    const std::stop_callback onStop(options.stop, [child] { kill(child, SIGKILL); });
    output = readToEnd(pipe[0]);
  }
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
