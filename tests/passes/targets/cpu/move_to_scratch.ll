; RUN: %opt -passes=chip-move-to-scratch --target='{"blocks":{"scratchBytes":65536}}' | %check

target datalayout = "e-i64:64-G1"

; The block takes a free slot of the scratch memory, and releases it at each return. Variables of
; up to 8 KB stay on the stack, and so do those that no longer fit.
; CHECK-LABEL: @k(i1 %0, i64 %1)
; CHECK-NEXT: %small = alloca [8192 x i8]
; CHECK-NEXT: %tooLarge = alloca [60000 x i8]
; CHECK-NOT: alloca
; CHECK: [[TAKEN:%.*]] = call {{.*}}AtomicExchange{{.*}}, i32 1)
; CHECK: icmp eq i32 [[TAKEN]], 0
; CHECK: MemoryBarrier
; CHECK: [[OFFSET:%.*]] = mul i64 %{{.*}}, 65536
; CHECK: [[ADDRESS:%.*]] = add i64 %1, [[OFFSET]]
; CHECK: [[SLOT:%.*]] = inttoptr i64 [[ADDRESS]] to ptr
; CHECK: [[FIRST:%.*]] = getelementptr i8, ptr [[SLOT]], i64 0
; CHECK: [[SECOND:%.*]] = getelementptr i8, ptr [[SLOT]], i64 10048
; CHECK: store ptr [[FIRST]], ptr [[SECOND]]
; CHECK: call void @one(ptr [[SLOT]])
; CHECK: MemoryBarrier
; CHECK: AtomicStore{{.*}}, i32 0)
; CHECK-NEXT: ret void
; CHECK: call void @other(ptr [[SLOT]])
; CHECK: AtomicStore{{.*}}, i32 0)
; CHECK-NEXT: ret void
define spir_kernel void @k(i1 %which) {
  %small = alloca [8192 x i8]
  %first = alloca [10000 x i8]
  %second = alloca [10000 x i8], align 64
  %tooLarge = alloca [60000 x i8]
  store ptr %first, ptr %second
  br i1 %which, label %then, label %else
then:
  call void @one()
  ret void
else:
  call void @other()
  ret void
}

; A function's frame follows those of all its callers, so functions side by side share memory.
; CHECK-LABEL: define void @one(ptr %0)
; CHECK-NEXT: getelementptr i8, ptr %0, i64 20048
define void @one() {
  %array = alloca [9000 x i8]
  store i8 0, ptr %array
  call void @inner()
  ret void
}

; CHECK-LABEL: define void @other(ptr %0)
; CHECK-NEXT: getelementptr i8, ptr %0, i64 20048
define void @other() {
  %array = alloca [20000 x i8]
  store i8 0, ptr %array
  call void @inner()
  ret void
}

; CHECK-LABEL: define void @inner(ptr %0)
; CHECK-NEXT: getelementptr i8, ptr %0, i64 40048
define void @inner() {
  %array = alloca [9000 x i8]
  store i8 0, ptr %array
  ret void
}
