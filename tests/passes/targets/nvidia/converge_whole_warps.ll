; RUN: %opt -passes=chip-converge-warps --kernel='{"usesWarps":true}' --target='{"facts":{"block":[64,2,1]}}' | %check
; RUN: %opt -passes=chip-converge-warps --kernel='{"usesWarps":true}' --target='{"facts":{"block":[48,2,1]}}' | %check --check-prefix=SPLIT

target datalayout = "e-i64:64-G1"

; All the lanes of a warp take the same side, unless the warp spans two rows.
; CHECK: and i64 %{{.*}}, -32
; CHECK-NOT: ballot
; CHECK: @__chip_shuffle_v1(i32 0,
; SPLIT: ballot
define spir_kernel void @byWarp(i32 %x, i64 %block) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %row = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1)
  %start = shl i64 %block, 6
  %thread = add i64 %start, %t
  %warp = lshr i64 %thread, 5
  %isChosen = icmp eq i64 %warp, %row
  br i1 %isChosen, label %work, label %done
work:
  call i32 @__chip_shuffle_v1(i32 0, i32 %x, i32 1)
  br label %done
done:
  call void @afterwards()
  ret void
}

; CHECK-LABEL: @byHalfWarp(
; CHECK: ballot
define spir_kernel void @byHalfWarp(i32 %x) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %shifted = add i64 %t, 16
  %isChosen = icmp ult i64 %shifted, 32
  br i1 %isChosen, label %work, label %done
work:
  call i32 @__chip_shuffle_v1(i32 0, i32 %x, i32 1)
  br label %done
done:
  call void @afterwards()
  ret void
}

declare void @afterwards()
declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none)
declare i32 @__chip_shuffle_v1(i32, i32, i32) convergent
