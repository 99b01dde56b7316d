# The thread tests again, in one program with the whole runtime under each sanitizer.
set(sources fixture.cpp random_programs.cpp threads.cpp)
# ThreadSanitizer sees the copies of code that it did not instrument, but not its atomics.
foreach(target CHIP chip_core chip_backend chip_opencl chip_level_zero chip_support chip_code)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(files ${target} SOURCES)
  list(TRANSFORM files PREPEND ${folder}/)
  list(APPEND sources ${files})
endforeach()

foreach(sanitizer thread address)
  set(program conformance_${sanitizer}_sanitizer)
  add_executable(${program} EXCLUDE_FROM_ALL ${sources} ${kernels} ${plain_kernels})
  add_dependencies(full_tests ${program})
  add_dependencies(${program} conformance_kernels)
  set_target_properties(${program} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/tests
    $<TARGET_PROPERTY:CHIP,INCLUDE_DIRECTORIES>)
  target_include_directories(${program} SYSTEM PRIVATE $<TARGET_PROPERTY:chip_code,INCLUDE_DIRECTORIES>)
  target_compile_definitions(${program} PRIVATE $<TARGET_PROPERTY:chip_code,COMPILE_DEFINITIONS>)
  target_compile_options(${program} PRIVATE -fsanitize=${sanitizer} -O0 -gline-tables-only)
  target_precompile_headers(${program} PRIVATE <algorithm> <atomic> <chrono> <deque> <filesystem>
    <functional> <map> <memory> <mutex> <set> <sstream> <thread> <unordered_map> <variant> <vector>)
  target_link_options(${program} PRIVATE -fsanitize=${sanitizer})
  target_link_libraries(${program} PRIVATE chip_code Catch2::Catch2WithMain)

  foreach(driver IN LISTS CHIP_TEST_DRIVERS)
    if(driver MATCHES "^(system|pocl|ze-sim)$")
      chip_device_test(conformance/${sanitizer}-sanitizer DRIVERS ${driver}
                       COMMAND $<TARGET_FILE:${program}> LABELS conformance sanitizer full)
    endif()
  endforeach()
endforeach()
