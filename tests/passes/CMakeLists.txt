find_program(CHIP_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
find_program(CHIP_FILECHECK FileCheck REQUIRED
             HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/../libexec/llvm)
cmake_path(GET CHIP_FILECHECK PARENT_PATH filecheck_folder)

add_test(NAME passes COMMAND ${CHIP_LIT} --verbose --workers=1
  "-Dtools=${filecheck_folder}:${LLVM_TOOLS_BINARY_DIR}"
  -Dopt=$<TARGET_FILE:chip-opt>
  -Dlibdevice=${CHIP_DATA_DIR}/libdevice.10.bc
  -Doutput=${CMAKE_CURRENT_BINARY_DIR}
  ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(passes PROPERTIES LABELS passes)
