; RUN: %opt -passes=chip-choose-tile-products | %check --check-prefix=PLAIN
; RUN: %opt -passes=chip-choose-tile-products --target='{"kind":"nvidia","nvidiaArchitecture":75}' | %check --check-prefix=PLAIN
; RUN: %opt -passes=chip-choose-tile-products,chip-lower-tile-products --target='{"kind":"nvidia","nvidiaArchitecture":80}' | %check --check-prefix=MMA

; PLAIN-NOT: call i32 @__chip_tile_product_v1
; PLAIN: call i32 @__chip_shuffle_v1
; MMA: [[SUMS:%.*]] = call {{.*}} asm "mma.sync.aligned.m16n8k16.row.col.s32.u8.s8.s32 {{.*}}(i32 %a, i32 %a, i32 %b, i32 1, i32 2, i32 3, i32 4)
; MMA-NEXT: extractvalue {{.*}} [[SUMS]], 2
; MMA-NOT: call i32 @__chip_shuffle_v1
define spir_kernel void @product(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %has = call i32 @__chip_has_tile_products_v1()
  %lacks = icmp eq i32 %has, 0
  br i1 %lacks, label %shuffles, label %unit
unit:
  %sum = call i32 @__chip_tile_product_v1(i32 1, i32 2, i32 %a, i32 %a, i32 %b, i32 1, i32 2, i32 3, i32 4)
  br label %done
shuffles:
  %part = call i32 @__chip_shuffle_v1(i32 0, i32 %a, i32 %b)
  br label %done
done:
  %result = phi i32 [ %sum, %unit ], [ %part, %shuffles ]
  store i32 %result, ptr addrspace(1) %out
  ret void
}

declare i32 @__chip_has_tile_products_v1()
declare i32 @__chip_tile_product_v1(i32, i32, i32, i32, i32, i32, i32, i32, i32)
declare i32 @__chip_shuffle_v1(i32, i32, i32)
