#include "code/disk_cache.h"

#include <atomic>
#include <catch2/catch_test_macros.hpp>
#include <cstdlib>
#include <thread>

#include "support/files.h"

namespace chip::code {
namespace {

namespace fs = std::filesystem;

void age(const fs::path& folder) {
  for (const auto& file : fs::directory_iterator(folder))
    fs::last_write_time(file, file.last_write_time() - std::chrono::hours(1));
}

TEST_CASE("The cache gives back what was stored, unless it is damaged") {
  const ScratchFolder scratch;
  const DiskCache cache(scratch / "new folder", 1000);
  CHECK_FALSE(cache.load("key"));
  const std::string bytes("a\0b", 3);
  cache.store("key", bytes);
  CHECK(cache.load("key") == bytes);
  CHECK_FALSE(cache.load("other key"));

  const fs::path entry = *fs::directory_iterator(scratch / "new folder");
  const std::string whole = readFile(entry);
  for (const std::string& damaged :
       {whole + "x", whole.substr(0, whole.size() - 1), std::string()}) {
    writeFile(entry, damaged);
    CHECK_FALSE(cache.load("key"));
  }
}

TEST_CASE("Past its capacity the cache drops the least recently used, and only its own files") {
  const ScratchFolder scratch;
  writeFile(scratch / "notes.txt", std::string(5000, 'n'));
  const DiskCache cache(scratch.path(), 1000);
  for (const char* key : {"first", "second"}) {
    cache.store(key, std::string(400, 'x'));
    age(scratch.path());
  }
  REQUIRE(cache.load("first"));
  cache.store("third", std::string(400, 'x'));
  cache.store("too large", std::string(2000, 'x'));
  CHECK((cache.load("first") && cache.load("third")));
  CHECK_FALSE((cache.load("second") || cache.load("too large")));
  CHECK(fs::exists(scratch / "notes.txt"));
}

TEST_CASE("A reader never sees half of an entry") {
  const ScratchFolder scratch;
  const DiskCache cache(scratch.path(), 1 << 30);
  cache.store("key", std::string(100000, 'a'));
  std::atomic<bool> done = false;
  std::jthread writer([&] {
    for (int i = 0; i < 200; ++i) cache.store("key", std::string(100000, i % 2 ? 'a' : 'b'));
    done = true;
  });
  int misses = 0;
  while (!done) misses += !cache.load("key");
  CHECK(misses == 0);
}

TEST_CASE("A shared cache is only read, and an entry of our own comes first") {
  const ScratchFolder own, shared;
  DiskCache(shared.path(), 1000).store("key", "shared");
  age(shared.path());
  const fs::path entry = *fs::directory_iterator(shared.path());
  const auto written = fs::last_write_time(entry);
  const DiskCache cache(own.path(), 1000, shared.path());
  CHECK(cache.load("key") == "shared");
  cache.store("key", "own");
  CHECK(cache.load("key") == "own");
  CHECK(DiskCache(own.path(), 0, shared.path()).load("key") == "shared");
  CHECK(fs::last_write_time(entry) == written);
}

TEST_CASE("A cache that is off or cannot be written keeps nothing") {
  const ScratchFolder scratch;
  setenv("CHIP_CACHE_DIR", (scratch / "With Space").c_str(), 1);
  setenv("CHIP_CACHE_MB", " 0\r", 1);
  DiskCache::fromSettings().store("key", "bytes");
  CHECK(fs::is_empty(scratch.path()));
  setenv("CHIP_CACHE_MB", "1", 1);
  DiskCache::fromSettings().store("key", "bytes");
  CHECK(DiskCache(scratch / "With Space", 1000).load("key") == "bytes");

  writeFile(scratch / "file", "");
  const DiskCache blocked(scratch / "file" / "cache", 1000);
  blocked.store("key", "bytes");
  CHECK_FALSE(blocked.load("key"));
}

}  // namespace
}  // namespace chip::code
