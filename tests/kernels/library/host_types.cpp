// The types in a program that a plain C++11 compiler builds.
#include <cstdio>

#include "host_and_device.h"

int main(int argc, char**) {
  const int line = checkTypes(argc);
  std::printf(line == 0 ? "PASS\n" : "FAIL host_and_device.h:%d\n", line);
  return line != 0;
}
