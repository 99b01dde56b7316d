; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; SIMD units have no integer division, but doubles give the exact quotient of 32-bit integers.
; CHECK-LABEL: @signed(
; CHECK-COUNT-2: sitofp <4 x i32> {{.*}} to <4 x double>
; CHECK: [[REAL:%.*]] = fdiv <4 x double>
; CHECK: [[QUOTIENT:%.*]] = fptosi <4 x double> [[REAL]] to <4 x i32>
; CHECK: store <4 x i32> [[QUOTIENT]]
define spir_kernel void @signed(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  %quotient = sdiv i32 %x, %n
  store i32 %quotient, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @unsignedRemainder(
; CHECK: [[X:%.*]] = load <4 x i32>
; CHECK-COUNT-2: uitofp <4 x i32>
; CHECK: [[QUOTIENT:%.*]] = fptoui <4 x double>
; CHECK: [[PRODUCT:%.*]] = mul <4 x i32> [[QUOTIENT]],
; CHECK: [[REMAINDER:%.*]] = sub <4 x i32> [[X]], [[PRODUCT]]
; CHECK: store <4 x i32> [[REMAINDER]]
define spir_kernel void @unsignedRemainder(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  %remainder = urem i32 %x, %n
  store i32 %remainder, ptr addrspace(1) %at
  ret void
}

; The driver turns this into a multiplication.
; CHECK-LABEL: @byConstant(
; CHECK-NOT: double
; CHECK: srem <4 x i32> %{{.*}}i32 7
define spir_kernel void @byConstant(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  %remainder = srem i32 %x, 7
  ret void
}

; A double cannot hold 64 bits. An inactive lane divides by one, so that it cannot trap.
; CHECK-LABEL: @wideAndMasked(
; CHECK: [[X:%.*]] = load <4 x i64>
; CHECK: [[MASK:%.*]] = icmp ne <4 x i64> [[X]]
; CHECK: [[DIVISOR:%.*]] = select <4 x i1> [[MASK]], <4 x i64> [[X]], <4 x i64> {{.*}}i64 1
; CHECK: udiv <4 x i64> %{{.*}}, [[DIVISOR]]
define spir_kernel void @wideAndMasked(ptr addrspace(1) %p, i64 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 8
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i64, ptr addrspace(1) %at
  %active = icmp ne i64 %x, 0
  br i1 %active, label %then, label %join
then:
  %quotient = udiv i64 %n, %x
  br label %join
join:
  ret void
}

; CHECK-LABEL: @uniform(
; CHECK-NEXT: %quotient = sdiv i32 %m, %n
define spir_kernel void @uniform(i32 %m, i32 %n) #0 {
  %quotient = sdiv i32 %m, %n
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
