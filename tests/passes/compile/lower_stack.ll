; RUN: %opt -passes=chip-lower-stack | %check --implicit-check-not='call {{.*}}state_for_stack'

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: define void @small(ptr %0)
; CHECK-NEXT: store i8 0, ptr %0
define void @small() {
  %stack = call ptr @__chip_state_for_stack(i32 4096)
  store i8 0, ptr %stack
  ret void
}

define void @large() {
  %stack = call ptr @__chip_state_for_stack(i32 9000)
  store i8 0, ptr %stack
  ret void
}

; CHECK-LABEL: define void @between(ptr %0)
; CHECK-NEXT: call void @large(ptr %0)
define void @between() {
  call void @large()
  ret void
}

; A kernel asks for the most that any of its callees needs. The header holds the offsets of the
; first free byte and of the end.
; CHECK-LABEL: @both()
; CHECK-NEXT: [[STACK:%.*]] = call spir_func ptr @__chip_stack_v1(i32 9000)
; CHECK-NEXT: [[BYTES:%.*]] = call spir_func i32 @__chip_stack_bytes_v1(i32 9000)
; CHECK: store i32 16, ptr
; CHECK-DAG: [[END:%.*]] = add i32 [[BYTES]], 16
; CHECK-DAG: [[FIELD:%.*]] = getelementptr i8, ptr [[STACK]], i64 4
; CHECK: store i32 [[END]], ptr [[FIELD]]
; CHECK-NEXT: call void @small(ptr [[STACK]])
; CHECK-NEXT: call void @between(ptr [[STACK]])
define spir_kernel void @both() {
  call void @small()
  call void @between()
  ret void
}

; CHECK-LABEL: @onlySmall()
; CHECK-NEXT: @__chip_stack_v1(i32 4096)
define spir_kernel void @onlySmall() {
  call void @small()
  ret void
}

; CHECK-LABEL: @neither()
; CHECK-NEXT: ret void
define spir_kernel void @neither() {
  ret void
}

declare ptr @__chip_state_for_stack(i32)
