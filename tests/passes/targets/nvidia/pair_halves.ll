; RUN: %opt -passes='chip-pair-halves,function(dce)' | %check

; CHECK-LABEL: @swap(
; CHECK: [[LOW:%.*]] = extractelement <2 x half> {{%.*}}, i64 0
; CHECK: [[HIGH:%.*]] = extractelement <2 x half> {{%.*}}, i64 1
; CHECK: insertelement <2 x half> poison, half [[HIGH]], i64 0
; CHECK: [[PAIR:%.*]] = insertelement <2 x half> {{%.*}}, half [[LOW]], i64 1
; CHECK: bitcast <2 x half> [[PAIR]] to i32
define i32 @swap(i32 %word) {
  %low.bits = trunc i32 %word to i16
  %low = bitcast i16 %low.bits to half
  %shifted = lshr i32 %word, 16
  %high.bits = trunc i32 %shifted to i16
  %high = bitcast i16 %high.bits to half
  %first = bitcast half %high to i16
  %second = bitcast half %low to i16
  %first.wide = zext i16 %first to i32
  %second.wide = zext i16 %second to i32
  %upper = shl i32 %second.wide, 16
  %swapped = or i32 %upper, %first.wide
  ret i32 %swapped
}
