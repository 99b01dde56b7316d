add_executable(hipcc archive_device_code.cpp hipcc.cpp hipcc_command.cpp)
target_include_directories(hipcc SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
# Linked statically: loading all of libLLVM would slow every compilation.
target_link_libraries(hipcc PRIVATE chip_code LLVMObject LLVMSupport)
set_target_properties(hipcc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CHIP_BIN_DIR})

add_executable(chip_ptx_bundler ptx_bundler.cpp)
target_link_libraries(chip_ptx_bundler PRIVATE chip_code)
set_target_properties(chip_ptx_bundler PROPERTIES
  OUTPUT_NAME clang-offload-bundler
  RUNTIME_OUTPUT_DIRECTORY ${CHIP_LIBEXEC_DIR}/ptx)

add_dependencies(chip_compiler hipcc chip_ptx_bundler)
set_property(TARGET chip_compiler APPEND PROPERTY CHIP_FILES hipcc)

if(CHIP_TOOLCHAIN_PREFIX)
  file(CREATE_LINK ${CHIP_TOOLCHAIN_PREFIX} ${CHIP_DATA_DIR}/toolchain SYMBOLIC)
endif()
