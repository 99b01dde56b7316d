// Time and resident memory, which a child process measures and prints.
#pragma once

#include <unistd.h>

#include <chrono>
#include <cstdio>

namespace bench {

struct Usage {
  double seconds = 0;
  double kilobytes = 0;

  static Usage now() {
    double pages = 0;
    std::FILE* status = std::fopen("/proc/self/statm", "r");
    if (std::fscanf(status, "%*f %lf", &pages) != 1) pages = 0;
    std::fclose(status);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now().time_since_epoch();
    return {time.count(), pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1024};
  }

  Usage operator-(const Usage& earlier) const {
    return {seconds - earlier.seconds, kilobytes - earlier.kilobytes};
  }

  void print() const {
    std::printf("usage %.9f %.0f\n", seconds, kilobytes);
    std::fflush(stdout);
  }
};

}  // namespace bench
