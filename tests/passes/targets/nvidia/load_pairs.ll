; RUN: %opt -passes=chip-load-pairs | %check

; CHECK-LABEL: @halves(
; CHECK: %[[PAIR:.*]] = load <2 x i32>
; CHECK-DAG: %[[LOW:.*]] = extractelement <2 x i32> %[[PAIR]], i64 0
; CHECK-DAG: %[[HIGH:.*]] = extractelement <2 x i32> %[[PAIR]], i64 1
; CHECK: sub i32 %[[LOW]], %[[HIGH]]
define i32 @halves(ptr addrspace(1) %p) {
  %both = load i64, ptr addrspace(1) %p, align 8
  %low = trunc i64 %both to i32
  %shifted = lshr i64 %both, 32
  %high = trunc i64 %shifted to i32
  %difference = sub i32 %low, %high
  ret i32 %difference
}

; CHECK-LABEL: @whole(
; CHECK: load i64
define i32 @whole(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %both = load i64, ptr addrspace(1) %p, align 8
  store i64 %both, ptr addrspace(1) %q
  %low = trunc i64 %both to i32
  ret i32 %low
}
