; RUN: %opt -passes=chip-restore-signed-indices | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @indices
; CHECK: %[[SUM:.+]] = add nuw nsw i32 %a, 32
; CHECK: sext i32 %[[SUM]] to i64
define ptr addrspace(1) @indices(ptr addrspace(1) %p, i32 %a) {
  %i = or disjoint i32 %a, 32
  %wide = zext nneg i32 %i to i64
  %element = getelementptr float, ptr addrspace(1) %p, i64 %wide
  ret ptr addrspace(1) %element
}

; The bits may overlap, and the number may be past 2^31.
; CHECK-LABEL: @unsigned
; CHECK: or i32 %a, 32
; CHECK: zext i32 %j
define ptr addrspace(1) @unsigned(ptr addrspace(1) %p, i32 %a) {
  %i = or i32 %a, 32
  %first = sext i32 %i to i64
  %j = add nsw i32 %a, 1
  %second = zext i32 %j to i64
  %element = getelementptr [4 x float], ptr addrspace(1) %p, i64 %first, i64 %second
  ret ptr addrspace(1) %element
}
