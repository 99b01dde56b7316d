#if !defined(__CUDACC__)
#include <hip/hip_runtime.h>
#endif

#include <algorithm>
#include <memory>

#include "either_api.h"
#include "small_calls.h"

namespace bench {
namespace {

constexpr size_t kBytes = 4096;
constexpr int kStreams = 8;
constexpr auto kToDevice = API(MemcpyHostToDevice), kToHost = API(MemcpyDeviceToHost);

__constant__ char constants[64];

__global__ void touch(char* byte) { *byte |= 1; }
__global__ void readConstant(char* byte) { *byte = constants[sizeof constants - 1]; }

// A call moves the value in the sources to one of the targets.
struct Site {
  Site() {
    succeed(API(Malloc)(&device, kBytes));
    succeed(API(Malloc)(&deviceSource, kBytes));
    succeed(API(MallocHost)(reinterpret_cast<void**>(&pinned), kBytes));
    succeed(API(StreamCreate)(&stream));
    for (API(Event_t) * event : {&start, &stop}) succeed(API(EventCreate)(event));
  }

  ~Site() {
    for (API(Event_t) event : {start, stop}) (void)API(EventDestroy)(event);
    (void)API(StreamDestroy)(stream);
    (void)API(FreeHost)(pinned);
    for (char* block : {device, deviceSource}) (void)API(Free)(block);
  }

  void copy(void* to, const void* from, API(MemcpyKind) kind, API(Stream_t) in) const {
    succeed(API(MemcpyAsync)(to, from, kBytes, kind, in));
  }

  void launch() const { touch<<<1, 1, 0, stream>>>(device); }

  bool deviceHasValue(size_t bytes) const {
    std::vector<char> got(bytes);
    succeed(API(Memcpy)(got.data(), device, bytes, kToHost));
    return std::ranges::count(got, kValue) == std::ssize(got);
  }

  float elapsed() const {
    float milliseconds = -1;
    succeed(API(EventElapsedTime)(&milliseconds, start, stop));
    return milliseconds;
  }

  void timeLaunch() const {
    succeed(API(EventRecord)(start, stream));
    launch();
    succeed(API(EventRecord)(stop, stream));
    succeed(API(EventSynchronize)(stop));
  }

  static constexpr char kValue = 1;
  char* device = nullptr;
  char* deviceSource = nullptr;
  char* pinned = nullptr;
  std::vector<char> pageable = std::vector<char>(kBytes);
  API(Stream_t) stream = nullptr;
  API(Event_t) start = nullptr, stop = nullptr;
};

using Call = void (*)(Site&);
using Check = bool (*)(Site&);

bool reachedDevice(Site& site) { return site.deviceHasValue(kBytes); }
bool wasLaunched(Site& site) { return site.deviceHasValue(1); }
bool reachedPinned(Site& site) {
  return std::count(site.pinned, site.pinned + kBytes, 1) == kBytes;
}
bool reachedPageable(Site& site) { return std::ranges::count(site.pageable, 1) == kBytes; }
bool wasTimed(Site& site) { return site.elapsed() >= 0; }

bool reachedConstants(Site& site) {
  readConstant<<<1, 1>>>(site.device);
  return site.deviceHasValue(1);
}

// Each side of the bus has the value, unless it is the one that is checked.
bool isRight(Site& site, Call call, Check check) {
  std::fill_n(site.pinned, kBytes, check == reachedPinned ? 0 : Site::kValue);
  std::ranges::fill(site.pageable, check == reachedPageable ? 0 : Site::kValue);
  const char zeros[sizeof constants] = {};
  succeed(API(MemcpyToSymbol)(constants, zeros, sizeof zeros));
  succeed(API(Memset)(site.device, 0, kBytes));
  succeed(API(Memset)(site.deviceSource, Site::kValue, kBytes));
  call(site);
  succeed(API(DeviceSynchronize)());
  return check(site);
}

void useNewStreams(Site& site) {
  API(Stream_t) streams[kStreams];
  for (API(Stream_t) & stream : streams) succeed(API(StreamCreate)(&stream));
  for (API(Stream_t) stream : streams) site.copy(site.device, site.pinned, kToDevice, stream);
  for (API(Stream_t) stream : streams) {
    succeed(API(StreamSynchronize)(stream));
    succeed(API(StreamDestroy)(stream));
  }
}

const struct {
  const char* name;
  Call call;
  Check check;
} kCalls[] = {
    {"async copy, pinned to device",
     [](Site& site) { site.copy(site.device, site.pinned, kToDevice, site.stream); },
     reachedDevice},
    {"async copy, device to pinned",
     [](Site& site) { site.copy(site.pinned, site.deviceSource, kToHost, site.stream); },
     reachedPinned},
    {"async copy, pageable to device",
     [](Site& site) { site.copy(site.device, site.pageable.data(), kToDevice, site.stream); },
     reachedDevice},
    {"async copy, device to device",
     [](Site& site) {
       site.copy(site.device, site.deviceSource, API(MemcpyDeviceToDevice), site.stream);
     },
     reachedDevice},
    {"copy, pageable to device",
     [](Site& site) { succeed(API(Memcpy)(site.device, site.pageable.data(), kBytes, kToDevice)); },
     reachedDevice},
    {"copy, device to pageable",
     [](Site& site) {
       succeed(API(Memcpy)(site.pageable.data(), site.deviceSource, kBytes, kToHost));
     },
     reachedPageable},
    {"copy to a symbol",
     [](Site& site) {
       succeed(API(MemcpyToSymbol)(constants, site.pageable.data(), sizeof constants));
     },
     reachedConstants},
    {"async memset",
     [](Site& site) { succeed(API(MemsetAsync)(site.device, Site::kValue, kBytes, site.stream)); },
     reachedDevice},
    {"8 streams made, copied in and destroyed", useNewStreams, reachedDevice},
    {"launch", [](Site& site) { site.launch(); }, wasLaunched},
    {"launch and device synchronise",
     [](Site& site) {
       site.launch();
       succeed(API(DeviceSynchronize)());
     },
     wasLaunched},
    {"two event records",
     [](Site& site) {
       for (API(Event_t) event : {site.start, site.stop})
         succeed(API(EventRecord)(event, site.stream));
     },
     wasTimed},
    {"20 async copies timed by events",
     [](Site& site) {
       succeed(API(EventRecord)(site.start, site.stream));
       for (int i = 0; i < 20; ++i) site.copy(site.device, site.pinned, kToDevice, site.stream);
       succeed(API(EventRecord)(site.stop, site.stream));
     },
     reachedDevice},
    {"launch timed by events",
     [](Site& site) {
       site.timeLaunch();
       site.elapsed();
     },
     wasTimed},
};

}  // namespace

extern "C" void API(SmallCalls)(std::vector<SmallCall>& calls) {
  const auto site = std::make_shared<Site>();
  for (const auto& each : kCalls) {
    const auto run = [site, &each](int count) {
      for (int i = 0; i < count; ++i) each.call(*site);
      succeed(API(DeviceSynchronize)());
    };
    calls.push_back(
        {each.name, run, [site, &each] { return isRight(*site, each.call, each.check); }});
  }
}

}  // namespace bench
