# Helpers for tests and samples.
find_package(Catch2 3 REQUIRED CONFIG)

# scripts/setup --tests may install what the tests need after CMake has run, which then runs again.
set(CHIP_ENVIRONMENTS ${PROJECT_SOURCE_DIR}/.env)
file(GLOB installed CONFIGURE_DEPENDS ${CHIP_ENVIRONMENTS}/*/installed.txt)

set(CHIP_TEST_BIN_DIR ${PROJECT_BINARY_DIR}/tests/bin)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CHIP_TEST_BIN_DIR})
file(MAKE_DIRECTORY ${CHIP_TEST_BIN_DIR})

# What only the tests labelled "full" need. scripts/test --full builds it.
add_custom_target(full_tests)

# chip_hip_program(<name> <source> [<flag>...]): a program of one HIP source.
function(chip_hip_program name source)
  chip_hip_object(object ${name} ${source} ${ARGN})
  add_executable(${name} ${object})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PRIVATE CHIP pthread)
endfunction()

# Sets <variable> to a command that also writes each case's result to a file, and has CTest read
# those results through Catch2Cases.cmake.
function(chip_catch2_command variable test target filter labels on_request)
  string(MAKE_C_IDENTIFIER ${test} stem)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/${stem})
  set(${variable} $<TARGET_FILE:${target}> ${filter} --reporter console
      --reporter automake::out=${stem}.results PARENT_SCOPE)
  file(GENERATE OUTPUT ${stem}.cmake CONTENT "
include([[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Catch2Cases.cmake]])
if(NOT $<BOOL:${on_request}> OR CTEST_CONFIGURATION_TYPE STREQUAL system)
  add_skippable_cases([[${test}]] [[$<TARGET_FILE:${target}>]] \"${filter}\" [[${stem}]] [[${labels}]])
endif()
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${stem}.cmake)
endfunction()

# chip_device_test(<name> COMMAND <argument>... [LABELS <label>...] [DRIVERS <driver>...])
# One test named <driver>/<name> for each driver, labelled "device" and with the driver's name.
# A test exits with 4, as Catch2 does, to skip for a capability that the device lacks.
# In place of COMMAND, CATCH2 <target> <filter> runs those cases in one process, and each of them
# that can skip also shows as a test named "<driver>/<name>: <case>".
function(chip_device_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "CATCH2;COMMAND;LABELS;DRIVERS")
  if(NOT test_DRIVERS)
    set(test_DRIVERS ${CHIP_TEST_DRIVERS})
  endif()
  foreach(driver IN LISTS test_DRIVERS)
    set(launcher env)  # or CTest would list no command for a program that is not built yet
    if(NOT driver STREQUAL system)
      set(launcher ${PROJECT_SOURCE_DIR}/scripts/on ${driver})
    endif()
    set(labels device ${driver} ${test_LABELS})
    # By default, the simulator's other profiles run only what they do differently.
    if((driver STREQUAL ze-sim-old AND NOT labels MATCHES ";(contract|intel_gpu|sample)") OR
       (driver STREQUAL ze-sim-intel AND NOT labels MATCHES ";(contract|intel_gpu|acceptance|warps)"))
      list(APPEND labels full)
    endif()
    # These suites are slow to build for the simulator. By default, only the other drivers run them.
    if(driver MATCHES "^ze-sim" AND labels MATCHES ";(amd|library|scale)(;|$)")
      list(APPEND labels full)
    endif()
    # Beside other drivers, the machine's own device is tested only on request: ctest -C system.
    set(request)
    if(driver STREQUAL system AND NOT CHIP_TEST_DRIVERS STREQUAL system)
      set(request CONFIGURATIONS system)
    endif()
    if(test_CATCH2)
      chip_catch2_command(test_COMMAND ${driver}/${name} ${test_CATCH2} "${labels}" "${request}")
    endif()
    add_test(NAME ${driver}/${name} ${request} COMMAND ${launcher} ${test_COMMAND})
    set_tests_properties(${driver}/${name} PROPERTIES
      LABELS "${labels}"
      FIXTURES_SETUP ${driver}/${name}
      ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/tests/cache"
      SKIP_RETURN_CODE 4
      TIMEOUT 300)
  endforeach()
endfunction()

# chip_kernel_tests(<label> <source>...)
# Each source is a self-checking program, built at -O0 and -O3 and run on every driver. A default
# run takes -O0 on the first driver only.
function(chip_kernel_tests label)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source STEM name)
    foreach(level O0 O3)
      set(program ${name}_${level})
      chip_hip_program(${program} ${source} -${level})
      set(labels ${label})
      foreach(driver IN LISTS CHIP_TEST_DRIVERS)
        chip_device_test(${label}/${program} COMMAND ${CHIP_TEST_BIN_DIR}/${program}
                         LABELS ${labels} DRIVERS ${driver})
        if(level STREQUAL O0)
          list(APPEND labels full)
        endif()
      endforeach()
    endforeach()
  endforeach()
endfunction()

# chip_tool_test(<name> COMMAND <argument>... [LABELS <label>...])
# A device test that no driver makes a difference to, so it runs on the first alone.
function(chip_tool_test name)
  list(GET CHIP_TEST_DRIVERS 0 driver)
  chip_device_test(${name} ${ARGN} DRIVERS ${driver})
endfunction()
