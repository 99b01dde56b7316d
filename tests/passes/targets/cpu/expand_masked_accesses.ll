; RUN: %opt -passes=chip-expand-masked-accesses | %check --implicit-check-not=llvm.

; CHECK-LABEL: @copy(
; CHECK: %v = call spir_func <2 x float> @masked_load_v2f32_p1(ptr addrspace(1) %from,
; CHECK: call spir_func void @masked_store_v2f32_p3(<2 x float> %v, ptr addrspace(3) %to,
define void @copy(ptr addrspace(3) %to, ptr addrspace(1) %from, <2 x i1> %mask) {
  %v = call <2 x float> @llvm.masked.load.v2f32.p1(ptr addrspace(1) %from, i32 4, <2 x i1> %mask,
                                                   <2 x float> zeroinitializer)
  call void @llvm.masked.store.v2f32.p3(<2 x float> %v, ptr addrspace(3) %to, i32 4, <2 x i1> %mask)
  ret void
}

; CHECK-LABEL: @vote(
; CHECK: call spir_func i32 @x86_sse2_pmovmskb_128(<16 x i8> %flags)
define i32 @vote(<16 x i8> %flags) {
  %bits = call i32 @llvm.x86.sse2.pmovmskb.128(<16 x i8> %flags)
  ret i32 %bits
}

; An idle lane touches no memory, and keeps the value that was passed through.
; CHECK-LABEL: define internal spir_func <2 x float> @masked_load_v2f32_p1(
; CHECK: [[ON:%.*]] = extractelement <2 x i1> {{.*}}, i64 1
; CHECK-NEXT: br i1 [[ON]]
; CHECK: [[ADDRESS:%.*]] = getelementptr i8, ptr addrspace(1) %0, i64 4
; CHECK: [[LOADED:%.*]] = load float, ptr addrspace(1) [[ADDRESS]]
; CHECK: [[NEW:%.*]] = insertelement <2 x float> [[OLD:%.*]], float [[LOADED]], i64 1
; CHECK: [[RESULT:%.*]] = phi <2 x float> [ [[NEW]], {{.*}} ], [ [[OLD]],
; CHECK: ret <2 x float> [[RESULT]]

; CHECK-LABEL: define internal spir_func void @masked_store_v2f32_p3(
; CHECK: [[ON:%.*]] = extractelement <2 x i1> {{.*}}, i64 1
; CHECK-NEXT: br i1 [[ON]]
; CHECK: [[ADDRESS:%.*]] = getelementptr i8, ptr addrspace(3) %1, i64 4
; CHECK: [[VALUE:%.*]] = extractelement <2 x float> %0, i64 1
; CHECK: store float [[VALUE]], ptr addrspace(3) [[ADDRESS]]
declare <2 x float> @llvm.masked.load.v2f32.p1(ptr addrspace(1), i32, <2 x i1>, <2 x float>)
declare void @llvm.masked.store.v2f32.p3(<2 x float>, ptr addrspace(3), i32, <2 x i1>)

; CHECK-LABEL: define internal spir_func i32 @x86_sse2_pmovmskb_128(
; CHECK: bitcast <16 x i8> %0 to <2 x i64>
; CHECK: shl i32 %{{.*}}, 8
declare i32 @llvm.x86.sse2.pmovmskb.128(<16 x i8>)
