; RUN: %opt -passes=chip-choose-gang-callees | %check

target datalayout = "e-i64:64-G1"

; The library's functions are called lane by lane, unless they need the lanes in lockstep.
; CHECK-LABEL: @row(
; CHECK-NEXT: call void @outer.gang()
; CHECK-NEXT: call void @outer.gang()
; CHECK-NEXT: call void @__chip_recursion(ptr addrspace(3) %tile)
define spir_kernel void @row(ptr addrspace(3) %tile) "chip-gang"="16,1,64" {
  call void @outer()
  call void @outer()
  call void @__chip_recursion(ptr addrspace(3) %tile)
  ret void
}

; Only a warp's lanes may count on lockstep for shared memory. Of these functions, only a
; recursion loop holds code of the program.
; CHECK-LABEL: @warp(
; CHECK-NEXT: call void @__chip_recursion.gang(
; CHECK-NEXT: call void @__chip_votes.gang()
; CHECK-NEXT: call void @__chip_plain()
define spir_kernel void @warp(ptr addrspace(3) %tile) "chip-gang"="32,1,1" {
  call void @__chip_recursion(ptr addrspace(3) %tile)
  call void @__chip_votes()
  call void @__chip_plain()
  ret void
}

; CHECK-LABEL: @oneLane(
; CHECK-NEXT: call void @inner()
define spir_kernel void @oneLane() "chip-gang"="1,1,1" {
  call void @inner()
  ret void
}

; An original stays only if it is still called. No gang stops within a call, so one is resident.
; CHECK-NOT: @outer()
; CHECK: define internal void @inner() {
; CHECK: define internal void @outer.gang() [[ROW:#[0-9]+]]
; CHECK-NEXT: call void @inner.gang()
; CHECK: define internal void @inner.gang() [[ROW]]
; CHECK: attributes [[ROW]] = { "chip-gang"="16,1,1" }
define internal void @outer() {
  call void @inner()
  ret void
}
define internal void @inner() {
  ret void
}
define internal void @__chip_recursion(ptr addrspace(3) %tile) {
  %x = load i32, ptr addrspace(3) %tile
  ret void
}
define internal void @__chip_votes() {
  %votes = call i32 @__chip_ballot_v1(i32 0, i32 1)
  ret void
}
define internal void @__chip_plain() {
  ret void
}
declare i32 @__chip_ballot_v1(i32, i32)
