; RUN: %opt -passes=chip-expand-repeats | %check --implicit-check-not='call {{.*}}repeat'

; CHECK: [[ROUND:%.*]] = phi i32 [ 0,
; CHECK: [[ROW:%.*]] = phi i32 [ 0,
; CHECK: @use(i32 [[ROUND]], i32 [[ROW]])
; CHECK: [[NEXT_ROW:%.*]] = add nuw i32 [[ROW]], 1
; CHECK: icmp ult i32 [[NEXT_ROW]], %rows
; CHECK: [[NEXT_ROUND:%.*]] = add nuw i32 [[ROUND]], 1
; CHECK: icmp ult i32 [[NEXT_ROUND]], 4
; CHECK: ret void
define spir_kernel void @k(i32 %rows) {
  %round = call i32 @__chip_repeat(i32 4)
  %row = call i32 @__chip_repeat(i32 %rows)
  call void @use(i32 %round, i32 %row)
  ret void
}

declare void @use(i32, i32)
declare i32 @__chip_repeat(i32)
