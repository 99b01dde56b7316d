; RUN: %opt -passes=chip-vectorise-halves --target='{"kind":"nvidia","nvidiaArchitecture":80}' | %check

target triple = "nvptx64-nvidia-nvcl"

; CHECK-LABEL: @add(
; CHECK-NEXT: [[SUM:%.*]] = fadd <2 x half> %a, %b
; CHECK-NEXT: ret <2 x half> [[SUM]]
define <2 x half> @add(<2 x half> %a, <2 x half> %b) {
  %aLow = extractelement <2 x half> %a, i64 0
  %aHigh = extractelement <2 x half> %a, i64 1
  %bLow = extractelement <2 x half> %b, i64 0
  %bHigh = extractelement <2 x half> %b, i64 1
  %low = fadd half %aLow, %bLow
  %high = fadd half %aHigh, %bHigh
  %first = insertelement <2 x half> poison, half %low, i64 0
  %both = insertelement <2 x half> %first, half %high, i64 1
  ret <2 x half> %both
}
