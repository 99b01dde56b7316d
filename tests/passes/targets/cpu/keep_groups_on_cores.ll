; RUN: %opt -passes=chip-keep-groups-on-cores | %check
; RUN: sed 's/"chip-coarsening"="[^"]*"//' "%s" > %t.ll && %chip_opt %t.ll -passes=chip-keep-groups-on-cores | %check --check-prefix=SINGLE

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @k(ptr addrspace(1) %0, i64 %1)
; CHECK: [[WIDTH:%.*]] = call {{.*}}NumWorkgroups{{.*}}(i32 0)
; CHECK: ptrtoint ptr
; CHECK: AtomicCompareExchange
; CHECK: AtomicIAdd
; CHECK-COUNT-2: AtomicStore{{.*}}, i64 0)
; CHECK: [[X:%.*]] = urem i64 %{{.*}}, [[WIDTH]]
; CHECK: store i64 [[X]], ptr addrspace(1) %0

; SINGLE-LABEL: @k(ptr addrspace(1) %0, i64 %1)
; SINGLE-NEXT: WorkgroupId
define spir_kernel void @k(ptr addrspace(1) %out) "chip-coarsening"="{\22width\22:1}" {
  %x = call i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 0)
  store i64 %x, ptr addrspace(1) %out
  ret void
}

declare i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32)
