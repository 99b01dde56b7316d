# CUDA sources, compiled by cucc.
set(program ${CHIP_TEST_BIN_DIR}/cuda_program)
add_custom_command(
  OUTPUT ${program}
  COMMAND ${CHIP_BIN_DIR}/cucc -std=c++17 -arch=sm_80 -Xcompiler -Wall,-Wextra -Werror all-warnings
          $<$<BOOL:${CHIP_TEST_OFFLOAD_ARCH}>:--offload-arch=${CHIP_TEST_OFFLOAD_ARCH}>
          ${CMAKE_CURRENT_SOURCE_DIR}/program.cu -o ${program} -lcudart -lcuda -lnvrtc
  DEPENDS program.cu chip ${CHIP_HEADERS} "$<TARGET_PROPERTY:chip_compiler,CHIP_FILES>"
  COMMENT "cucc cuda_program"
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(cuda_tests ALL DEPENDS ${program})
chip_device_test(cuda/program COMMAND ${program} LABELS cuda)
chip_tool_test(cuda/options COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/options.sh ${PROJECT_BINARY_DIR}
               LABELS cuda)
