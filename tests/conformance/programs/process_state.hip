// Runs kernels in a process whose state is unusual. Each argument sets up one such state.
#include <fcntl.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xmmintrin.h>

#include <cfenv>
#include <cfloat>
#include <csignal>
#include <map>
#include <string>

#include "check.h"

// 2 MiB in a block of 256 threads, which a CPU keeps on its stack; and 8 MiB in one of 1,024.
__global__ void lookUp(int* out, int pick) {
  int table[2048];
  for (int i = 0; i < 2048; ++i) table[i] = i * threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = table[pick];
}

__global__ void compute(float* out, float one, float least) {
  if (threadIdx.x >= 10) return;
  out[threadIdx.x] = logf(one * 2) / one;
  out[10] = one + one / (1 << 30);
  out[11] = least / 4 * (one * 4);
  out[12] = one / (one - 1);
}

static void runKernels() {
  for (const int threads : {256, deviceProperties().maxThreadsPerBlock})
    EXPECT(results(threads, lookUp, 8, threads, 7)[200] == 1400);
  const std::vector<float> got = results(13, compute, 1, 64, 1, FLT_MIN);
  EXPECT(got[0] > 0.69f && got[10] == 1 && got[11] == FLT_MIN && got[12] > FLT_MAX);
}

// The limit counts from the start of a program.
static void restartWithStack(rlim_t bytes, char** arguments) {
  rlimit limit;
  getrlimit(RLIMIT_STACK, &limit);
  bytes = std::min(bytes, limit.rlim_max);
  if (limit.rlim_cur == bytes) return;
  limit.rlim_cur = bytes;
  EXPECT(setrlimit(RLIMIT_STACK, &limit) == 0 && execv("/proc/self/exe", arguments) == 0);
}

// The folder that the variable names becomes a tiny file system, for this process alone.
static void mountTiny(const char* variable, unsigned long flags) {
  if (unshare(CLONE_NEWNS) != 0 ||
      mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) != 0 ||
      mount("tiny", std::getenv(variable), "tmpfs", flags, "size=4k") != 0)
    std::exit(4);
}

static void reapChildren(int) {
  while (waitpid(-1, nullptr, WNOHANG) > 0) {
  }
}

static const std::map<std::string, void (*)(char**)> kStates = {
    {"unlimited_stack", [](char** arguments) { restartWithStack(RLIM_INFINITY, arguments); }},
    {"small_stack", [](char** arguments) { restartWithStack(256 << 10, arguments); }},
    {"traps", [](char**) { feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW); }},
    {"rounding",
     [](char**) {
       std::fesetround(FE_UPWARD);
       _mm_setcsr(_mm_getcsr() | 0x8040);  // FTZ and DAZ
     }},
    {"ignored_children", [](char**) { std::signal(SIGCHLD, SIG_IGN); }},
    {"reaped_children", [](char**) { std::signal(SIGCHLD, reapChildren); }},
    {"blocked_signals",
     [](char**) {
       sigset_t all;
       sigfillset(&all);
       sigdelset(&all, SIGTERM);
       sigprocmask(SIG_BLOCK, &all, nullptr);
     }},
    {"closed_files", [](char**) { close(STDIN_FILENO), close(STDOUT_FILENO); }},
    {"no_home",
     [](char**) {
       for (const char* name : {"XDG_CACHE_HOME", "POCL_CACHE_DIR"}) unsetenv(name);
       for (const char* name : {"HOME", "TMPDIR"}) setenv(name, "/proc/nonesuch", 1);
     }},
    {"full_cache", [](char**) { mountTiny("XDG_CACHE_HOME", 0); }},
    {"read_only_cache", [](char**) { mountTiny("XDG_CACHE_HOME", MS_RDONLY); }},
};

static std::string stateNow() {
  struct sigaction children;
  sigset_t blocked;
  sigaction(SIGCHLD, nullptr, &children);
  sigprocmask(SIG_BLOCK, nullptr, &blocked);
  std::string state;
  for (const long part :
       {long(_mm_getcsr() & ~_MM_EXCEPT_MASK), long(fegetexcept()), long(std::fegetround()),
        reinterpret_cast<long>(children.sa_handler), long(sigismember(&blocked, SIGSEGV)),
        long(!std::getenv("POCL_CACHE_DIR"))})
    state += std::to_string(part) + ' ';
  return state;
}

int main(int count, char** arguments) {
  const int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 10);
  for (int i = 1; i < count; ++i) kStates.at(arguments[i])(arguments);
  const bool hasOutput = fcntl(STDOUT_FILENO, F_GETFD) != -1;
  const std::string before = stateNow();
  runKernels();
  EXPECT(hasOutput || write(STDOUT_FILENO, "x", 1) == -1);
  dup2(output, STDOUT_FILENO);
  EXPECT(stateNow() == before);
  return pass();
}
