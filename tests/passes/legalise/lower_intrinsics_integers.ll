; RUN: %opt -passes=chip-lower-intrinsics | %check --implicit-check-not='call {{.*}}@llvm'

target datalayout = "e-i64:64-G1"

; With constant operands, the replacements fold to their answers.
; CHECK-LABEL: @answers(
; CHECK-NEXT: store i8 -1,
; CHECK-NEXT: store i8 0,
; CHECK-NEXT: store i8 127,
; CHECK-NEXT: store i1 true,
; CHECK-NEXT: store i24 3,
; CHECK-NEXT: store i24 5,
; CHECK-NEXT: store i32 67305985,
; CHECK-NEXT: store i24 65536,
define void @answers(ptr %out) {
  %highest = call i8 @llvm.uadd.sat.i8(i8 200, i8 100)
  store i8 %highest, ptr %out
  %lowest = call i8 @llvm.usub.sat.i8(i8 100, i8 200)
  store i8 %lowest, ptr %out
  %highestSigned = call i8 @llvm.sadd.sat.i8(i8 100, i8 100)
  store i8 %highestSigned, ptr %out
  %difference = call { i8, i1 } @llvm.ssub.with.overflow.i8(i8 -128, i8 1)
  %wrapped = extractvalue { i8, i1 } %difference, 1
  store i1 %wrapped, ptr %out
  %larger = call i24 @llvm.smax.i24(i24 -5, i24 3)
  store i24 %larger, ptr %out
  %size = call i24 @llvm.abs.i24(i24 -5, i1 false)
  store i24 %size, ptr %out
  %swapped = call i32 @llvm.bswap.i32(i32 16909060)
  store i32 %swapped, ptr %out
  %shifted = call i24 @llvm.fshr.i24(i24 1, i24 0, i24 32)
  store i24 %shifted, ptr %out
  ret void
}

; A narrow count leaves out the padding, and a wide one counts each word.
; CHECK-LABEL: @counts(
; CHECK: [[ZEROS:%.*]] = call {{.*}}ocl_clzi(
; CHECK-NEXT: sub i32 [[ZEROS]], 24
; CHECK: [[STOPPED:%.*]] = or i32 %{{.*}}, 256
; CHECK-NEXT: ocl_ctzi(i32 [[STOPPED]])
; CHECK-COUNT-2: call {{.*}}ocl_popcountl(
define void @counts(i8 %byte, i128 %wide) {
  call i8 @llvm.ctlz.i8(i8 %byte, i1 false)
  call i8 @llvm.cttz.i8(i8 %byte, i1 false)
  call i128 @llvm.ctpop.i128(i128 %wide)
  ret void
}
