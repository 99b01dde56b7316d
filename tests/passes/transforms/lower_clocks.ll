; RUN: %opt -passes=chip-lower-clocks | %check

; Without a counter, both clocks advance one count of the thread's own.
; CHECK-LABEL: @elapsed(
; CHECK: [[COUNT:%.*]] = alloca i64
; CHECK: store i64 0, ptr [[COUNT]]
; CHECK: [[OLD:%.*]] = load volatile i64, ptr [[COUNT]]
; CHECK: [[START:%.*]] = add i64 [[OLD]], 128
; CHECK: store volatile i64 [[START]], ptr [[COUNT]]
; CHECK: load volatile i64, ptr [[COUNT]]
; CHECK: sub i64 {{%.*}}, [[START]]
define spir_kernel void @elapsed(ptr addrspace(1) %out) {
  %start = call i64 @__chip_clock_v1(i32 0)
  %end = call i64 @__chip_clock_v1(i32 1)
  %taken = sub i64 %end, %start
  store i64 %taken, ptr addrspace(1) %out
  ret void
}

declare i64 @__chip_clock_v1(i32)
