add_executable(hipcc
  clang_options.cpp foreign_options.cpp hipcc.cpp hipcc_command.cpp library_search.cpp
  nvcc_options.cpp platform_macros.cpp relocatable_code.cpp request.cpp response_files.cpp
  rocm_libraries.cpp)
target_include_directories(hipcc SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_include_directories(hipcc PRIVATE ${PROJECT_SOURCE_DIR}/include)
# Linked statically: loading all of libLLVM would slow every compilation.
target_link_libraries(hipcc PRIVATE chip_code LLVMObject LLVMSupport)
list(JOIN CHIP_ROCM_LIBRARIES " " rocm_libraries)
set_property(SOURCE rocm_libraries.cpp PROPERTY COMPILE_DEFINITIONS
  "CHIP_ROCM_LIBRARIES=\"${rocm_libraries}\"" "CHIP_LIBRARIES_STEP=\"${CHIP_LIBRARIES_STEP}\"")
set_target_properties(hipcc PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CHIP_BIN_DIR})
foreach(name cucc amdclang amdclang++)
  file(CREATE_LINK hipcc ${CHIP_BIN_DIR}/${name} SYMBOLIC)
endforeach()
# What `hipconfig --hipclangpath` names.
file(MAKE_DIRECTORY ${CHIP_LIBEXEC_DIR}/bin)
foreach(name clang clang++ amdclang amdclang++)
  file(CREATE_LINK ../../../bin/hipcc ${CHIP_LIBEXEC_DIR}/bin/${name} SYMBOLIC)
endforeach()
# Where ROCm has that folder.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/llvm)
file(CREATE_LINK ../libexec/chip/bin ${PROJECT_BINARY_DIR}/llvm/bin SYMBOLIC)
# CMake looks for these beside the compiler, and the system may have none.
foreach(name llvm-ar llvm-ranlib)
  file(CREATE_LINK ${LLVM_TOOLS_BINARY_DIR}/${name} ${CHIP_LIBEXEC_DIR}/bin/${name} SYMBOLIC)
endforeach()

add_executable(chip_bundler bundler.cpp)
target_link_libraries(chip_bundler PRIVATE chip_code)
set_target_properties(chip_bundler PROPERTIES
  OUTPUT_NAME clang-offload-bundler
  RUNTIME_OUTPUT_DIRECTORY ${CHIP_LIBEXEC_DIR}/wrappers)

add_dependencies(chip_compiler hipcc chip_bundler)
set_property(TARGET chip_compiler APPEND PROPERTY CHIP_FILES hipcc)

if(LLVM_VERSION_MAJOR GREATER 19)
  add_executable(chip_translator translator.cpp)
  target_link_libraries(chip_translator PRIVATE chip_support)
  set_target_properties(chip_translator PROPERTIES
    OUTPUT_NAME llvm-spirv-${LLVM_VERSION_MAJOR}
    RUNTIME_OUTPUT_DIRECTORY ${CHIP_LIBEXEC_DIR}/wrappers)
  add_dependencies(chip_compiler chip_translator)
endif()

add_executable(hipconfig hipconfig.cpp)
target_include_directories(hipconfig PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(hipconfig PRIVATE chip_code)
set_target_properties(hipconfig PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CHIP_BIN_DIR})
foreach(name rocm_agent_enumerator amdgpu-arch offload-arch)
  file(CREATE_LINK hipconfig ${CHIP_BIN_DIR}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ../../../bin/hipconfig ${CHIP_LIBEXEC_DIR}/bin/amdgpu-arch SYMBOLIC)
add_dependencies(chip hipconfig)

if(CHIP_TOOLCHAIN_PREFIX)
  file(CREATE_LINK ${CHIP_TOOLCHAIN_PREFIX} ${CHIP_DATA_DIR}/toolchain SYMBOLIC)
endif()

add_subdirectory(assemble)
add_subdirectory(hipinfo)
add_subdirectory(probe)
