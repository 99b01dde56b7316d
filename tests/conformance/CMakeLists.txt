# The HIP API, tested from plain C++ on whatever device is there.
chip_hip_object(kernels conformance_kernels kernels.hip)
chip_hip_object(plain_kernels conformance_plain_kernels plain_kernels.hip)
chip_hip_object(texture_kernels conformance_texture_kernels texture_kernels.hip)
add_custom_target(conformance_kernels DEPENDS ${kernels} ${plain_kernels})

chip_hip_object(module conformance_module module.hip --cuda-device-only)
set(module_file ${CHIP_TEST_BIN_DIR}/conformance_module.co)
add_custom_command(OUTPUT ${module_file} DEPENDS ${module}
                   COMMAND ${CMAKE_COMMAND} -E copy ${module} ${module_file} VERBATIM)

add_library(conformance_fixture STATIC fixture.cpp ${plain_kernels})
add_dependencies(conformance_fixture conformance_kernels)
target_include_directories(conformance_fixture PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(conformance_fixture PUBLIC -O0)
target_link_libraries(conformance_fixture PUBLIC CHIP chip_support Catch2::Catch2WithMain)

add_executable(conformance
  capture.cpp copies.cpp devices.cpp endurance.cpp events.cpp graph_nodes.cpp graphs.cpp ipc.cpp
  launches.cpp memory.cpp modules.cpp overlap.cpp partner.cpp peers.cpp pools.cpp
  process_state.cpp processes.cpp random_programs.cpp streams.cpp textures.cpp threads.cpp variants.cpp
  virtual_memory.cpp ${kernels} ${texture_kernels} ${module_file})
target_link_libraries(conformance PRIVATE conformance_fixture)

chip_hip_program(conformance_scenarios programs/scenarios.hip)
chip_hip_program(exit_with_live_threads programs/exit_with_live_threads.hip)
chip_hip_program(kernel_faults programs/kernel_faults.hip)
chip_hip_program(process_state programs/process_state.hip)
foreach(name plugin constructing_plugin)
  chip_hip_object(object conformance_${name} programs/${name}.hip -fPIC)
  add_library(conformance_${name} MODULE ${object})
  set_target_properties(conformance_${name} PROPERTIES
    PREFIX "" LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${CHIP_TEST_BIN_DIR})
  target_link_libraries(conformance_${name} PRIVATE CHIP)
endforeach()
add_executable(conformance_plugin_host programs/plugin_host.c)
target_include_directories(conformance_plugin_host PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(conformance_plugin_host PRIVATE ${CMAKE_DL_LIBS} pthread)
add_dependencies(conformance conformance_kernels kernel_faults process_state
  conformance_scenarios exit_with_live_threads conformance_plugin conformance_constructing_plugin
  conformance_plugin_host)

# chip_conformance_test(<family> [LABELS <label>...] [DRIVERS <driver>...] [PROPERTIES ...])
# No case, negative ones included, may make the runtime print.
function(chip_conformance_test family)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "LABELS;DRIVERS;PROPERTIES")
  foreach(driver IN LISTS CHIP_TEST_DRIVERS)
    if(test_DRIVERS AND NOT driver IN_LIST test_DRIVERS)
      continue()
    endif()
    chip_device_test(conformance/${family} CATCH2 conformance "[${family}]"
                     DRIVERS ${driver} LABELS conformance ${family} ${test_LABELS})
    set_tests_properties(${driver}/conformance/${family} PROPERTIES
      FAIL_REGULAR_EXPRESSION "CHIP (warn|error)" ${test_PROPERTIES})
  endforeach()
endfunction()

foreach(family streams events memory copies pools launches modules devices graphs capture textures
               threads random exit endurance process-state kernel-faults)
  chip_conformance_test(${family})
endforeach()
chip_conformance_test(ipc LABELS intel_gpu)
chip_conformance_test(virtual-memory LABELS intel_gpu)
chip_conformance_test(processes LABELS intel_gpu)
chip_conformance_test(peers LABELS intel_gpu
                      PROPERTIES ENVIRONMENT_MODIFICATION "POCL_DEVICES=set:cpu cpu")
chip_conformance_test(exhaustion DRIVERS system pocl ze-sim PROPERTIES RUN_SERIAL ON)
chip_conformance_test(whole-card DRIVERS system PROPERTIES RUN_SERIAL ON)
chip_conformance_test(unusable-cache DRIVERS system pocl)
chip_conformance_test(faults DRIVERS ze-sim)
chip_conformance_test(endurance-soak LABELS full DRIVERS system pocl intel-cpu ze-sim
                      PROPERTIES TIMEOUT 7200)

chip_hip_program(graph_counts programs/graph_counts.hip)
chip_hip_program(stream_ordering programs/stream_ordering.hip)
chip_hip_program(per_thread_default programs/per_thread_default.hip -fgpu-default-stream=per-thread)
foreach(program graph_counts stream_ordering exit_with_live_threads per_thread_default)
  chip_device_test(conformance/${program} COMMAND $<TARGET_FILE:${program}>
                   LABELS conformance acceptance)
endforeach()

foreach(program graph_branches persistent_kernels registered_memory resident_blocks)
  chip_hip_program(${program} programs/${program}.hip)
  # The simulator's old profile, like the drivers that it stands for, has no means to pin memory.
  set(drivers ${CHIP_TEST_DRIVERS})
  if(program STREQUAL registered_memory)
    list(REMOVE_ITEM drivers ze-sim-old)
  endif()
  chip_device_test(conformance/${program} COMMAND $<TARGET_FILE:${program}> DRIVERS ${drivers}
                   LABELS conformance acceptance)
endforeach()

foreach(program one_stream shared_card)
  chip_hip_program(${program} programs/${program}.hip)
  chip_device_test(conformance/${program} COMMAND $<TARGET_FILE:${program}> DRIVERS system
                   LABELS conformance)
endforeach()
set_tests_properties(system/conformance/shared_card PROPERTIES RUN_SERIAL ON)

include(Sanitizers.cmake)
