; RUN: %opt -passes=chip-step-pointers | %check

; CHECK-LABEL: @column(
; CHECK: [[ROW:%.*]] = mul i32 2, %n
; CHECK: [[FIRST:%.*]] = add i32 [[ROW]], %j
; CHECK: [[START:%.*]] = getelementptr double, ptr addrspace(1) %p, i32 [[FIRST]]
; CHECK: [[STEP:%.*]] = call i64 asm "mul.wide.s32 $0, $1, 8;", "=l,r"(i32 %n)
; CHECK: [[AT:%.*]] = phi ptr addrspace(1) [ [[START]], %entry ], [ [[NEXT:%.*]], %loop ]
; CHECK: store double 0.000000e+00, ptr addrspace(1) [[AT]]
; CHECK: [[NEXT]] = getelementptr i8, ptr addrspace(1) [[AT]], i64 [[STEP]]
define void @column(ptr addrspace(1) %p, i32 %n, i32 %j) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 2, %entry ], [ %next, %loop ]
  %row = mul nsw i32 %k, %n
  %i = add nsw i32 %row, %j
  %wide = sext i32 %i to i64
  %at = getelementptr double, ptr addrspace(1) %p, i64 %wide
  store double 0.0, ptr addrspace(1) %at
  %next = add nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; An index that may wrap, and one that only some iterations use.
; CHECK-LABEL: @kept(
; CHECK-NOT: phi ptr
define void @kept(ptr addrspace(1) %p, i32 %n, i32 %from) {
entry:
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %next, %latch ]
  %wrapping = mul i32 %k, %n
  %wide = sext i32 %wrapping to i64
  %at = getelementptr i32, ptr addrspace(1) %p, i64 %wide
  store i32 0, ptr addrspace(1) %at
  %late = icmp sge i32 %k, %from
  br i1 %late, label %rare, label %latch
rare:
  %row = mul nsw i32 %k, %n
  %wideRow = sext i32 %row to i64
  %there = getelementptr i32, ptr addrspace(1) %p, i64 %wideRow
  store i32 1, ptr addrspace(1) %there
  br label %latch
latch:
  %next = add nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
