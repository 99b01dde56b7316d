; RUN: %opt -passes=chip-overlay-local-arrays | %check

target datalayout = "e-i64:64-G1"

; The larger array serves both, with the stricter alignment. The markers would now be wrong.
; CHECK-LABEL: @disjoint(
; CHECK-NEXT: %large = alloca [300 x i32], align 32
; CHECK-NEXT: call void @use(ptr %large)
; CHECK-NEXT: call void @use(ptr %large)
; CHECK-NEXT: ret void
define void @disjoint() {
  %small = alloca [200 x i32], align 32
  %large = alloca [300 x i32], align 4
  call void @llvm.lifetime.start.p0(i64 -1, ptr %small)
  call void @use(ptr %small)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %small)
  call void @llvm.lifetime.start.p0(i64 -1, ptr %large)
  call void @use(ptr %large)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %large)
  ret void
}

; CHECK-LABEL: @overlapping(
; CHECK: call void @use(ptr %inner)
; CHECK: call void @use(ptr %outer)
define void @overlapping() {
  %outer = alloca [300 x i32]
  %inner = alloca [300 x i32]
  call void @llvm.lifetime.start.p0(i64 -1, ptr %outer)
  call void @llvm.lifetime.start.p0(i64 -1, ptr %inner)
  call void @use(ptr %inner)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %inner)
  call void @use(ptr %outer)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %outer)
  ret void
}

; An array with no markers is live throughout.
; CHECK-LABEL: @unmarked(
; CHECK: call void @use(ptr %marked)
; CHECK: call void @use(ptr %unmarked)
define void @unmarked() {
  %marked = alloca [300 x i32]
  %unmarked = alloca [300 x i32]
  call void @llvm.lifetime.start.p0(i64 -1, ptr %marked)
  call void @use(ptr %marked)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %marked)
  call void @use(ptr %unmarked)
  ret void
}

; The first array is live on only one path to the second.
; CHECK-LABEL: @maybeLive(
; CHECK: call void @use(ptr %second)
define void @maybeLive(i1 %which) {
  %first = alloca [300 x i32]
  %second = alloca [300 x i32]
  br i1 %which, label %then, label %join
then:
  call void @llvm.lifetime.start.p0(i64 -1, ptr %first)
  br label %join
join:
  call void @llvm.lifetime.start.p0(i64 -1, ptr %second)
  call void @use(ptr %second)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %second)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %first)
  ret void
}

; Arrays of different element types share only if they are large.
; CHECK-LABEL: @elementTypes(
; CHECK-NEXT: %words = alloca
; CHECK-NEXT: %fewBytes = alloca
; CHECK-NEXT: call void @use(ptr %words)
; CHECK-NEXT: call void @use(ptr %words)
; CHECK-NEXT: call void @use(ptr %fewBytes)
define void @elementTypes() {
  %words = alloca [300 x i32]
  %manyBytes = alloca [256 x i8]
  %fewBytes = alloca [255 x i8]
  call void @llvm.lifetime.start.p0(i64 -1, ptr %words)
  call void @use(ptr %words)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %words)
  call void @llvm.lifetime.start.p0(i64 -1, ptr %manyBytes)
  call void @use(ptr %manyBytes)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %manyBytes)
  call void @llvm.lifetime.start.p0(i64 -1, ptr %fewBytes)
  call void @use(ptr %fewBytes)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %fewBytes)
  ret void
}

; Below 1 KB in all, drivers may keep each in registers.
; CHECK-LABEL: @small(
; CHECK: call void @use(ptr %first)
; CHECK: call void @use(ptr %second)
define void @small() {
  %first = alloca [100 x i32]
  %second = alloca [100 x i32]
  call void @llvm.lifetime.start.p0(i64 -1, ptr %first)
  call void @use(ptr %first)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %first)
  call void @llvm.lifetime.start.p0(i64 -1, ptr %second)
  call void @use(ptr %second)
  call void @llvm.lifetime.end.p0(i64 -1, ptr %second)
  ret void
}

declare void @use(ptr)
