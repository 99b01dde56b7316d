find_path(CHIP_LEVEL_ZERO_INCLUDE_DIR level_zero/ze_api.h
          HINTS ${PROJECT_SOURCE_DIR}/.env/level-zero-headers/include
          DOC "The folder that holds level_zero/ze_api.h")
if(NOT CHIP_LEVEL_ZERO_INCLUDE_DIR)
  message(FATAL_ERROR
    "The Level Zero headers (level_zero/ze_api.h) are missing. Run scripts/setup, or install your "
    "distribution's package (such as libze-dev), or set CHIP_LEVEL_ZERO_INCLUDE_DIR.")
endif()

add_library(chip_level_zero STATIC
  adoption.cpp api.cpp clock.cpp command_stream.cpp description.cpp device.cpp discover.cpp
  events.cpp host_pages.cpp kernel.cpp known_memory.cpp list_pool.cpp module.cpp queue.cpp
  replay.cpp residency.cpp sharing.cpp transfers.cpp virtual_memory.cpp)
target_include_directories(chip_level_zero SYSTEM PUBLIC ${CHIP_LEVEL_ZERO_INCLUDE_DIR})
target_link_libraries(chip_level_zero PUBLIC chip_backend PRIVATE chip_code)
