#include "ze_sim/arena.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <vector>

#include "ze_sim/host_pages.h"
#include "ze_sim/memory.h"
#include "ze_sim/report.h"

namespace ze_sim {
namespace {

// Far from where the executor's libraries will be. Sanitizers may choose another address.
constexpr uintptr_t kPreferredAddress = 0x2000'0000'0000;

struct sigaction previousAction;

void onFault(int signal, siginfo_t* fault, void*) {
  if (fault->si_code == SEGV_ACCERR && wasMoving(fault->si_addr)) return void(sched_yield());
  if (inArena(fault->si_addr)) {
    if (migrateToHost(fault->si_addr)) return;
    report("the host touched ", fault->si_addr, ", which is on the device or has been freed");
  }
  sigaction(signal, &previousAction, nullptr);
  if (fault->si_code <= 0) raise(signal);  // a real fault repeats by itself
}

struct Arena {
  Arena() {
    if (file < 0 || ftruncate(file, kArenaBytes) != 0) report("cannot make the arena's file");
    start = map(kPreferredAddress, PROT_NONE);
    engineView = map(0, PROT_READ | PROT_WRITE);
    struct sigaction action{};
    action.sa_sigaction = onFault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGSEGV, &action, &previousAction);
  }

  std::byte* map(uintptr_t hint, int access) const {
    void* pages = mmap(reinterpret_cast<void*>(hint), kArenaBytes, access, MAP_SHARED, file, 0);
    if (pages == MAP_FAILED) report("cannot map the arena");
    madvise(pages, kArenaBytes, MADV_DONTDUMP);
    return static_cast<std::byte*>(pages);
  }

  int file = memfd_create("ze-sim", MFD_CLOEXEC);
  std::byte* start;
  std::byte* engineView;
};

const Arena& arena() {
  static const Arena one;
  return one;
}

Message exchange(int channel, const Message& request) {
  Message reply;
  if (!request.send(channel) || !reply.receive(channel)) report("the executor has ended");
  return reply;
}

// Our ends of the channels, or none if the executor found the arena's address taken.
std::vector<int> tryToStartExecutor() {
  std::vector<int> ours;
  std::vector<int> theirs;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const auto passAs = [&](int file, int number) {
    // A copy above the executor's numbers cannot be overwritten before its turn.
    theirs.push_back(fcntl(file, F_DUPFD_CLOEXEC, kFirstChannel + kChannelCount));
    posix_spawn_file_actions_adddup2(&actions, theirs.back(), number);
  };
  passAs(arena().file, kArenaFile);
  for (int channel = 0; channel < kChannelCount; ++channel) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) report("out of sockets");
    ours.push_back(ends[0]);
    passAs(ends[1], kFirstChannel + channel);
    close(ends[1]);
  }
  char path[] = ZE_SIM_EXECUTOR;
  char* arguments[] = {path, nullptr};
  pid_t child = 0;
  if (posix_spawn(&child, path, &actions, nullptr, arguments, environ)) report("cannot run ", path);
  posix_spawn_file_actions_destroy(&actions);
  for (const int file : theirs) close(file);

  if (exchange(ours[0], Message(Request::Start, arenaStart())).take<bool>()) return ours;
  for (const int file : ours) close(file);
  waitpid(child, nullptr, 0);
  return {};
}

struct Channels {
  Channels() {
    for (int attempt = 0; attempt < 20 && idle.empty(); ++attempt) idle = tryToStartExecutor();
    if (idle.empty()) report("the executor cannot map the arena");
  }

  std::mutex mutex;
  std::condition_variable freed;
  std::vector<int> idle;
};

}  // namespace

std::byte* arenaStart() { return arena().start; }

bool inArena(const void* address) {
  return address >= arenaStart() && address < arenaStart() + kArenaBytes;
}

std::byte* forEngine(const void* address) {
  auto* byte = static_cast<std::byte*>(const_cast<void*>(address));
  return inArena(address) ? arena().engineView + (byte - arenaStart()) : byte;
}

void openToHost(const Range& range) { mprotect(range.start, range.bytes, PROT_READ | PROT_WRITE); }

void closeToHost(const Range& range) { mprotect(range.start, range.bytes, PROT_NONE); }

void discard(const Range& range) {
  closeToHost(range);
  madvise(forEngine(range.start), range.bytes, MADV_REMOVE);
}

int arenaFile() { return arena().file; }

void overlay(const Range& range, int file, size_t offset) {
  if (mmap(forEngine(range.start), range.bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED,
           file, static_cast<off_t>(offset)) == MAP_FAILED) {
    report("cannot map a file into the arena");
  }
  askExecutor(Message(Request::Map, range, chip::concat("/proc/", getpid(), "/fd/", file), offset));
}

void removeOverlay(const Range& range) { overlay(range, arenaFile(), range.start - arenaStart()); }

Message askExecutor(const Message& request) {
  static Channels& channels = *new Channels;  // commands may still run during exit
  std::unique_lock lock(channels.mutex);
  channels.freed.wait(lock, [] { return !channels.idle.empty(); });
  const int channel = channels.idle.back();
  channels.idle.pop_back();
  lock.unlock();

  Message reply = exchange(channel, request);
  lock.lock();
  channels.idle.push_back(channel);
  channels.freed.notify_one();
  return reply;
}

}  // namespace ze_sim
