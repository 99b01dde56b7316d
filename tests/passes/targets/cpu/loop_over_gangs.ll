; RUN: %opt -passes=chip-loop-over-gangs | %check --implicit-check-not='call {{.*}}{{__chip_|ControlBarrier}}'

target datalayout = "e-i64:64-G1"

; With no barrier each gang runs to its end, and nothing is spilled. What is the same for all
; gangs is computed before the loop, unless it reads memory.
; CHECK-LABEL: @k(
; CHECK-NOT: alloca
; CHECK: %invariant = mul i32 %n, 3
; CHECK: br
; CHECK: %loaded = load i32
; CHECK: %own = add i32 [[GANG:%.*]], %invariant
; CHECK: [[GANG]] = phi i32 [ 0,
; CHECK: [[NEXT:%.*]] = add nuw i32 [[GANG]], 1
; CHECK: icmp ult i32 [[NEXT]], %gangs
define spir_kernel void @k(ptr addrspace(1) %p, i32 %gangs, i32 %n) "chip-gang"="16,1,1" {
  call void @__chip_gang_count(i32 %gangs)
  %gang = call i32 @__chip_gang_index()
  %invariant = mul i32 %n, 3
  %loaded = load i32, ptr addrspace(1) %p
  %own = add i32 %gang, %invariant
  store i32 %own, ptr addrspace(1) %p
  ret void
}

declare void @__chip_gang_count(i32)
declare i32 @__chip_gang_index()
