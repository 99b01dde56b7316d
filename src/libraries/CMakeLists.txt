# ROCm's libraries, a folder each. They use only the public HIP API, and upstream's own headers.
set(CHIP_ROCM_PREFIX ${PROJECT_SOURCE_DIR}/.env/rocm/usr CACHE PATH
    "Where the headers of ROCm's libraries are unpacked")
