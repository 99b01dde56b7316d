# The tests of ROCm's libraries, a folder each.
if(CHIP_ROCM_MISSING)
  return()
endif()
file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
