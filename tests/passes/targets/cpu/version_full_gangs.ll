; RUN: %opt -passes='chip-version-full-gangs,chip-widen-to-gang,function(dce)' | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @anyBound(
; CHECK-DAG: icmp {{eq|ne}} i32 %{{.*}}, 15
; CHECK-DAG: call void @llvm.masked.store
; CHECK-DAG: store <4 x i8>
define spir_kernel void @anyBound(ptr addrspace(1) %p, i32 %n) #0 {
entry:
  %lane = call i32 @__chip_lane_id_v1()
  %inside = icmp slt i32 %lane, %n
  br i1 %inside, label %then, label %end
then:
  %i = zext i32 %lane to i64
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %i
  store i8 1, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

; A bound that cannot fall within a gang needs neither a mask nor a copy.
; CHECK-LABEL: @evenBound(
; CHECK: br i1 %inside
; CHECK-NOT: {{masked|.full}}
; CHECK: ret void
define spir_kernel void @evenBound(ptr addrspace(1) %p, i32 %quarter) #0 {
entry:
  %lane = call i32 @__chip_lane_id_v1()
  %n = shl i32 %quarter, 2
  %inside = icmp slt i32 %lane, %n
  br i1 %inside, label %then, label %end
then:
  %i = zext i32 %lane to i64
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %i
  store i8 1, ptr addrspace(1) %at
  br label %end
end:
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
