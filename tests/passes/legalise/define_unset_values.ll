; RUN: %opt -passes=chip-define-unset-values | %check

declare i32 @__chip_ballot_v1(i32, i32)

; CHECK-LABEL: @votes(
; CHECK: select i1 %set, i32 %x, i32 0
define spir_kernel void @votes(i1 %set, i32 %x) {
  %value = select i1 %set, i32 %x, i32 undef
  %votes = call i32 @__chip_ballot_v1(i32 0, i32 %value)
  ret void
}

; CHECK-LABEL: @helper(
; CHECK: ret float 0.0
define float @helper() {
  ret float poison
}

; CHECK-LABEL: @withoutWarps(
; CHECK: select i1 %set, i32 %x, i32 undef
define spir_kernel void @withoutWarps(i1 %set, i32 %x) {
  %value = select i1 %set, i32 %x, i32 undef
  ret void
}
