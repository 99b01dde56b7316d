// On AMD's chips printf returns the number of characters, and prints nothing for a null string.
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstring>
#include <numeric>
#include <random>
#include <string>

#include "check.h"

struct Case {
  char format[24];
  int width, precision;
  unsigned long word;
};

__global__ void print(int* lengths, const Case* cases, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  const Case& one = cases[index];
  lengths[index] = printf(one.format, one.width, one.precision, one.word);
}

__global__ void printText(int* length, const char* null) {
  *length = printf("[%s|%-6s|%.2s|%3c|%%|%5.1f]", null, "odd", "cut", 'x', 9.96f);
}

// What the action prints.
std::string outputOf(auto action) {
  FILE* file = tmpfile();
  const int saved = dup(STDOUT_FILENO);
  EXPECT(file && dup2(fileno(file), STDOUT_FILENO) == STDOUT_FILENO);
  action();
  fflush(stdout);
  EXPECT(dup2(saved, STDOUT_FILENO) == STDOUT_FILENO);
  std::string text(lseek(fileno(file), 0, SEEK_END), '\0');
  rewind(file);
  EXPECT(fread(text.data(), 1, text.size(), file) == text.size());
  return text;
}

std::vector<Case> makeCases() {
  std::mt19937_64 random(1);
  const auto pick = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
  const double doubles[] = {0,       -0.0,    0.5,       9.5,      99.5,    0.00009999996, 1e-4,
                            1e5,     1e22,    999999.75, 9.999e99, 1e-100,  0.1,           123.456,
                            DBL_MAX, DBL_MIN, 5e-324,    0.125,    -1000.0, INFINITY,      -NAN};
  const long integers[] = {0, 1, -1, 8, 127, 128, 32768, 99999, INT_MIN, UINT_MAX, LONG_MIN};
  const char* flags[] = {"", "", "+", " ", "#", "-", "0", "#+0"};
  const char* letters[] = {"d", "i", "u", "o", "x", "X", "hd", "hhx", "ld", "llo",
                           "p", "f", "F", "e", "E", "g", "G",  "g",   "a",  "lf"};
  std::vector<Case> cases(4000);
  for (Case& one : cases) {
    const std::string letter = pick(letters);
    const bool isFloat = letter.find_first_of("fFeEgGa") != std::string::npos;
    snprintf(one.format, sizeof one.format, "<%%%s*.*%s>", pick(flags), letter.c_str());
    one.width = random() % 4 ? 0 : static_cast<int>(random() % 40) - 20;
    one.precision = static_cast<int>(random() % 24) - 6;
    one.word = random() % 8 == 0 ? random()
               : isFloat         ? std::bit_cast<unsigned long>(pick(doubles))
                                 : pick(integers);
    // glibc drops the zeros that %#g should keep, where it rounds up to a power of ten.
    if (strchr(one.format, '#') && strpbrk(one.format, "gG")) one.word = random();
  }
  return cases;
}

int main() {
  const std::vector<Case> cases = makeCases();
  const int count = static_cast<int>(cases.size());
  std::vector<int> lengths;
  const std::string output =
      outputOf([&] { lengths = results(count, print, count / 64 + 1, 64, upload(cases), count); });
  for (int index = 0; const Case& one : cases) {
    const bool isFloat = std::string(one.format).find_first_of("fFeEgGa") != std::string::npos;
    const auto lengthWith = [&](auto value) {
      return snprintf(nullptr, 0, one.format, one.width, one.precision, value);
    };
    const int wanted = isFloat ? lengthWith(std::bit_cast<double>(one.word)) : lengthWith(one.word);
    if (lengths[index] != wanted)
      printf("%s of %d, %d and %#lx\n", one.format, one.width, one.precision, one.word);
    EXPECT(lengths[index++] == wanted);
  }
  EXPECT(std::reduce(lengths.begin(), lengths.end(), size_t{0}) == output.size());

  const std::string wanted = "[|odd   |cu|  x|%| 10.0]";
  EXPECT(outputOf([&] { lengths = results(1, printText, 1, 1, nullptr); }) == wanted);
  EXPECT(lengths[0] == static_cast<int>(wanted.size()));
  return pass();
}
