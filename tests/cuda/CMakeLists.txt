# CUDA sources, compiled by cucc.
add_custom_target(cuda_tests ALL)

# cuda_test(<name> <option>...)
function(cuda_test name)
  set(program ${CHIP_TEST_BIN_DIR}/cuda_${name})
  add_custom_command(
    OUTPUT ${program}
    COMMAND ${CHIP_BIN_DIR}/cucc -arch=sm_80 -Xcompiler -Wall,-Wextra -Werror all-warnings
            $<$<BOOL:${CHIP_TEST_OFFLOAD_ARCH}>:--offload-arch=${CHIP_TEST_OFFLOAD_ARCH}>
            ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cu -o ${program} ${ARGN}
    DEPENDS ${name}.cu chip ${CHIP_HEADERS} "$<TARGET_PROPERTY:chip_compiler,CHIP_FILES>"
    COMMENT "cucc cuda_${name}"
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(cuda_tests PRIVATE ${program})
  chip_device_test(cuda/${name} COMMAND ${program} LABELS cuda)
endfunction()

cuda_test(program -std=c++17 -lcudart -lcuda -lnvrtc)
cuda_test(low_level -std=c++20 -I${PROJECT_SOURCE_DIR}/tests)
chip_tool_test(cuda/options COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/options.sh ${PROJECT_BINARY_DIR}
               LABELS cuda)
