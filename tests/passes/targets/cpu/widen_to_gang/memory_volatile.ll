; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; Other blocks and the host can observe a volatile access to global memory, so each active lane
; makes its own.
; CHECK-LABEL: @global(
; CHECK: [[LEFT:%.*]] = phi i32 [ {{.*}},
; CHECK: call i32 @llvm.cttz.i32(i32 [[LEFT]],
; CHECK: load volatile i32, ptr addrspace(1)
; CHECK: br i1
; CHECK: phi i32
; CHECK: store volatile i32 %{{.*}}, ptr addrspace(1)
; CHECK: br i1
define spir_kernel void @global(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load volatile i32, ptr addrspace(1) %at
  store volatile i32 %x, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @generic(
; CHECK: load volatile i32, ptr addrspace(4)
define spir_kernel void @generic(ptr addrspace(4) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(4) %p, i64 %offset
  %x = load volatile i32, ptr addrspace(4) %at
  ret void
}

; Only this work-item sees the block's shared memory.
; CHECK-LABEL: @shared(
; CHECK-NOT: br
; CHECK: [[X:%.*]] = load <4 x i32>, ptr addrspace(3)
; CHECK: store <4 x i32> [[X]], ptr addrspace(3)
define spir_kernel void @shared(ptr addrspace(3) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(3) %p, i64 %offset
  %x = load volatile i32, ptr addrspace(3) %at
  store volatile i32 %x, ptr addrspace(3) %at
  ret void
}

; CHECK-LABEL: @uniform(
; CHECK-NEXT: %x = load volatile i32, ptr addrspace(1) %p
; CHECK-NEXT: ret void
define spir_kernel void @uniform(ptr addrspace(1) %p) #0 {
  %x = load volatile i32, ptr addrspace(1) %p
  ret void
}

; A vector of i1 is packed into bits, where each lane's Boolean has a byte.
; CHECK-LABEL: @booleans(
; CHECK: @llvm.cttz.i32
; CHECK: load i1, ptr addrspace(1)
define spir_kernel void @booleans(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 1
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i1, ptr addrspace(1) %at
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
