; RUN: %opt -passes=chip-copy-written-arguments | %check

target datalayout = "e-i64:64-G1"

; CHECK: %[[COPY:.*]] = alloca i32
; CHECK: @llvm.memcpy{{.*}} %[[COPY]], ptr align 4 %written
; CHECK: load i32, ptr %read
; CHECK: store i32 %value, ptr %[[COPY]]
define spir_kernel void @k(ptr byval(i32) align 4 %read, ptr byval(i32) align 4 %written) {
  %value = load i32, ptr %read
  store i32 %value, ptr %written
  ret void
}
