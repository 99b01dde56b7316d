; RUN: %opt -passes=chip-lower-tile-products --target='{"kind":"nvidia","nvidiaArchitecture":90}' | %check --check-prefixes=CHECK,WHOLE
; RUN: %opt -passes=chip-lower-tile-products --target='{"kind":"nvidia","nvidiaArchitecture":80}' | %check --check-prefixes=CHECK,HALVES
; RUN: %opt -passes=chip-choose-tile-products | %check --check-prefix=PLAIN

; PLAIN-NOT: call

; CHECK-LABEL: @bfloats
; CHECK: [[SUMS:%.*]] = call { float, float, float, float } asm "mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {{.*}}", "=f,=f,=f,=f,r,r,r,r,r,r,f,f,f,f"(i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, float %s,
; CHECK-NEXT: extractvalue {{.*}} [[SUMS]], 3
define float @bfloats(float %s) {
  %sum = call float @__chip_deep_tile_product_v1(i32 1, i32 3, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, float %s, float %s, float %s, float %s)
  ret float %sum
}

; CHECK-LABEL: @doubles
; WHOLE: asm "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {$0, $1, $2, $3}, {$4, $5}, {$6}, {$7, $8, $9, $10};"
; HALVES: asm "mma.sync.aligned.m8n8k4.{{.*}} {$0, $1}, {$4}, {$6}, {$7, $8};mma.sync.aligned.m8n8k4.{{.*}} {$2, $3}, {$5}, {$6}, {$9, $10};"
; CHECK-NEXT: extractvalue {{.*}}, 1
define double @doubles(double %a, double %b, double %s) {
  %sum = call double @__chip_double_tile_product_v1(i32 1, double %a, double %a, double %b, double %s, double %s, double %s, double %s)
  ret double %sum
}

; CHECK-LABEL: @loads
; CHECK: asm sideeffect "{{.*}} cp.async.cg.shared.global [$0], [$1], 16, p; }", "r,l,r"
; CHECK-NEXT: asm sideeffect "cp.async.commit_group; cp.async.wait_group 2;"
; CHECK: asm "ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {{.*}} [[READS:#[0-9]+]]
; CHECK: attributes [[READS]] = { convergent nounwind memory(read) }
define i32 @loads(ptr addrspace(3) %shared, ptr addrspace(1) %global, i32 %exists) {
  call void @__chip_start_copy_v1(ptr addrspace(3) %shared, ptr addrspace(1) %global, i32 %exists)
  call void @__chip_await_copies_v1(i32 2)
  %word = call i32 @__chip_load_tiles_v1(i32 1, i32 0, ptr addrspace(3) %shared)
  ret i32 %word
}

declare float @__chip_deep_tile_product_v1(i32, i32, i32, i32, i32, i32, i32, i32, float, float, float, float)
declare double @__chip_double_tile_product_v1(i32, double, double, double, double, double, double, double)
declare i32 @__chip_load_tiles_v1(i32, i32, ptr addrspace(3))
declare void @__chip_start_copy_v1(ptr addrspace(3), ptr addrspace(1), i32)
declare void @__chip_await_copies_v1(i32)
