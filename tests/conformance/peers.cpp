// Two devices in one process.
#include <unistd.h>

#include "conformance/nodes.h"

namespace {

struct TwoDevices {
  TwoDevices() {
    if (given(hipGetDeviceCount) < 2) SKIP("there is only one device");
  }
  ~TwoDevices() { hipSetDevice(0); }

  template <class T, class... Arguments>
  static T madeOn(int device, Arguments... arguments) {
    must(hipSetDevice(device));
    return T(arguments...);
  }
};

}  // namespace

TEST_CASE_METHOD(TwoDevices, "Copies and events order work across devices", "[peers]") {
  constexpr int kCount = 1'500'000;
  const auto source = madeOn<Buffer<>>(0, kCount), target = madeOn<Buffer<>>(1, kCount);
  const auto producer = madeOn<Stream>(0, hipStreamNonBlocking),
             consumer = madeOn<Stream>(1, hipStreamNonBlocking);
  const auto produced = madeOn<Event>(0);
  CHECK(asked(hipStreamGetDevice, consumer) == 1);
  CHECK(given(hipPointerGetAttributes, target.get()).device == 1);
  FAILS(hipErrorInvalidHandle, hipEventRecord(produced, consumer));

  Hold hold(producer);
  OK(launch(countFrom, {producer, kCount / 256 + 1, 256}, source, 3, kCount));
  OK(hipEventRecord(produced, producer));
  OK(hipStreamWaitEvent(consumer, produced));
  OK(hipMemcpyPeerAsync(target, 1, source, 0, source.bytes(), consumer));
  CHECK(staysBusy(consumer));
  hold.release();
  OK(hipStreamSynchronize(consumer));
  CHECK((target.values() == counting(kCount, 3)));

  OK(hipMemset(target, 0, sizeof(int)));
  OK(hipMemcpyPeer(source, 0, target, 1, 2 * sizeof(int)));
  CHECK((source.values()[0] == 0 && source.values()[1] == 4));
}

TEST_CASE_METHOD(TwoDevices, "hipMemcpy waits for the null stream of the memory's device",
                 "[peers]") {
  const auto here = madeOn<Buffer<>>(0), there = madeOn<Buffer<>>(1);
  OK(hipLaunchHostFunc(nullptr, [](void*) { usleep(20'000); }, nullptr));
  OK(launch(addTo, {}, there, 5));
  OK(hipSetDevice(0));
  OK(hipMemcpy(here, there, sizeof(int), hipMemcpyDeviceToDevice));
  CHECK(here.value() == 5);
}

TEST_CASE_METHOD(TwoDevices, "Peer access works where the devices offer it", "[peers]") {
  const auto remote = madeOn<Buffer<>>(1);
  OK(hipSetDevice(0));
  const int offered = given(hipDeviceCanAccessPeer, 0, 1);
  CHECK(given(hipDeviceGetP2PAttribute, hipDevP2PAttrAccessSupported, 0, 1) == offered);
  FAILS(hipErrorPeerAccessNotEnabled, hipDeviceDisablePeerAccess(1));
  REQUIRE(hipDeviceEnablePeerAccess(1, 0) ==
          (offered ? hipSuccess : hipErrorPeerAccessUnsupported));
  if (!offered) return;
  FAILS(hipErrorPeerAccessAlreadyEnabled, hipDeviceEnablePeerAccess(1, 0));
  OK(launch(addTo, {}, remote, 5));
  CHECK(remote.value() == 5);
  OK(hipDeviceDisablePeerAccess(1));
}

TEST_CASE_METHOD(TwoDevices, "Each device has its own variables, and shares host memory",
                 "[peers]") {
  const auto shared = madeOn<Buffer<>>(0, 2, Memory::Pinned);
  for (int device : {0, 1}) {
    OK(hipSetDevice(device));
    const int start = 100 * device;
    OK(hipMemcpyToSymbol(counterSymbol(), &start, sizeof start));
  }
  for (int device : {0, 1}) {
    OK(hipSetDevice(device));
    OK(launch(useCounter, {}, shared + device));
    OK(hipDeviceSynchronize());
  }
  CHECK((shared[0] == 1 && shared[1] == 101));
  inThreads(1, [](int) { expect(given(hipGetDevice) == 0); });
}

TEST_CASE_METHOD(TwoDevices, "A reset spares the other device", "[peers]") {
  const auto kept = madeOn<Buffer<>>(0, counting(3));
  OK(hipSetDevice(1));
  OK(hipDeviceReset());
  CHECK(kept.values() == counting(3));
}

TEST_CASE_METHOD(TwoDevices, "A captured graph spans devices", "[peers]") {
  const auto here = madeOn<Buffer<>>(0), there = madeOn<Buffer<>>(1);
  const auto near = madeOn<Stream>(0), far = madeOn<Stream>(1);
  const auto forked = madeOn<Event>(0), joined = madeOn<Event>(1);
  const Graph graph(near, [&] {
    OK(launch(addTo, {near}, here, 1));
    OK(hipEventRecord(forked, near));
    OK(hipStreamWaitEvent(far, forked));
    OK(hipMemcpyPeerAsync(there, 1, here, 0, sizeof(int), far));
    OK(launch(addTo, {far}, there, 10));
    OK(hipEventRecord(joined, far));
    OK(hipStreamWaitEvent(near, joined));
    OK(hipMemcpyPeerAsync(here, 0, there, 1, sizeof(int), near));
  });
  const Executable executable(graph);
  for (int round = 0; round < 3; ++round) executable.run(near);
  CHECK(here.value() == 33);
}

TEST_CASE_METHOD(TwoDevices, "A kernel node that is set anew moves to the current device",
                 "[peers]") {
  const auto here = madeOn<Buffer<>>(0);
  const Graph graph;
  hipGraphNode_t node = add(hipGraphAddKernelNode, graph, {}, Adding{here, 1});
  const auto there = madeOn<Buffer<>>(1);
  OK(hipGraphKernelNodeSetParams(node, Adding{there, 5}));
  Executable(graph).run();
  CHECK(there.value() == 5);
}
