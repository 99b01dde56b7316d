; RUN: %opt -passes=chip-widen-to-gang | %check --implicit-check-not='{{gather|scatter}}'

target datalayout = "e-i64:64-G1"

; Four neighbouring elements of each lane take one access, whatever their order in the code.
; CHECK-LABEL: @reverse(
; CHECK-COUNT-4: load <4 x i32>
; CHECK-NOT: load
; CHECK-COUNT-4: store <4 x i32>
; CHECK-NOT: store
define spir_kernel void @reverse(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 40
  %at0 = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %at1 = getelementptr i8, ptr addrspace(1) %at0, i64 4
  %at2 = getelementptr i8, ptr addrspace(1) %at0, i64 8
  %at3 = getelementptr i8, ptr addrspace(1) %at0, i64 12
  %b = load i32, ptr addrspace(1) %at1
  %a = load i32, ptr addrspace(1) %at0
  %c = load i32, ptr addrspace(1) %at2
  %d = load i32, ptr addrspace(1) %at3
  store i32 %a, ptr addrspace(1) %at3
  store i32 %b, ptr addrspace(1) %at2
  store i32 %d, ptr addrspace(1) %at0
  store i32 %c, ptr addrspace(1) %at1
  ret void
}

declare range(i32 0, 4) i32 @__chip_lane_id_v1()
attributes #0 = { "chip-gang"="4,1,1" }
