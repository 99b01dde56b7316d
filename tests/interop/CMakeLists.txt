find_library(CHIP_OPENCL_LIBRARY OpenCL REQUIRED)
# The interop functions, against the raw driver of whichever API HIP uses.
add_executable(interop interop.cpp level_zero.cpp opencl.cpp)
target_link_libraries(interop PRIVATE conformance_fixture chip_level_zero chip_opencl
  "-Wl,--no-as-needed" ${CHIP_OPENCL_LIBRARY})

chip_device_test(interop/lent COMMAND $<TARGET_FILE:interop> "[lent]" LABELS interop intel_gpu)
# Only a device that nothing has used can adopt a context.
chip_device_test(interop/adopted COMMAND env "POCL_DEVICES=cpu cpu" $<TARGET_FILE:interop> "[adopted]"
                 LABELS interop intel_gpu)
