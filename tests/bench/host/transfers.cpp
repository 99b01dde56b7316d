#include "transfers.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "either_api.h"

namespace bench {
namespace {

class Blocks final : public Transfer {
 public:
  Blocks(size_t bytes, bool isPinned) : bytes_(bytes), pageable_(isPinned ? 0 : words()) {
    succeed(API(Malloc)(&device_, bytes));
    if (isPinned) succeed(API(MallocHost)(reinterpret_cast<void**>(&host_), bytes));
    if (!isPinned) host_ = pageable_.data();
  }

  ~Blocks() override {
    API(Free)(device_);
    if (pageable_.empty()) API(FreeHost)(host_);
  }

  void copy(Direction direction, int count) override {
    for (int i = 0; i < count; ++i) {
      succeed(direction == Direction::ToDevice
                  ? API(Memcpy)(device_, host_, bytes_, API(MemcpyHostToDevice))
                  : API(Memcpy)(host_, device_, bytes_, API(MemcpyDeviceToHost)));
    }
    succeed(API(DeviceSynchronize)());
  }

  bool isRight() override {
    unsigned next = ++pattern_;
    std::iota(host_, host_ + words(), next);
    copy(Direction::ToDevice, 1);
    std::fill_n(host_, words(), 0);
    copy(Direction::ToHost, 1);
    return std::all_of(host_, host_ + words(), [&](unsigned word) { return word == next++; });
  }

 private:
  size_t words() const { return bytes_ / sizeof(unsigned); }

  const size_t bytes_;
  std::vector<unsigned> pageable_;
  unsigned* host_ = nullptr;
  void* device_ = nullptr;
  unsigned pattern_ = 0;
};

class ThisRuntime final : public Runtime {
 public:
  std::unique_ptr<Transfer> makeTransfer(size_t bytes, bool isPinned) override {
    return std::make_unique<Blocks>(bytes, isPinned);
  }

  void allocateAndFree(size_t bytes, int count) override {
    for (int i = 0; i < count; ++i) {
      void* block = nullptr;
      succeed(API(Malloc)(&block, bytes));
      succeed(API(Free)(block));
    }
  }

  std::shared_ptr<void> allocate(size_t bytes) override {
    void* block = nullptr;
    succeed(API(Malloc)(&block, bytes));
    return {block, API(Free)};
  }

  size_t freeBytes() override {
    size_t free = 0, total = 0;
    succeed(API(MemGetInfo)(&free, &total));
    return free;
  }
};

}  // namespace

extern "C" Runtime* API(Runtime)() {
  static ThisRuntime runtime;
  return &runtime;
}

}  // namespace bench
