// Passes a file descriptor and a few bytes to another process of the same user. Neither fits in an
// IPC handle, so the handle holds a token, and a thread of the exporting process serves tokens on a
// Unix socket.
#pragma once

#include <compare>

#include "backend/sharing.h"

namespace chip::core {

enum class IpcKind : uint64_t { Memory = 0x4d454d2d50494843, Event = 0x5456452d50494843 };

struct Token {
  IpcKind kind;
  uint64_t process;  // random, as process IDs repeat
  uint64_t secret;

  bool isFromThisProcess() const;
  auto operator<=>(const Token&) const = default;
};

uint64_t randomNumber();

struct ExportedRange {
  backend::ExportedAllocation exported;
  uint64_t offset = 0;
  uint64_t bytes = 0;
};

// Other processes can fetch the range for as long as this exists.
class IpcExport {
 public:
  IpcExport(IpcKind kind, ExportedRange range);
  ~IpcExport();
  IpcExport(const IpcExport&) = delete;

  const Token& token() const { return token_; }

 private:
  Token token_;
};

// Refuses a token of another kind, and one whose export or process has ended.
ExportedRange fetch(IpcKind kind, const Token& token);

}  // namespace chip::core
