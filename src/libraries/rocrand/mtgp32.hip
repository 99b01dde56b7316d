// MTGP32: each of upstream's engines serves a block of threads, and they take tiles of the output
// in turn.
#include <rocrand/rocrand_mtgp32.h>
#include <rocrand/rocrand_mtgp32_11213.h>

#include <vector>

#include "libraries/rocrand/launch.h"

namespace chip::rand {
namespace {

using Engine = rocrand_state_mtgp32;
constexpr unsigned kEngines = mtgpdc_params_11213_num;

// Upstream's next() gives nothing on the host.
struct HostEngine : Engine {
  unsigned operator()() {
    const unsigned word = next_thread(0);
    m_state.offset = (m_state.offset + 1) & MTGP_MASK;
    return word;
  }
};

// Where a draw would not fit whole, every engine makes one tile more, and the second draw of those
// tiles stands in for it.
template <class Out>
struct Tiles {
  explicit Tiles(Out output)
      : output(output),
        wholeDraws(output.count / Out::kValues),
        whole((wholeDraws + kBlockSize - 1) / kBlockSize),
        count(whole + (output.draws() > wholeDraws ? kEngines : 0)) {}

  __host__ __device__ void fill(size_t tile, unsigned thread, const unsigned* words) const {
    const size_t index = tile * kBlockSize + thread;
    if (index < wholeDraws || (tile == whole && thread == 1))
      output.fill(index < wholeDraws ? index : wholeDraws, words);
  }

  Out output;
  size_t wholeDraws, whole, count;
};

template <class Out>
__global__ __launch_bounds__(kBlockSize) void fillTiles(Tiles<Out> tiles, Engine* engines) {
  __shared__ Engine engine;
  engine.copy(&engines[blockIdx.x]);
  for (size_t tile = blockIdx.x; tile < tiles.count; tile += kEngines) {
    unsigned words[Out::kWords];
    for (unsigned& word : words) word = engine();
    tiles.fill(tile, threadIdx.x, words);
  }
  engines[blockIdx.x].copy(&engine);
}

class Mtgp32 : public TypedSequence<Mtgp32, Engine> {
 public:
  bool takesOffset() const override { return false; }

  void restart(Place place, const Settings& settings) override {
    std::vector<Engine> seeded(kEngines);
    const rocrand_status status = rocrand_make_state_mtgp32(
        seeded.data(), mtgp32dc_params_fast_11213, kEngines, settings.seed);
    require(status == ROCRAND_STATUS_SUCCESS, status);
    if (!memory_) memory_ = allocate(kEngines * sizeof(Engine), place.isOnDevice);
    copyTo(place, memory_.get(), seeded.data(), kEngines * sizeof(Engine));
  }

  template <class Out>
  void fill(Place place, Out output) {
    const Tiles tiles(output);
    if (place.isOnDevice) {
      return launch(place, fillTiles<Out>, std::min<size_t>(tiles.count, kEngines), kBlockSize,
                    tiles, static_cast<Engine*>(memory_.get()));
    }
    for (size_t tile = 0; tile < tiles.count; ++tile) {
      HostEngine& engine = static_cast<HostEngine*>(memory_.get())[tile % kEngines];
      unsigned words[kBlockSize][Out::kWords];
      for (unsigned i = 0; i < Out::kWords; ++i)
        for (auto& draw : words) draw[i] = engine();
      for (unsigned thread = 0; thread < kBlockSize; ++thread)
        tiles.fill(tile, thread, words[thread]);
    }
  }

 private:
  Memory memory_;
};

}  // namespace

std::unique_ptr<Sequence> makeMtgp32() { return std::make_unique<Mtgp32>(); }

}  // namespace chip::rand
