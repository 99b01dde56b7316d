add_executable(generate_tunable generate.cpp)
target_include_directories(generate_tunable PRIVATE ${PROJECT_SOURCE_DIR}/src)
set(source ${CMAKE_CURRENT_BINARY_DIR}/random_tunable.hip)
add_custom_command(OUTPUT ${source} COMMAND generate_tunable 1 10 ${source}
                   DEPENDS generate_tunable VERBATIM)
chip_hip_program(random_tunable ${source} -w)
chip_hip_program(same_results same_results.hip)
chip_hip_program(same_results_flushed same_results.hip -ffast-math -fgpu-flush-denormals-to-zero -w)
chip_hip_program(hot_kernels hot_kernels.hip)

# PoCL, and the simulator on it, take ten times as long over so many builds.
set(slow_drivers ${CHIP_TEST_DRIVERS})
list(FILTER slow_drivers INCLUDE REGEX "^(pocl|ze-sim|ze-sim-old)$")
foreach(driver IN LISTS CHIP_TEST_DRIVERS)
  set(labels tuning warps)
  if(driver IN_LIST slow_drivers)
    list(APPEND labels full)
  endif()
  foreach(program same_results random_tunable random_kernels_O3)
    chip_device_test(tuning/${program} DRIVERS ${driver} LABELS ${labels}
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare.sh ${PROJECT_BINARY_DIR} ${CHIP_TEST_BIN_DIR}/${program})
  endforeach()
  if(NOT driver IN_LIST slow_drivers)
    chip_device_test(tuning/same_results_flushed DRIVERS ${driver} LABELS tuning full
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compare.sh ${PROJECT_BINARY_DIR} ${CHIP_TEST_BIN_DIR}/same_results_flushed)
    chip_device_test(tuning/fuzz DRIVERS ${driver} LABELS tuning full
      COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz.sh ${PROJECT_BINARY_DIR} 100 40)
  endif()
endforeach()

chip_device_test(tuning/life_cycle LABELS tuning
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/life_cycle.sh ${PROJECT_BINARY_DIR})
chip_device_test(tuning/interrupted LABELS tuning
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/interrupted.sh ${PROJECT_BINARY_DIR})

# Under the simulator, a CPU driver's own vectoriser chooses each function's form.
chip_hip_program(uniform_operands uniform_operands.hip)
set(drivers ${CHIP_TEST_DRIVERS})
list(FILTER drivers EXCLUDE REGEX "^ze-sim")
if(drivers)
  chip_device_test(tuning/uniform_operands DRIVERS ${drivers} LABELS tuning
                   COMMAND ${CHIP_TEST_BIN_DIR}/uniform_operands)
endif()

chip_hip_program(every_thread_once every_thread_once.hip)
chip_device_test(tuning/every_thread_once LABELS tuning
  COMMAND env CHIP_TUNE=eager ${CHIP_TEST_BIN_DIR}/every_thread_once)
