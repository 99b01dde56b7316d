; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @integers(
; CHECK: [[X:%.*]] = load <4 x i32>
; CHECK: [[N:%.*]] = shufflevector <4 x i32> {{.*}} zeroinitializer
; CHECK: [[PRODUCT:%.*]] = mul <4 x i32> [[X]], [[N]]
; CHECK: [[SUM:%.*]] = add <4 x i32> [[PRODUCT]], <i32 0, i32 1, i32 2, i32 3>
; CHECK: [[LESS:%.*]] = icmp slt <4 x i32> [[SUM]], [[X]]
; CHECK: [[LEAST:%.*]] = select <4 x i1> [[LESS]], <4 x i32> [[SUM]], <4 x i32> [[X]]
; CHECK: store <4 x i32> [[LEAST]]
define spir_kernel void @integers(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load i32, ptr addrspace(1) %at
  %product = mul nsw i32 %x, %n
  %sum = add nuw i32 %product, %lane
  %less = icmp slt i32 %sum, %x
  %least = select i1 %less, i32 %sum, i32 %x
  %frozen = freeze i32 %least
  store i32 %frozen, ptr addrspace(1) %at
  ret void
}

; CHECK-LABEL: @floats(
; CHECK: [[X:%.*]] = load <4 x float>
; CHECK: [[NEGATED:%.*]] = fneg <4 x float> [[X]]
; CHECK: [[QUOTIENT:%.*]] = fdiv <4 x float> [[NEGATED]], [[X]]
; CHECK: fcmp uno <4 x float> [[QUOTIENT]], [[X]]
define spir_kernel void @floats(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load float, ptr addrspace(1) %at
  %negated = fneg float %x
  %quotient = fdiv float %negated, %x
  %isNan = fcmp uno float %quotient, %x
  ret void
}

; CHECK-LABEL: @casts(
; CHECK: [[X:%.*]] = load <4 x float>
; CHECK: [[DOUBLE:%.*]] = fpext <4 x float> [[X]] to <4 x double>
; CHECK: [[LONG:%.*]] = fptosi <4 x double> [[DOUBLE]] to <4 x i64>
; CHECK: [[BYTE:%.*]] = trunc <4 x i64> [[LONG]] to <4 x i8>
; CHECK: uitofp <4 x i8> [[BYTE]] to <4 x float>
; CHECK: bitcast <4 x float> [[X]] to <4 x i32>
define spir_kernel void @casts(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load float, ptr addrspace(1) %at
  %double = fpext float %x to double
  %long = fptosi double %double to i64
  %byte = trunc i64 %long to i8
  %back = uitofp i8 %byte to float
  %bits = bitcast float %x to i32
  ret void
}

; Pointers are held as integers, and a CPU has one address space, so their casts only change width.
; CHECK-LABEL: @pointers(
; CHECK: [[X:%.*]] = load <4 x i64>
; CHECK: [[NEXT:%.*]] = add <4 x i64> [[X]],
; CHECK-NEXT: [[LOW:%.*]] = trunc <4 x i64> [[NEXT]] to <4 x i32>
; CHECK-NEXT: [[BACK:%.*]] = zext <4 x i32> [[LOW]] to <4 x i64>
; CHECK: icmp eq <4 x i64> [[BACK]],
define spir_kernel void @pointers(ptr addrspace(1) %p) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 8
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load ptr addrspace(1), ptr addrspace(1) %at
  %generic = addrspacecast ptr addrspace(1) %x to ptr addrspace(4)
  %next = getelementptr i8, ptr addrspace(4) %generic, i64 %offset
  %low = ptrtoint ptr addrspace(4) %next to i32
  %back = inttoptr i32 %low to ptr addrspace(1)
  %isNull = icmp eq ptr addrspace(1) %back, null
  ret void
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="4,1,1" }
