; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; Each active lane does its own read-modify-write, even if all the operands are uniform.
; CHECK-LABEL: @global(
; CHECK: [[LEFT:%.*]] = phi i32 [ {{.*}}, %{{.*}} ], [ [[NEXT:%.*]], %{{.*}} ]
; CHECK: call i32 @{{.*}}AtomicIAdd{{.*}}(ptr addrspace(1) %p, i32 1, i32 0, i32 1)
; CHECK: [[LESS:%.*]] = sub i32 [[LEFT]], 1
; CHECK: [[NEXT]] = and i32 [[LEFT]], [[LESS]]
; CHECK: br i1
define spir_kernel void @global(ptr addrspace(1) %p) #0 {
  %old = call i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %p, i32 1, i32 0, i32 1)
  ret void
}

; CHECK-LABEL: @masked(
; CHECK: [[MASK:%.*]] = icmp ult <4 x i32>
; CHECK: then:
; CHECK: sext <4 x i1> [[MASK]]
; CHECK: [[LEFT:%.*]] = phi i32 [ %
; CHECK: [[LANE:%.*]] = call i32 @llvm.cttz.i32(i32 [[LEFT]],
; CHECK: [[INDEX:%.*]] = zext i32 [[LANE]] to i64
; CHECK: [[OFFSET:%.*]] = mul i64 [[INDEX]], 4
; CHECK: [[OWN:%.*]] = getelementptr i8, ptr addrspace(1) %at, i64 [[OFFSET]]
; CHECK: AtomicIAdd{{.*}}(ptr addrspace(1) [[OWN]],
define spir_kernel void @masked(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  %old = call i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %at, i32 1, i32 0, i32 1)
  br label %join
join:
  ret void
}

; CHECK-LABEL: @uniformLoad(
; CHECK-NEXT: %x = call i32 @{{.*}}AtomicLoad
; CHECK-NEXT: ret void
define spir_kernel void @uniformLoad(ptr addrspace(1) %p) #0 {
  %x = call i32 @_Z18__spirv_AtomicLoadPU3AS1iii(ptr addrspace(1) %p, i32 1, i32 0)
  ret void
}

; No other work-item can reach the block's shared memory, so plain accesses are enough.
; CHECK-LABEL: @shared(
; CHECK: @llvm.cttz.i32
; CHECK: [[OLD:%.*]] = load i32, ptr addrspace(3) %p
; CHECK-NEXT: [[NEW:%.*]] = add i32 [[OLD]], %n
; CHECK-NEXT: store i32 [[NEW]], ptr addrspace(3) %p
; CHECK-NOT: Atomic
define spir_kernel void @shared(ptr addrspace(3) %p, i32 %n) #0 {
  %old = call i32 @_Z18__spirv_AtomicIAddPU3AS3iiii(ptr addrspace(3) %p, i32 2, i32 0, i32 %n)
  ret void
}

; CHECK-LABEL: @sharedCompareExchange(
; CHECK: [[OLD:%.*]] = load i32, ptr addrspace(3) %p
; CHECK-NEXT: [[EQUAL:%.*]] = icmp eq i32 [[OLD]], %expected
; CHECK-NEXT: [[NEW:%.*]] = select i1 [[EQUAL]], i32 %wanted, i32 [[OLD]]
; CHECK-NEXT: store i32 [[NEW]], ptr addrspace(3) %p
define spir_kernel void @sharedCompareExchange(ptr addrspace(3) %p, i32 %wanted, i32 %expected) #0 {
  %old = call i32 @_Z29__spirv_AtomicCompareExchangePU3AS3iiiiii(ptr addrspace(3) %p, i32 2, i32 0, i32 0, i32 %wanted, i32 %expected)
  ret void
}

declare i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1), i32, i32, i32)
declare i32 @_Z18__spirv_AtomicLoadPU3AS1iii(ptr addrspace(1), i32, i32)
declare i32 @_Z18__spirv_AtomicIAddPU3AS3iiii(ptr addrspace(3), i32, i32, i32)
declare i32 @_Z29__spirv_AtomicCompareExchangePU3AS3iiiiii(ptr addrspace(3), i32, i32, i32, i32, i32)
declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
