; RUN: %opt -passes=chip-refine-lockstep --target='{"facts":{"block":[32,8,1]}}' | %check --check-prefixes=CHECK,WIDE
; RUN: %opt -passes=chip-refine-lockstep --target='{"facts":{"block":[16,8,1]}}' | %check --check-prefixes=CHECK,NARROW

target datalayout = "e-i64:64-G1"

@tile = internal addrspace(3) global [9 x [32 x i32]] undef
@halo = internal addrspace(3) global [64 x i32] undef

define spir_kernel void @k(ptr addrspace(1) %out, i64 %any) {
  %x = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %y = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1)
; The next row is another warp's only if the block is 32 wide.
; CHECK: store i32 1
; NARROW-NEXT: sync_warp
; CHECK-NEXT: %fromBelow = load
  %own = getelementptr [32 x i32], ptr addrspace(3) @tile, i64 %y, i64 %x
  %below = getelementptr [32 x i32], ptr addrspace(3) %own, i64 1
  store i32 1, ptr addrspace(3) %own
  call void @__chip_sync_warp_v1(i32 0)
  %fromBelow = load i32, ptr addrspace(3) %below
  %isFirstRow = icmp eq i64 %y, 0
  br i1 %isFirstRow, label %choose, label %chosen

choose:
  %scrambled = xor i64 %x, 5
  br label %chosen

chosen:
  %cell = phi i64 [ %scrambled, %choose ], [ %any, %0 ]
  br i1 %isFirstRow, label %edge, label %end

; Only threads whose cell is known come here.
; CHECK: store i32 2
; CHECK-NEXT: %fromFar = load
; An unknown cell may be any lane's.
; CHECK-NEXT: sync_warp
; CHECK-NEXT: %fromAny = load
edge:
  %near = getelementptr i32, ptr addrspace(3) @halo, i64 %cell
  %far = getelementptr i32, ptr addrspace(3) %near, i64 32
  %unknown = getelementptr i32, ptr addrspace(3) @halo, i64 %any
  store i32 2, ptr addrspace(3) %near
  call void @__chip_sync_warp_v1(i32 0)
  %fromFar = load i32, ptr addrspace(3) %far
  %fromAny = load i32, ptr addrspace(3) %unknown
  call void @__chip_sync_warp_v1(i32 0)
  br label %end

; WIDE-NOT: call {{.*}}sync_warp
; The pointer may have been two before tuning.
; CHECK: store i32 3
; CHECK-NEXT: sync_warp
end:
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 272)
  store i32 3, ptr addrspace(3) @halo
  call void @__chip_sync_warp_v1(i32 0)
  %fromOne = load i32, ptr addrspace(3) @halo
  ret void
}

declare i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none) nounwind willreturn
declare void @__chip_sync_warp_v1(i32)
declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
