; RUN: %opt -passes=chip-ease-ptx-addresses | %check

; CHECK: %[[SUM:.*]] = add nuw nsw i32 %i, 32
; CHECK: sext i32 %[[SUM]] to i64
; CHECK: zext i32 %i to i64
define void @k(ptr addrspace(1) %p, i32 %i) {
  %next = or disjoint i32 %i, 32
  %signed = zext nneg i32 %next to i64
  %a = getelementptr float, ptr addrspace(1) %p, i64 %signed
  %unsigned = zext i32 %i to i64
  %b = getelementptr float, ptr addrspace(1) %p, i64 %unsigned
  ret void
}
