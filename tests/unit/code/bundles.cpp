#include <sys/mman.h>
#include <zlib.h>
#include <zstd.h>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <random>

#include "code/bundle.h"
#include "code/code_object.h"
#include "support/error.h"
#include "support/files.h"

namespace chip::code {
namespace {

std::string plainBundle() {
  const std::string file = readFile(KERNELS);
  return writeBundle({{"hip-spirv64", CodeObject(file).spirv()}});
}

std::string compressed(const std::string& bundle, int version, bool isZstd) {
  std::string payload(bundle.size(), '\0');
  uLongf size = payload.size();
  if (isZstd)
    size = ZSTD_compress(payload.data(), size, bundle.data(), bundle.size(), 3);
  else
    compress((Bytef*)payload.data(), &size, (const Bytef*)bundle.data(), bundle.size());
  std::string bytes = "CCOB";
  const auto add = [&](uint64_t value, size_t width) { bytes.append((char*)&value, width); };
  const size_t width = version == 3 ? 8 : 4;
  add(version, 2);
  add(isZstd, 2);
  if (version > 1) add(16 + 2 * width + size, width);
  add(bundle.size(), width);
  add(0, 8);
  return bytes + payload.substr(0, size);
}

// Puts bytes just before a page that cannot be read.
class Brink {
 public:
  Brink() { mprotect(start_, kSize - 4096, PROT_READ | PROT_WRITE); }
  ~Brink() { munmap(start_, kSize); }

  const void* place(std::string_view bytes) {
    char* const place = start_ + kSize - 4096 - bytes.size();
    bytes.copy(place, bytes.size());
    return place;
  }

 private:
  static constexpr size_t kSize = 1 << 20;
  char* start_ = (char*)mmap(nullptr, kSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
};

// What hipModuleLoadData would take from these bytes; nothing if it would refuse them.
std::optional<std::string> imageIn(std::string_view bytes) try {
  static Brink brink;
  const CodeObject object(CodeObject::bundleAt(brink.place(bytes)));
  return object.image({.name = "look"}, {}).bytes;
} catch (const Error&) {
  return std::nullopt;
}

TEST_CASE("Every form of bundle loads, and damage to it is refused or changes nothing") {
  const int version = GENERATE(0, 1, 2, 3);
  const bool isZstd = GENERATE(false, true);
  const std::string bundle = version ? compressed(plainBundle(), version, isZstd) : plainBundle();
  const std::string image = imageIn(plainBundle()).value();
  CAPTURE(version, isZstd);
  REQUIRE(imageIn(bundle) == image);
  CHECK(CodeObject::bundleAt((bundle + "more").data()).size() == bundle.size());

  std::mt19937 random(version * 2 + isZstd);
  for (int trial = 0; trial < 100; ++trial) {
    CHECK_FALSE(imageIn(bundle.substr(0, trial < 40 ? trial : random() % bundle.size())));
    std::string damaged = bundle;
    damaged[trial < 70 ? trial : random() % bundle.size()] ^= static_cast<char>(1 << random() % 8);
    CHECK(imageIn(damaged).value_or(image) == image);
  }
}

TEST_CASE("Bundles past the limits are refused at once") {
  const auto refusalOf = [](std::string bytes, size_t offset, uint64_t number) -> std::string {
    bytes.replace(offset, sizeof number, (char*)&number, sizeof number);
    try {
      CodeObject{bytes};
    } catch (const Error& error) {
      return error.what();
    }
    return {};
  };
  CHECK(refusalOf(plainBundle(), 24, (1 << 20) + 1).ends_with("more than 1,048,576 entries"));
  const std::string small = compressed(plainBundle(), 3, true);
  CHECK(refusalOf(small, 16, kMostBundleBytes + 1).ends_with("more than 4 GiB"));
  CHECK(refusalOf(small, 16, kMostBundleBytes).ends_with("damaged"));
  CHECK(refusalOf(small, 4, 4).ends_with("versions 1 to 3, with zlib or zstd"));
}

}  // namespace
}  // namespace chip::code
