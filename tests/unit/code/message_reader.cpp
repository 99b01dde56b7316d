#include "code/message_reader.h"

#include <catch2/catch_test_macros.hpp>
#include <cstring>
#include <string>
#include <vector>

namespace chip::code {
namespace {

constexpr U64 kWords = 16;

struct Ring {
  MessageRing header{.capacity = kWords * sizeof(U64)};
  U64 words[kWords] = {};

  void write(const std::string& format, std::initializer_list<U64> arguments) {
    std::vector<U64> message(2 + (format.size() + 7) / 8);
    message[1] = format.size();
    std::memcpy(&message[2], format.data(), format.size());
    message.insert(message.end(), arguments);
    message[0] = U64{static_cast<U32>(MessageKind::Printf)} << 32 | message.size() * sizeof(U64);
    for (size_t i = 0; i < message.size(); ++i)
      words[(header.consumed / sizeof(U64) + i) % kWords] = message[i];
  }

  std::string drain() {
    char text[100] = {};
    std::FILE* file = fmemopen(text, sizeof text, "w");
    drainMessages(header, file, file);
    std::fclose(file);
    return text;
  }
};

TEST_CASE("Messages wrap round the ring") {
  Ring ring;
  for (U64 i = 0; i < 20; ++i) {
    CHECK_FALSE(hasMessages(ring.header));
    ring.write("number %lu", {i});
    CHECK(hasMessages(ring.header));
    CHECK(ring.drain() == "number " + std::to_string(i));
  }
}

TEST_CASE("A conversion that its arguments cannot serve is printed as it stands") {
  Ring ring;
  ring.write("%d %d", {1});
  CHECK(ring.drain() == "1 %d");
  ring.write("%s|%y|%n|%", {1000, 2, 3});
  CHECK(ring.drain() == "%s|%y||%");
}

}  // namespace
}  // namespace chip::code
