// Long runs leave resident memory flat.
#include <unistd.h>

#include <cstdio>

#include "conformance/fixture.h"

namespace {

long residentKilobytes() {
  long pages = 0;
  std::FILE* status = std::fopen("/proc/self/statm", "r");
  expect(std::fscanf(status, "%*d %ld", &pages) == 1);
  std::fclose(status);
  return pages * (sysconf(_SC_PAGESIZE) / 1024);
}

void checkFlat(int rounds, long allowedKilobytes) {
  const Buffer counter;
  const Stream stream;
  int done = 0;
  const auto run = [&](int count) {
    for (const int end = done + count; done < end; ++done) {
      void *block = nullptr, *pooled = nullptr;
      must(hipMalloc(&block, 1 + done % 5000));
      must(hipMallocAsync(&pooled, 1 + done % 3000, stream));
      must(launch(addTo, {stream}, counter, 1));
      must(hipEventRecord(Event(), stream));
      must(hipFreeAsync(pooled, stream));
      must(done % 100 ? hipFreeAsync(block, stream) : hipFree(block));
      if (done % 1000 == 0) must(launch(nothing, {Stream()}));
    }
    must(hipDeviceSynchronize());
  };
  run(rounds / 5);
  const long warm = residentKilobytes();
  run(rounds);
  CHECK(residentKilobytes() - warm < allowedKilobytes);
  CHECK(counter.value() == done);
}

}  // namespace

TEST_CASE("Many launches, events and allocations leave resident memory flat", "[endurance]") {
  checkFlat(20'000, 3000);
}

TEST_CASE("A million launches, events and allocations leave resident memory flat",
          "[.endurance-soak]") {
  checkFlat(1'000'000, 4000);
}
