; RUN: %opt -passes='chip-converge-warps,function(simplifycfg)' | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @plain(
; CHECK: %[[MEMBERS:.*]] = call spir_func i32 @__chip_ballot_v1(i32 -1,
; CHECK: @__chip_shuffle_v1(i32 %[[MEMBERS]], i32 %x, i32 1)
define spir_kernel void @plain(i32 %x) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %inside = icmp ult i64 %t, 5
  br i1 %inside, label %work, label %done
work:
  call i32 @__chip_shuffle_v1(i32 0, i32 %x, i32 1)
  br label %done
done:
  call void @afterwards()
  ret void
}

; The other lanes exit, and the hardware does without them.
; CHECK-LABEL: @returning(
; CHECK-NOT: ballot
; CHECK: @__chip_shuffle_v1(i32 0,
define spir_kernel void @returning(i32 %x) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %inside = icmp ult i64 %t, 5
  br i1 %inside, label %work, label %done
work:
  call i32 @__chip_shuffle_v1(i32 0, i32 %x, i32 1)
  br label %done
done:
  ret void
}

; The whole warp votes, and the lanes off the path vote no.
; CHECK-LABEL: @vote(
; CHECK-NOT: br
; CHECK: %[[VOTE:.*]] = select i1 %{{.*}}, i32 %x, i32 0
; CHECK: @__chip_ballot_v1(i32 0, i32 %[[VOTE]])
define spir_kernel void @vote(i32 %x) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %inside = icmp ult i64 %t, 5
  br i1 %inside, label %work, label %done
work:
  call i32 @__chip_ballot_v1(i32 0, i32 %x)
  br label %done
done:
  call void @afterwards()
  ret void
}

; CHECK-LABEL: @masked(
; CHECK-NOT: ballot
; CHECK: @__chip_shuffle_v1(i32 31,
define spir_kernel void @masked(i32 %x) {
  %t = call spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %inside = icmp ult i64 %t, 5
  br i1 %inside, label %work, label %done
work:
  call i32 @__chip_shuffle_v1(i32 31, i32 %x, i32 1)
  br label %done
done:
  ret void
}

declare spir_func i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none)
declare void @afterwards()
declare i32 @__chip_ballot_v1(i32, i32) convergent
declare i32 @__chip_shuffle_v1(i32, i32, i32) convergent
