# A Level Zero driver for tests: see docs/intel-gpus.md. It is never installed.
add_executable(ze-sim-executor
  cpu_faults.cpp cpu_kernel.cpp executor_main.cpp gpu_habits.cpp kernel_facts.cpp profile.cpp
  warp_imports.cpp)
target_include_directories(ze-sim-executor PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(ze-sim-executor PRIVATE chip_code chip_opencl)
add_dependencies(ze-sim-executor chip-jit)

add_library(ze_sim MODULE
  arena.cpp commands.cpp compiler_traps.cpp devices.cpp driver.cpp events.cpp host_pages.cpp
  kernels.cpp lists.cpp memory.cpp modules.cpp objects.cpp profile.cpp queues.cpp scheduler.cpp
  sharing.cpp virtual_memory.cpp)
target_include_directories(ze_sim PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(ze_sim SYSTEM PRIVATE ${CHIP_LEVEL_ZERO_INCLUDE_DIR})
target_compile_definitions(ze_sim PRIVATE ZE_SIM_EXECUTOR="$<TARGET_FILE:ze-sim-executor>")
target_link_libraries(ze_sim PRIVATE chip_code)
# The loader closes its drivers at exit, when commands may still be running.
target_link_options(ze_sim PRIVATE LINKER:-z,nodelete LINKER:--no-undefined)
set_target_properties(ze_sim PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CHIP_TEST_BIN_DIR})
add_dependencies(ze_sim ze-sim-executor)

if(NOT ze-sim IN_LIST CHIP_TEST_DRIVERS)
  return()
endif()

add_executable(ze_sim_misuse misuse.cpp)
target_link_libraries(ze_sim_misuse PRIVATE contract_images chip_level_zero)

# chip_misuse_test(<misuse> <expected output> [<setting>...])
function(chip_misuse_test misuse expected)
  chip_device_test(strictness/${misuse} DRIVERS ze-sim LABELS ze_sim
                   COMMAND env ${ARGN} $<TARGET_FILE:ze_sim_misuse> ${misuse})
  set_tests_properties(ze-sim/strictness/${misuse} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

# scripts/ze-watch prints this only as it fails the run.
set(failed "Level Zero was misused:.*")
chip_misuse_test(unordered "the commands were reordered")
chip_misuse_test(host-access "${failed}the host touched")
chip_misuse_test(no-indirect-flag "${failed}a kernel touched")
chip_misuse_test(kernel-uses-pageable "a kernel touched.*DEVICE_LOST")
chip_misuse_test(kernel-uses-freed "freed\n.*a kernel touched.*DEVICE_LOST")
chip_misuse_test(fill-after-free "${failed}has been freed")
chip_misuse_test(free-in-use "${failed}still uses the allocation")
chip_misuse_test(stale-handle "${failed}the command list was destroyed")
chip_misuse_test(wide-pattern "${failed}at most 4 bytes")
chip_misuse_test(event-not-reset "${failed}was not reset")
chip_misuse_test(migrating "${failed}the host touched" ZE_SIM_PROFILE=old)
chip_misuse_test(outside-pointer "${failed}a kernel touched")
chip_misuse_test(running-list "${failed}the list is still running")
chip_misuse_test(stale-list "${failed}uses something that has been freed")
chip_misuse_test(shared-list "${failed}MemoryFill: two threads")
chip_misuse_test(shared-kernel "${failed}SetGroupSize: two threads")
chip_misuse_test(leak "${failed}the context leaks")
chip_misuse_test(ignored-refusal "${failed}INVALID_NULL_POINTER. in zeMemFree")
chip_misuse_test(leak-at-exit "${failed}LEAK = 1")
set_property(TEST ze-sim/strictness/leak-at-exit
             APPEND PROPERTY ENVIRONMENT ZEL_ENABLE_BASIC_LEAK_CHECKER=1)
