; RUN: %opt -passes=chip-order-blocks | %check

target datalayout = "e-i64:64-G1"

@tile = internal addrspace(3) global [8 x i32] undef

; CHECK-LABEL: @dominatorsFirst(
; CHECK-NOT: never:
; CHECK: first:
; CHECK: second:
; CHECK-NOT: never:
define void @dominatorsFirst() {
  br label %first
second:
  ret void
never:
  br label %second
first:
  br label %second
}

; CHECK-LABEL: @hasSwitch(
; CHECK-NOT: switch i32
; CHECK: ret i32 %x
define i32 @hasSwitch(i32 %n) {
entry:
  switch i32 %n, label %other [ i32 1, label %join
                                i32 5, label %join ]
other:
  br label %join
join:
  %x = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %other ]
  ret i32 %x
}

; SPIR-V's phi may name a predecessor only once.
; CHECK-LABEL: @sameSuccessorTwice(
; CHECK: br label %join
; CHECK-NOT: %entry {{.*}} %entry
define i32 @sameSuccessorTwice(i1 %which) {
entry:
  br i1 %which, label %join, label %join
join:
  %x = phi i32 [ 1, %entry ], [ 1, %entry ]
  ret i32 %x
}

; CHECK-LABEL: @freezes(
; CHECK-NEXT: br label %else
; CHECK-NOT: then:
; CHECK: ret i32 %n
define i32 @freezes(i32 %n) {
  %frozen = freeze i32 %n
  %which = freeze i1 poison
  br i1 %which, label %then, label %else
then:
  ret i32 0
else:
  ret i32 %frozen
}

; CHECK-LABEL: @constantExpression(
; CHECK-NEXT: [[CELL:%.*]] = getelementptr
; CHECK-NEXT: store i32 1, ptr addrspace(3) [[CELL]]
define void @constantExpression() {
  store i32 1, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @tile, i64 3)
  ret void
}
