#include "core/ipc/file_exchange.h"

#include <sys/random.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstring>
#include <map>
#include <optional>
#include <thread>

#include "core/base/guarded.h"
#include "core/base/refusal.h"
#include "support/error.h"

namespace chip::core {
namespace {

struct IpcExports {
  std::map<Token, ExportedRange> byToken;
  bool isServed = false;
};

uint64_t thisProcess() {
  static const uint64_t number = randomNumber();
  return number;
}

// The name is abstract, so nothing is left behind in the file system.
int reach(decltype(&connect) call, const Descriptor& socket, uint64_t process) {
  sockaddr_un address{AF_UNIX};
  concat("chip-ipc-", std::hex, process).copy(address.sun_path + 1, sizeof address.sun_path - 1);
  return TEMP_FAILURE_RETRY(
      call(socket.get(), reinterpret_cast<sockaddr*>(&address), sizeof address));
}

Descriptor newSocket() { return {socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0), "socket"}; }

bool isOfThisUser(const Descriptor& socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
         peer.uid == geteuid();
}

void giveUpAfter(const Descriptor& socket, time_t seconds) {
  const timeval limit{seconds, 0};
  setsockopt(socket.get(), SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
}

// The reply to a token. The file descriptor travels as SCM_RIGHTS ancillary data.
struct Answer {
  Answer() = default;
  Answer(const Answer&) = delete;

  struct {
    uint64_t offset;
    uint64_t bytes;
    uint64_t descriptionBytes;
    char description[256];
  } body{};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))]{};
  iovec part{&body, sizeof body};
  msghdr message{
      .msg_iov = &part, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
};

std::optional<ExportedRange> rangeFor(const Token& token) {
  const auto exports = lockGlobal<IpcExports>();
  const auto found = exports->byToken.find(token);
  return found == exports->byToken.end() ? std::nullopt : std::optional(found->second);
}

void answer(const Descriptor& client) {
  Token token{};
  giveUpAfter(client, 5);
  if (!isOfThisUser(client) ||
      TEMP_FAILURE_RETRY(recv(client.get(), &token, sizeof token, 0)) != sizeof token)
    return;
  const std::optional<ExportedRange> range = rangeFor(token);
  if (!range) return;
  Answer reply;
  reply.body = {range->offset, range->bytes};
  reply.body.descriptionBytes =
      range->exported.description.copy(reply.body.description, sizeof reply.body.description);
  cmsghdr* header = CMSG_FIRSTHDR(&reply.message);
  *header = {CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS};
  const int file = range->exported.file->get();
  std::memcpy(CMSG_DATA(header), &file, sizeof file);
  TEMP_FAILURE_RETRY(sendmsg(client.get(), &reply.message, MSG_NOSIGNAL));
}

// It calls no driver, so it may still be running as the process exits.
void serve(Descriptor listener) {
  for (;;) {
    try {
      answer({accept4(listener.get(), nullptr, nullptr, SOCK_CLOEXEC), "accept"});
    } catch (const Error&) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));  // out of descriptors, for now
    }
  }
}

void startServing() {
  Descriptor listener = newSocket();
  if (reach(bind, listener, thisProcess()) != 0) failSystemCall("bind");
  if (listen(listener.get(), SOMAXCONN) != 0) failSystemCall("listen");
  std::thread(serve, std::move(listener)).detach();
}

}  // namespace

uint64_t randomNumber() {
  uint64_t number = 0;
  if (TEMP_FAILURE_RETRY(getrandom(&number, sizeof number, 0)) < 0) failSystemCall("getrandom");
  return number;
}

bool Token::isFromThisProcess() const { return process == thisProcess(); }

IpcExport::IpcExport(IpcKind kind, ExportedRange range)
    : token_{kind, thisProcess(), randomNumber()} {
  const auto exports = lockGlobal<IpcExports>();
  if (!exports->isServed) startServing();
  exports->isServed = true;
  exports->byToken[token_] = std::move(range);
}

IpcExport::~IpcExport() {
  const auto exports = lockGlobal<IpcExports>();
  exports->byToken.erase(token_);
}

ExportedRange fetch(IpcKind kind, const Token& token) {
  if (token.kind != kind) refuse(hipErrorInvalidValue, "the handle is not one that CHIP gave out");
  const Descriptor server = newSocket();
  if (reach(connect, server, token.process) != 0 || !isOfThisUser(server)) {
    refuse(hipErrorInvalidHandle,
           "the handle's process has ended, or is another user's, or is on another machine or in "
           "another network namespace");
  }
  giveUpAfter(server, 60);
  if (TEMP_FAILURE_RETRY(send(server.get(), &token, sizeof token, MSG_NOSIGNAL)) < 0)
    failSystemCall("send");
  Answer reply;
  const ssize_t size = TEMP_FAILURE_RETRY(recvmsg(server.get(), &reply.message, MSG_CMSG_CLOEXEC));
  if (size < 0) failSystemCall("waiting for the handle's process");
  if (size == 0) refuse(hipErrorInvalidHandle, "what the handle stands for has been freed");
  const cmsghdr* header = CMSG_FIRSTHDR(&reply.message);
  if (!header) refuse(hipErrorOperatingSystem, "this process can open no more files");
  int file = -1;
  std::memcpy(&file, CMSG_DATA(header), sizeof file);
  const std::string_view description(reply.body.description, sizeof reply.body.description);
  return {{std::make_shared<Descriptor>(file, "recvmsg"),
           std::string(description.substr(0, reply.body.descriptionBytes))},
          reply.body.offset,
          reply.body.bytes};
}

}  // namespace chip::core
