# ROCm's CMake modules, as they are. A project that does not find them tries to download them.
foreach(package rocm rocmcmakebuildtools)
  set(folder ${CHIP_ROCM_PREFIX}/share/${package}/cmake)
  if(EXISTS ${folder})
    file(COPY ${folder} DESTINATION ${PROJECT_BINARY_DIR}/share/${package})
    install(DIRECTORY ${folder} DESTINATION share/${package})
  endif()
endforeach()
