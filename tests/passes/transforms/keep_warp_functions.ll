; RUN: %opt -passes=chip-inline-warp-operations --target='{"kind":"cpu"}' | %check --check-prefix=KEPT
; RUN: %opt -passes=chip-inline-warp-operations --target='{"kind":"intel-gpu"}' --kernel='{"usesWarps":true}' | %check --check-prefix=KEPT
; RUN: %opt -passes=chip-inline-warp-operations --target='{"kind":"nvidia"}' | %check --check-prefix=INLINED

; SIMD execution gives a vote without a mask its lanes. On NVIDIA's GPUs, the kernel must find them.
; KEPT: call i32 @vote()
; INLINED-NOT: @vote
define internal i32 @vote() {
  %votes = call i32 @__chip_ballot_v1(i32 0, i32 1)
  ret i32 %votes
}

define spir_kernel void @k() {
  %lane = call i32 @__chip_lane_id_v1()
  %isOdd = trunc i32 %lane to i1
  br i1 %isOdd, label %odd, label %end
odd:
  call i32 @vote()
  br label %end
end:
  ret void
}

declare i32 @__chip_ballot_v1(i32, i32)
declare i32 @__chip_lane_id_v1()
