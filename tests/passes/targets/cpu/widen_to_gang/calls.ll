; RUN: %opt -passes=chip-widen-to-gang | %check

target datalayout = "e-i64:64-G1"

; A uniform or linear argument stays a scalar. Any other is a vector, and the mask comes last.

; CHECK-LABEL: define spir_kernel void @k(
; CHECK: [[X:%.*]] = load <16 x float>
; CHECK: [[Y:%.*]] = call <16 x float> @everyShape(i32 %n, ptr addrspace(1) %at, <16 x float> [[X]], <16 x i1> {{.*}}true
; CHECK: store <16 x float> [[Y]]
; CHECK: call void @callsDisagree(<16 x i32> %{{.*}}, <16 x i1>
; CHECK: call void @callsDisagree(<16 x i32> <i32 0, i32 1,
; CHECK: call void @sometimesMasked(ptr addrspace(1) %at, <16 x i1> {{.*}}true
; CHECK: [[MASK:%.*]] = icmp ult <16 x i32>
; CHECK: call void @sometimesMasked(ptr addrspace(1) %at, <16 x i1> [[MASK]])
; A function with no gang is called for each active lane, even with uniform arguments.
; CHECK: @llvm.cttz.i32
; CHECK-NEXT: call void @scalar(i32 %n)
define spir_kernel void @k(ptr addrspace(1) %p, i32 %n) #0 {
  %lane = call i32 @__chip_lane_id_v1()
  %i = zext i32 %lane to i64
  %offset = mul i64 %i, 4
  %at = getelementptr i8, ptr addrspace(1) %p, i64 %offset
  %x = load float, ptr addrspace(1) %at
  %y = call float @everyShape(i32 %n, ptr addrspace(1) %at, float %x)
  store float %y, ptr addrspace(1) %at
  call void @callsDisagree(i32 %n)
  call void @callsDisagree(i32 %lane)
  call void @sometimesMasked(ptr addrspace(1) %at)
  %active = icmp ult i32 %lane, %n
  br i1 %active, label %then, label %join
then:
  call void @sometimesMasked(ptr addrspace(1) %at)
  call void @scalar(i32 %n)
  br label %join
join:
  ret void
}

; CHECK-LABEL: define internal void @scalar(i32 %n)
define internal void @scalar(i32 %n) {
  ret void
}

; The callee passes its mask on, and so does not know its callee's to be full.
; CHECK-LABEL: define internal void @sometimesMasked(ptr addrspace(1) %0, <16 x i1> %1)
; CHECK: @llvm.masked.store.v16i32.p1({{.*}} <16 x i1> %1)
; CHECK: call <16 x i32> @uniformResult(<16 x i1> %1)
define internal void @sometimesMasked(ptr addrspace(1) %at) #0 {
  store i32 0, ptr addrspace(1) %at
  %seven = call i32 @uniformResult()
  ret void
}

; CHECK-LABEL: define internal <16 x i32> @uniformResult(<16 x i1> %0)
; CHECK-NEXT: ret <16 x i32> {{.*}}i32 7
define internal i32 @uniformResult() #0 {
  ret i32 7
}

; CHECK-LABEL: define internal void @callsDisagree(<16 x i32> %0, <16 x i1> %1)
define internal void @callsDisagree(i32 %x) #0 {
  ret void
}

; Every call has a full mask, so the accesses need none.
; CHECK-LABEL: define internal <16 x float> @everyShape(i32 %0, ptr addrspace(1) %1, <16 x float> %2, <16 x i1> %3)
; CHECK: sitofp i32 %0 to float
; CHECK: store <16 x float> %2
; CHECK: [[PRODUCT:%.*]] = fmul <16 x float> %2,
; CHECK: ret <16 x float> [[PRODUCT]]
define internal float @everyShape(i32 %uniform, ptr addrspace(1) %linear, float %divergent) #0 {
  %factor = sitofp i32 %uniform to float
  store float %divergent, ptr addrspace(1) %linear
  %product = fmul float %divergent, %factor
  ret float %product
}

declare i32 @__chip_lane_id_v1()

attributes #0 = { "chip-gang"="16,1,1" }
