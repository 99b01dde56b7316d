// Gets a file and a few bytes to another process of the same user. A handle has room for neither,
// so it holds a token, and a thread of the offering process answers for it on a local socket.
#pragma once

#include <compare>

#include "backend/sharing.h"

namespace chip::core {

enum class Offered : uint64_t { Memory = 0x4d454d2d50494843, Event = 0x5456452d50494843 };

struct Token {
  Offered kind;
  uint64_t process;  // random, as process IDs repeat
  uint64_t secret;

  bool isFromThisProcess() const;
  auto operator<=>(const Token&) const = default;
};

uint64_t randomNumber();

struct Goods {
  backend::Parcel parcel;
  uint64_t offset = 0;
  uint64_t bytes = 0;
};

// The goods can be fetched for as long as this lasts.
class Offer {
 public:
  Offer(Offered kind, Goods goods);
  ~Offer();
  Offer(const Offer&) = delete;

  const Token& token() const { return token_; }

 private:
  Token token_;
};

// Refuses a token of another kind, and one whose offer or process has ended.
Goods fetch(Offered kind, const Token& token);

}  // namespace chip::core
