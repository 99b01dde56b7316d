; RUN: %opt -passes=chip-mark-waits,chip-drop-outward-yields | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @onlyReads(
; CHECK-NOT: call{{.*}}@__chip_yield
define spir_kernel void @onlyReads(ptr addrspace(1) %p) {
  br label %loop
loop:
  %isSet = load volatile i1, ptr addrspace(1) %p
  br i1 %isSet, label %end, label %loop
end:
  ret void
}

; CHECK-LABEL: @alsoWrites(
; CHECK: call{{.*}}@__chip_yield
define spir_kernel void @alsoWrites(ptr addrspace(1) %p) {
  br label %loop
loop:
  %isSet = load volatile i1, ptr addrspace(1) %p
  br i1 %isSet, label %end, label %loop
end:
  store volatile i1 true, ptr addrspace(1) %p
  ret void
}
