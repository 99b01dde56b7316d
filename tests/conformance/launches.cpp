#include <hip/hip_ext.h>

#include <algorithm>
#include <catch2/catch_template_test_macros.hpp>

#include "conformance/fixture.h"

TEMPLATE_TEST_CASE("ABM_AddKernel_MultiTypeMultiSize", "[launches]", int, long, long long, float,
                   double) {
  if (std::is_same_v<TestType, double> && !properties().arch.hasDoubles)
    SKIP("this device has no fp64");
  const int count = GENERATE(1, 255, 1000, 100'003);
  const Buffer<TestType> left(counting<TestType>(count)), right(counting<TestType>(count, 7)),
      sum(count);
  OK(launch(addVectors<TestType>, {nullptr, (count + 255) / 256, 256}, sum, left, right, count));
  std::vector<TestType> expected(count);
  for (int i = 0; i < count; ++i) expected[i] = 2 * i + 7;
  CHECK((sum.values() == expected));
}

TEST_CASE("A kernel gets its shape, shared memory and large arguments", "[launches]") {
  const Buffer<unsigned> shape(6);
  OK(launch(recordShape, {nullptr, {2, 3, 4}, {5, 6, 7}}, shape));
  CHECK(shape.values() == counting<unsigned>(6, 2));

  const int threads = properties().maxThreadsPerBlock;
  const Buffer values(counting(threads));
  OK(launch(reverseBlock, {nullptr, 1, threads, values.bytes()}, values));
  std::vector<int> reversed = counting(threads);
  std::ranges::reverse(reversed);
  CHECK(values.values() == reversed);

  const Buffer targets(100);
  for (int i = 0; i < 100; ++i) OK(launch(storeIndirectly, {}, {targets + i, {}, i}));
  CHECK(targets.values() == counting(100));
}

TEST_CASE("The other ways to launch run the kernel once", "[launches]") {
  const Buffer counter;
  int* pointer = counter;
  int amount = 1;
  void* arguments[] = {&pointer, &amount};
  const auto* kernel = reinterpret_cast<const void*>(addTo);
  OK(hipLaunchCooperativeKernel(addTo, 1, 1, arguments));
  const Event start, stop;
  hipExtLaunchKernelGGL(addTo, 1, 1, 0, nullptr, start, stop, 0, counter, 10);
  OK(hipConfigureCall(1, 1));
  OK(hipSetupArgument(&pointer, sizeof pointer, 0));
  OK(hipSetupArgument(&(amount = 100), sizeof amount, sizeof pointer));
  OK(hipLaunchByPtr(kernel));
  FAILS(hipErrorMissingConfiguration, hipLaunchByPtr(kernel));
  amount = 1000;
  hipLaunchParams each{const_cast<void*>(kernel), 1, 1, arguments};
  OK(hipExtLaunchMultiKernelMultiDevice(&each, 1, 0));
  CHECK(counter.value() == 1111);
  CHECK(given(hipEventElapsedTime, start.handle, stop.handle) >= 0);
}

TEST_CASE("A bad launch is refused and runs nothing", "[launches]") {
  const Buffer counter(128);
  const Shape shapes[] = {{nullptr, 0, 1},
                          {nullptr, 1, {1, 0, 1}},
                          {nullptr, 1, 1025},
                          {nullptr, 1, {64, 32, 1}},
                          {nullptr, 1, {1 << 16, 1 << 16, 1}},
                          {nullptr, {1u << 31, 1, 1}, 1}};
  for (const Shape& shape : shapes)
    FAILS(hipErrorInvalidConfiguration, launch(addTo, shape, counter, 1));
  FAILS(hipErrorInvalidConfiguration, launch(boundedTo64, {nullptr, 1, 65}, counter));
  INVALID(launch(reverseBlock, {nullptr, 1, 1, size_t{1} << 32}, counter));
  INVALID(hipLaunchKernel(reinterpret_cast<const void*>(addTo), 1, 1, nullptr));
  FAILS(hipErrorInvalidDeviceFunction, hipLaunchKernel(nullptr, 1, 1, nullptr));
  FAILS(hipErrorInvalidDeviceFunction, hipLaunchKernel(counterSymbol(), 1, 1, nullptr));
  FAILS(hipErrorCooperativeLaunchTooLarge,
        hipLaunchCooperativeKernel(nothing, 1 << 20, 256, nullptr));
  // The number of these blocks wraps round to zero in 64 bits.
  CHECK(hipLaunchCooperativeKernel(nothing, {1 << 22, 1 << 22, 1 << 22}, 1, nullptr) != hipSuccess);
  CHECK(counter.value() == 0);
}

TEST_CASE("Kernels report their attributes and occupancy", "[launches]") {
  hipFuncAttributes attributes;
  OK(hipFuncGetAttributes(&attributes, boundedTo64));
  CHECK(attributes.maxThreadsPerBlock == 64);
  CHECK(attributes.sharedSizeBytes == 256);
  hipFunction_t handle = given(hipGetFuncBySymbol, reinterpret_cast<const void*>(boundedTo64));
  CHECK(given(hipFuncGetAttribute, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, handle) == 256);
  CHECK(std::string(hipKernelNameRef(handle)) == "_Z11boundedTo64Pi");
  OK(hipFuncSetAttribute(boundedTo64, hipFuncAttributeMaxDynamicSharedMemorySize, 512));
  CHECK(given(hipFuncGetAttribute, HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, handle) ==
        512);
  INVALID(hipFuncSetAttribute(boundedTo64, hipFuncAttributeMaxDynamicSharedMemorySize, INT_MAX));
  OK(hipFuncSetCacheConfig(boundedTo64, hipFuncCachePreferL1));

  int grid = 0, block = 0, resident = 0;
  OK(hipOccupancyMaxPotentialBlockSize(&grid, &block, boundedTo64));
  OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&resident, boundedTo64, block, 0));
  CHECK(block == 64);
  CHECK(resident > 0);
  CHECK(grid == resident * properties().multiProcessorCount);
  CHECK(given(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor, handle, 65, 0) == 0);
  CHECK(given(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor, handle, 64, SIZE_MAX) == 0);
  const size_t each = properties().sharedMemPerBlock / 100;
  OK(hipOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, reverseBlock,
                                                   [&](int threads) { return threads * each; }));
  CHECK((block > 0 && block <= 96));
}

