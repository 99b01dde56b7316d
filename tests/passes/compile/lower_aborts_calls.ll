; RUN: %opt -passes=chip-lower-aborts | %check --implicit-check-not='{{unreachable|call .*@__chip_fail}}'

target datalayout = "e-i64:64-G1"

; A function that fails reports, sets the thread's flag and returns zero.
; CHECK-LABEL: define i32 @fails(i1 %0, ptr %1)
; CHECK: call spir_func void @__chip_report_failure(
; CHECK-NEXT: store i8 1, ptr %1
; CHECK-NEXT: ret i32 0
define i32 @fails(i1 %bad) {
  br i1 %bad, label %fail, label %fine
fail:
  call void @__chip_fail(i32 7)
  unreachable
fine:
  ret i32 1
}

; Each caller tests the flag before it goes on.
; CHECK-LABEL: define void @between(i1 %0, ptr addrspace(1) %1, ptr %2)
; CHECK-NEXT: [[X:%.*]] = call i32 @fails(i1 %0, ptr %2)
; CHECK-NEXT: [[FLAG:%.*]] = load i8, ptr %2
; CHECK-NEXT: [[SET:%.*]] = icmp ne i8 [[FLAG]], 0
; CHECK-NEXT: br i1 [[SET]], label %[[LEAVE:.*]], label
; CHECK: [[LEAVE]]:
; CHECK-NEXT: ret void
; CHECK: store i32 [[X]]
define void @between(i1 %bad, ptr addrspace(1) %p) {
  %x = call i32 @fails(i1 %bad)
  store i32 %x, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: define spir_kernel void @k(
; CHECK-NEXT: [[FLAG:%.*]] = alloca i8
; CHECK-NEXT: store i8 0, ptr [[FLAG]]
; CHECK-NEXT: @__chip_has_failed()
; CHECK: call void @between({{.*}}, ptr [[FLAG]])
; CHECK-NEXT: load i8, ptr [[FLAG]]
define spir_kernel void @k(i1 %bad, ptr addrspace(1) %p) {
  call void @between(i1 %bad, ptr addrspace(1) %p)
  ret void
}

; CHECK-LABEL: @cannotFail()
; CHECK-NEXT: ret void
define spir_kernel void @cannotFail() {
  ret void
}

declare void @__chip_fail(i32)
