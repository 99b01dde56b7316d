// Gives each kernel its arrays and sizes. The baseline for an NVIDIA GPU, beside bench-plain, is:
//   nvcc -std=c++20 -O3 -arch=native --extended-lambda -shared -Xcompiler -fPIC
//        -x cu jobs.hip -o bench-plain-cuda.so
#include <algorithm>

#include "kernels.h"
#include "plain.h"

namespace bench::plain {

constexpr int kLargestSample = 1 << 18;

BODY unsigned scrambled(unsigned i) { return (i * 2654435761U ^ i >> 7) * 2246822519U >> 16; }

// Sixteenths, so that most results are exact.
BODY void fillFloats(int i, float* out, unsigned seed) {
  out[i] = static_cast<float>(scrambled(i + seed) % 32) / 16 - 1;
}

BODY void fillBytes(int i, uint8_t* out) { out[i] = scrambled(i); }

template <class T>
BODY void sample(int i, const T* in, float* out, int step) {
  const int source = i * step;
  out[i] = static_cast<float>(in[source]);
}

// All the kernels share these, which keeps a GPU's run short.
struct Arrays {
  explicit Arrays(int side) : side(side), count(side * side) {
    forEach<fillFloats>(count, x, 1U);
    forEach<fillFloats>(count, y, 77777U);
    forEach<fillFloats>(side, table, 999U);
    forEach<fillBytes>(3 * count, bytes);
  }

  template <class T>
  T* array(size_t length) {
    return static_cast<T*>(owned.emplace_back(allocate(length * sizeof(T)), release).get());
  }

  int side, count;
  std::vector<std::shared_ptr<void>> owned;
  float* x = array<float>(count);
  float* y = array<float>(count);
  float* table = array<float>(side);
  uint8_t* bytes = array<uint8_t>(size_t{3} * count);
  float* out = array<float>(count);
  float* samples = array<float>(kLargestSample);
};

void addViews(View<const float> x, View<const float> y, View<float> out) {
  const auto add = LAMBDA(size_t index) {
    const size_t i = index % out.extents[0], j = index / out.extents[0];
    out(i, j) = x(i, j) + 2 * y(i, j);
  };
  parallelFor(out.extents[0] * out.extents[1], add);
}

namespace {

template <class T>
class PlainJob : public Job {
 public:
  using Launch = void(const Arrays&, T* out);

  PlainJob(std::shared_ptr<Arrays> arrays, Launch* launch)
      : arrays_(std::move(arrays)), launch_(launch) {}

  void run(int launches) override {
    for (int i = 0; i < launches; ++i) launch_(*arrays_, out());
    wait();
  }

  Bytes output() override {
    clear(out(), arrays_->count * sizeof(T));
    run(1);
    const int step = (arrays_->count / kLargestSample + 1) | 1, count = arrays_->count / step;
    forEach<sample<T>>(count, out(), arrays_->samples, step);
    Bytes bytes(count * sizeof(float));
    fetch(bytes.data(), arrays_->samples, bytes.size());
    return bytes;
  }

 private:
  T* out() const { return reinterpret_cast<T*>(arrays_->out); }

  std::shared_ptr<Arrays> arrays_;
  Launch* launch_;
};

void addJobs(const std::shared_ptr<Arrays>& arrays, std::vector<NamedJob>& jobs) {
  const auto add = [&]<class T>(const char* name, void (*launch)(const Arrays&, T*)) {
    jobs.push_back({name, std::make_unique<PlainJob<T>>(arrays, launch)});
  };
  // clang-format off
  add("permute", +[](const Arrays& a, float* out) {
    forEach<permute>(a.count, a.x, out, 20, a.side / 10, a.side / 10);
  });
  add("filter", +[](const Arrays& a, float* out) {
    forEachPixel<filter>(a.side - 4, a.side - 4, a.x, a.table, out, a.side - 4, 2);
  });
  add("accumulate", +[](const Arrays& a, float* out) {
    forEach<accumulate>(a.count / 16, a.x, a.table, out, a.count / 16, 16);
  });
  add("floats", +[](const Arrays& a, float* out) {
    forEach<scaleFloats>(a.count, a.x, out, 3.0F);
  });
  add("shorts", +[](const Arrays& a, int16_t* out) {
    forEach<halveSamples>(a.count, reinterpret_cast<int16_t*>(a.bytes), out);
  });
  add("bytes", +[](const Arrays& a, uint8_t* out) { forEach<invertBytes>(a.count, a.bytes, out); });
  add("grey", +[](const Arrays& a, uint8_t* out) { forEach<grey>(a.count, a.bytes, out); });
  add("bias", +[](const Arrays& a, float* out) {
    forEach<addBias>(a.count, a.x, a.table, out, 96);
  });
  add("im2col", +[](const Arrays& a, float* out) {
    forEach<im2col>(a.count / 10, a.x, out, a.side / 10, a.side / 10, 3, 1);
  });
  add("pool", +[](const Arrays& a, float* out) {
    forEachPixel<pool>(a.side / 2, a.side / 2, a.x, out, a.side / 2, 2);
  });
  add("convolve", +[](const Arrays& a, float* out) {
    forEach<convolve>(a.count, a.x, a.table, out, a.count, 9);
  });
  add("products", +[](const Arrays& a, float* out) {
    forEach<multiplyBatch>(a.count, a.x, a.y, out, 4);
  });
  add("centroids", +[](const Arrays& a, int* out) {
    forEach<nearestCentroid>(a.count / 4, a.x, a.table, out, 8, 3);
  });
  add("resize", +[](const Arrays& a, float* out) {
    forEachPixel<resize>(a.side, a.side, a.x, out, a.side / 4 * 3, a.side);
  });
  add("views", +[](const Arrays& a, float* out) {
    const size_t side = a.side;
    addViews({a.x, {side, side}, {1, side}}, {a.y, {side, side}, {1, side}},
             {out, {side, side}, {1, side}});
  });
  add("stencil", +[](const Arrays& a, float* out) {
    forEachPixel<diffuse>(a.side, a.side, a.x, out, a.side, a.side, 0.125F);
  });
  add("split", +[](const Arrays& a, float* out) {
    const ptrdiff_t count = a.count / 4;
    forEach<split>(a.count / 4, reinterpret_cast<Particle*>(a.x), out, out + count,
                   out + 2 * count, out + 3 * count);
  });
  add("strides", +[](const Arrays& a, float* out) {
    forEachByStrides<saxpy>(a.count, 0.5F, a.x, out);
  });
  add("quantise", +[](const Arrays& a, int8_t* out) {
    forEach<quantise>(a.count, a.x, out, 150.0F);
  });
  add("polynomial", +[](const Arrays& a, float* out) {
    forEach<polynomial>(a.count, a.x, a.table, out, 12);
  });
  // clang-format on
}

}  // namespace
}  // namespace bench::plain

void bench::plainJobs(int side, std::vector<NamedJob>& jobs) {
  plain::addJobs(std::make_shared<plain::Arrays>(side), jobs);
}
