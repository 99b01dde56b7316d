; DEFINE: %{one} = {"traits":1,"value":1}
; DEFINE: %{job} = --target='{"kind":"nvidia","facts":{"block":[256,1,1],"grid":[{"traits":1,"value":64},%{one},%{one}],"mostThreadsPerItem":16}}'
; RUN: sed 's/LIMIT/16000/;s/STRIDE/1/' "%s" | %chip_opt -passes=chip-coarsen %{job} - | %check --check-prefixes=CHECK,WHOLE
; RUN: sed 's/LIMIT/15999/;s/STRIDE/1/' "%s" | %chip_opt -passes=chip-coarsen %{job} - | %check --check-prefixes=CHECK,RAGGED
; RUN: sed 's/LIMIT/16000/;s/STRIDE/1000/' "%s" | %chip_opt -passes=chip-coarsen %{job} - | %check --check-prefix=SCATTERED
; RUN: sed 's/LIMIT/16000/;s/STRIDE/3/;s/float/i8/;s/fmul/mul/;s/udiv/urem/' "%s" | %chip_opt -passes=chip-coarsen %{job} - | %check --check-prefix=SCATTERED

target datalayout = "e-i64:64-G1"

; Four threads share the bounds check and the row's scale, and merge their accesses.
; CHECK-COUNT-1: load <4 x float>
; WHOLE-COUNT-1: load float
; WHOLE-NOT: load
; CHECK: store <4 x float>
; The threads at a ragged end run one by one.
; RAGGED: store float
; WHOLE-NOT: store
; CHECK: "chip-coarsening"="{\22threadsPerItem\22:4,\22width\22:256}"

; SCATTERED: define
; SCATTERED-NOT: chip-coarsening
define spir_kernel void @k(ptr addrspace(1) align 16 %out, ptr addrspace(1) align 16 %in, ptr addrspace(1) %scales) {
  %block = call i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 0)
  %thread = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %start = shl nuw nsw i64 %block, 8
  %i = add nuw nsw i64 %start, %thread
  %isInside = icmp ult i64 %i, LIMIT
  br i1 %isInside, label %body, label %end

body:
  %cell = mul nuw nsw i64 %i, STRIDE
  %from = getelementptr float, ptr addrspace(1) %in, i64 %cell
  %x = load float, ptr addrspace(1) %from
  %row = udiv i64 %i, 1000
  %scaleAt = getelementptr float, ptr addrspace(1) %scales, i64 %row
  %scale = load float, ptr addrspace(1) %scaleAt
  %y = fmul float %x, %scale
  %to = getelementptr float, ptr addrspace(1) %out, i64 %cell
  store float %y, ptr addrspace(1) %to
  br label %end

end:
  ret void
}

declare i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none) nounwind willreturn
declare i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32) memory(none) nounwind willreturn