TEST_CASE("Symbols are copied to and from, within their bounds", "[launches]") {
  OK(hipDeviceReset());
  const Buffer out;
  const int factor = 100;
  OK(hipMemcpyToSymbol(factorsSymbol(), &factor, sizeof factor, 2 * sizeof(int)));
  managedVariable() += 10;
  OK(launch(useVariables, {}, out));
  CHECK(out.value() == 600);
  CHECK(managedVariable() == 18);
  int counter = 0;
  OK(hipMemcpyFromSymbolAsync(&counter, counterSymbol(), sizeof counter, 0, hipMemcpyDeviceToHost,
                              nullptr));
  CHECK(counter == 6);

  void* address = nullptr;
  size_t bytes = 0;
  OK(hipGetSymbolAddress(&address, factorsSymbol()));
  OK(hipGetSymbolSize(&bytes, factorsSymbol()));
  std::vector<int> factors(4);
  OK(hipMemcpy(factors.data(), address, bytes, hipMemcpyDeviceToHost));
  CHECK(factors == std::vector{1, 2, 100, 4});
  OK(hipGetSymbolAddress(&address, managedVariable()));
  CHECK(address == &managedVariable());

  INVALID(hipMemcpyToSymbol(factorsSymbol(), &factor, sizeof factor, 13));
  FAILS(hipErrorInvalidSymbol, hipMemcpyToSymbol(factor, &factor, sizeof factor));
  FAILS(hipErrorInvalidMemcpyDirection,
        hipMemcpyToSymbol(factorsSymbol(), &factor, 4, 0, hipMemcpyDeviceToHost));
}

TEST_CASE("An extended launch deduces a kernel's template arguments", "[launches]") {
  const Buffer<float> sum(2), terms(std::vector{1.5f, 2.0f});
  const float* from = terms;
  hipExtLaunchKernelGGL(addVectors, 1, 2, 0, nullptr, nullptr, nullptr, 0, sum.get(), from, from,
                        2);
  CHECK(sum.values() == std::vector{3.0f, 4.0f});
}
