#include "libraries/rocrand/tables.h"

#include <rocrand/rocrand_mt19937_precomputed.h>

#include <fstream>
#include <memory>

#include "libraries/data_folder.h"
#include "libraries/rocrand/status.h"

namespace chip::rand {
namespace {

const std::filesystem::path kFolder = dataFolder() / "rocrand";

template <class Word>
std::span<const Word> read(const std::string& name, size_t count) {
  auto words = std::make_unique_for_overwrite<Word[]>(count);
  std::ifstream file(kFolder / name, std::ios::binary);
  require(bool(file.read(reinterpret_cast<char*>(words.get()), count * sizeof(Word))),
          kNotSupported);
  return {words.release(), count};
}

template <class Word, bool kAreScrambled>
std::span<const Word> vectors() {
  constexpr size_t kBits = 8 * sizeof(Word);
  static const auto table = read<Word>(
      (kAreScrambled ? "scrambled_sobol" : "sobol") + std::to_string(kBits) + "_direction_vectors",
      kSobolDimensions * kBits);
  return table;
}

}  // namespace

template <class Word>
std::span<const Word> directionVectors(bool areScrambled) {
  return areScrambled ? vectors<Word, true>() : vectors<Word, false>();
}

template std::span<const unsigned> directionVectors(bool);
template std::span<const unsigned long long> directionVectors(bool);

std::span<const unsigned> mt19937Jumps() {
  static const auto table =
      read<unsigned>("mt19937_jump", size_t{mt19937_jumps_count} * mt19937_p_size);
  return table;
}

}  // namespace chip::rand
