# The product on Intel's GPU driver and on the simulated one, and Intel's compiler on every kernel.
chip_hip_program(intel_gpu_product product.hip)

# chip_product_test(<name> <drivers> <case> <number> [<setting>...])
function(chip_product_test name drivers case number)
  foreach(driver IN LISTS drivers)
    if(driver IN_LIST CHIP_TEST_DRIVERS OR driver IN_LIST CHIP_CAPTURE_DRIVERS)
      chip_device_test(product/${name} DRIVERS ${driver} LABELS intel_gpu
                       COMMAND env ${ARGN} ${CHIP_TEST_BIN_DIR}/intel_gpu_product ${case} ${number})
    endif()
  endforeach()
endfunction()

set(emulation OverrideDefaultFP64Settings=1 IGC_EnableDPEmulation=1)

chip_product_test(devices tgl-capture devices 1)
chip_product_test(devices "pvc-capture;ze-sim;ze-sim-old;ze-sim-intel" devices 2)
foreach(backend level0 opencl)
  set(choice CHIP_BE=${backend})
  chip_product_test(${backend}/devices tgl-capture devices 1 ${choice})
  chip_product_test(${backend}/devices pvc-capture devices 2 ${choice})
  chip_product_test(${backend}/block-limit tgl-capture block-limit 512 ${choice})
  chip_product_test(${backend}/block-limit pvc-capture block-limit 1024 ${choice})
  chip_product_test(${backend}/without-doubles tgl-capture without-doubles 0 ${choice})
  chip_product_test(${backend}/emulated-doubles tgl-capture with-doubles 0 ${choice} ${emulation})
  chip_product_test(${backend}/with-doubles pvc-capture with-doubles 0 ${choice})
endforeach()
chip_product_test(block-limit ze-sim-old block-limit 512)
chip_product_test(without-doubles ze-sim-old without-doubles 1)
chip_product_test(emulated-doubles ze-sim-old with-doubles 1 ${emulation})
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
chip_product_test(without-opencl tgl-capture devices 1
  LD_LIBRARY_PATH=${hidden}-opencl:${CHIP_ENVIRONMENTS}/level-zero-loader/lib:${CHIP_ENVIRONMENTS}/intel-gpu/lib)

if(CHIP_CAPTURE_DRIVERS)
  include(ocloc.cmake)
endif()
