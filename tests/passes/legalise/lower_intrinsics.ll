; RUN: %opt -passes=chip-lower-intrinsics | %check

target datalayout = "e-i64:64-G1"

; With constant operands, the replacements fold to their answers.
; CHECK: store i8 -128
; CHECK: store i1 true
; CHECK: store i24 197121
; CHECK: store i32 305419896
; CHECK: store i1 false
; CHECK: store i8 -1
; CHECK: store i8 1
; CHECK: @_Z15__spirv_ocl_fmafff
; CHECK-NOT: call void @llvm
define void @f(ptr %out, float %x) {
  %saturated = call i8 @llvm.ssub.sat.i8(i8 -100, i8 100)
  store i8 %saturated, ptr %out
  %product = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 4294967296, i64 4294967296)
  %wrapped = extractvalue { i64, i1 } %product, 1
  store i1 %wrapped, ptr %out
  %reversed = call i24 @llvm.bitreverse.i24(i24 8405184)
  store i24 %reversed, ptr %out
  %unshifted = call i32 @llvm.fshl.i32(i32 305419896, i32 -1, i32 32)
  store i32 %unshifted, ptr %out
  %isPositiveZero = call i1 @llvm.is.fpclass.f32(float -0.0, i32 64)
  store i1 %isPositiveZero, ptr %out
  %less = call i8 @llvm.scmp.i8.i32(i32 -1, i32 1)
  store i8 %less, ptr %out
  %greater = call i8 @llvm.ucmp.i8.i32(i32 -1, i32 1)
  store i8 %greater, ptr %out
  call float @llvm.fmuladd.f32(float %x, float %x, float %x)
  call void @llvm.assume(i1 true)
  ret void
}
