# The product on Intel's GPU driver and on the simulated one, and Intel's compiler on every kernel.
chip_hip_program(intel_gpu_product product.hip)

# chip_test_with(<name> <drivers> COMMAND <argument>... [SETTINGS <setting>...] [LABELS <label>...])
function(chip_test_with name drivers)
  cmake_parse_arguments(PARSE_ARGV 2 test "" "" "COMMAND;SETTINGS;LABELS")
  foreach(driver IN LISTS drivers)
    # scripts/on gives the capture drivers only a program, and overrides the simulator's profile.
    if(driver IN_LIST CHIP_CAPTURE_DRIVERS)
      chip_device_test(${name} DRIVERS ${driver} LABELS intel_gpu ${test_LABELS} COMMAND ${test_COMMAND})
      set_property(TEST ${driver}/${name} APPEND PROPERTY ENVIRONMENT ${test_SETTINGS})
    elseif(driver IN_LIST CHIP_TEST_DRIVERS)
      chip_device_test(${name} DRIVERS ${driver} LABELS intel_gpu ${test_LABELS}
                       COMMAND env ${test_SETTINGS} ${test_COMMAND})
    endif()
  endforeach()
endfunction()

# chip_product_test(<name> <drivers> <case> <number> [<setting>...])
function(chip_product_test name drivers case number)
  chip_test_with(product/${name} "${drivers}" SETTINGS ${ARGN}
                 COMMAND ${CHIP_TEST_BIN_DIR}/intel_gpu_product ${case} ${number})
endfunction()

chip_product_test(devices "tgl-capture;bmg-capture" devices 1)
chip_product_test(devices "pvc-capture;ze-sim;ze-sim-old;ze-sim-intel" devices 2)
foreach(backend level0 opencl)
  set(choice CHIP_BE=${backend})
  chip_product_test(${backend}/devices "tgl-capture;bmg-capture" devices 1 ${choice})
  chip_product_test(${backend}/devices pvc-capture devices 2 ${choice})
  chip_product_test(${backend}/large-blocks "tgl-capture;ptl-capture" large-blocks 0 ${choice})
  chip_product_test(${backend}/doubles "tgl-capture;dg2-capture" doubles 2 ${choice})
  chip_product_test(${backend}/doubles "pvc-capture;mtl-capture" doubles 0 ${choice})
  chip_product_test(${backend}/double-calls tgl-capture double-calls 0 ${choice})
  chip_product_test(${backend}/double-calls dg2-capture double-calls 1 ${choice})
  chip_product_test(${backend}/cooperative "pvc-capture;bmg-capture;lnl-capture" cooperative 1 ${choice})
  chip_product_test(${backend}/cooperative "dg2-capture;mtl-capture" cooperative 0 ${choice})
  chip_product_test(${backend}/hints "pvc-capture;bmg-capture;lnl-capture" hints 0 ${choice})
  chip_product_test(${backend}/own-crash-handler "dg2-capture;pvc-capture" own-crash-handler 0 ${choice})
  chip_product_test(${backend}/shared-limits "tgl-capture;dg2-capture;bmg-capture" shared-limits 0 ${choice})
  chip_product_test(${backend}/large-allocation bmg-capture large-allocation 0 ${choice})
endforeach()
if(bmg-capture IN_LIST CHIP_CAPTURE_DRIVERS)
  add_test(NAME bmg-capture/compiler_settings
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compiler_settings.sh ${CHIP_TEST_BIN_DIR}/intel_gpu_product)
  set_tests_properties(bmg-capture/compiler_settings PROPERTIES LABELS intel_gpu SKIP_RETURN_CODE 4)
endif()

chip_product_test(doubles ze-sim-old doubles 3)
chip_product_test(doubles ze-sim-intel doubles 3 ZE_SIM_PROFILE=emulating)
chip_product_test(cooperative ze-sim cooperative 1)
chip_product_test(cooperative ze-sim-old cooperative 0)
chip_product_test(migration ze-sim-old migration 0)
chip_product_test(migration ze-sim migration 0 ZE_SIM_PROFILE=card)
chip_product_test(own-crash-handler ze-sim-old own-crash-handler 1)
chip_product_test(shared-limits ze-sim-old shared-limits 1)
chip_product_test(prefetch ze-sim hints 1 "ZE_SIM_INJECT=out-of-memory zeCommandListAppendMemoryPrefetch 1")
chip_product_test(advice ze-sim hints 1 "ZE_SIM_INJECT=out-of-memory zeCommandListAppendMemAdvise 2")
chip_product_test(pageable-copies ze-sim pageable-copies 0 ZE_SIM_PROFILE=card)
chip_product_test(poll-for-hang ze-sim poll-for-hang 0
                  "ZE_SIM_INJECT=hang zeCommandListAppendLaunchKernel 1")
chip_test_with(pinned_atomics ze-sim-old COMMAND ${CHIP_TEST_BIN_DIR}/pinned_atomics_O3)

# Folding, for a device that allows few threads and for kernels that do.
chip_test_with(folded/large_blocks ze-sim-old COMMAND ${CHIP_TEST_BIN_DIR}/large_blocks_O3)
chip_test_with(folded/large_blocks ze-sim-intel SETTINGS ZE_SIM_KERNEL_THREADS=448
               COMMAND ${CHIP_TEST_BIN_DIR}/large_blocks_O3)
chip_test_with(folded/random_kernels "ze-sim;ze-sim-intel" SETTINGS ZE_SIM_KERNEL_THREADS=32
               COMMAND ${CHIP_TEST_BIN_DIR}/random_kernels_O3 LABELS full)

chip_product_test(out-of-memory ze-sim out-of-memory 0)
chip_product_test(managed ze-sim-old managed 0)
chip_product_test(long-interval ze-sim-old long-interval 0)
chip_product_test(registered-copy ze-sim-old registered-copy 0)
chip_product_test(lost-device "ze-sim;ze-sim-old" lost-device 0
                  "ZE_SIM_INJECT=device-lost zeCommandListAppendLaunchKernel 1")

chip_hip_program(managed_peer managed_peer.hip)
foreach(driver ze-sim ze-sim-old)
  if(driver IN_LIST CHIP_TEST_DRIVERS)
    chip_device_test(product/managed-peer DRIVERS ${driver} LABELS intel_gpu
                     COMMAND ${CHIP_TEST_BIN_DIR}/managed_peer)
  endif()
endforeach()

# An empty file in a loader's place makes it fail to open, even where the system has one.
set(hidden ${CMAKE_CURRENT_BINARY_DIR}/without)
file(WRITE ${hidden}-level-zero/libze_loader.so.1 "")
file(WRITE ${hidden}-opencl/libOpenCL.so.1 "")
chip_product_test(without-level-zero pocl runs 1 CHIP_BE=default
                  LD_LIBRARY_PATH=${hidden}-level-zero)
chip_product_test(without-opencl tgl-capture devices 1 LD_LIBRARY_PATH=${hidden}-opencl)

if(CHIP_CAPTURE_DRIVERS)
  include(ocloc.cmake)
endif()
