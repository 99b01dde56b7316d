# CHIP as users get it, outside the checkout and in a path with spaces.
chip_tool_test(packaging/moved_tree LABELS packaging COMMAND
  ${CMAKE_CURRENT_SOURCE_DIR}/moved_tree.sh ${PROJECT_BINARY_DIR} ${CMAKE_COMMAND})

# Intel's CPU driver loads nothing of the toolchain, which this test hides.
if(CHIP_TOOLCHAIN_PREFIX AND intel-cpu IN_LIST CHIP_TEST_DRIVERS)
  chip_device_test(packaging/small_runtime DRIVERS intel-cpu LABELS packaging full COMMAND
    ${CMAKE_CURRENT_SOURCE_DIR}/small_runtime.sh ${PROJECT_BINARY_DIR} ${CMAKE_COMMAND})
endif()

find_package(Git QUIET)
if(CHIP_TOOLCHAIN_PREFIX AND Git_FOUND AND EXISTS ${PROJECT_SOURCE_DIR}/.git)
  # It sets up and builds from nothing.
  add_test(NAME packaging/clone COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/clone.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(packaging/clone PROPERTIES LABELS "packaging;full" TIMEOUT 3600 PROCESSORS 2)
endif()
