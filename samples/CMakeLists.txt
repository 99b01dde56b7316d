foreach(sample vector_add dgemm reduction stencil histogram overlapped_streams)
  chip_hip_program(${sample} ${sample}.hip)
  chip_device_test(sample/${sample} COMMAND ${CHIP_TEST_BIN_DIR}/${sample} LABELS sample)
endforeach()
