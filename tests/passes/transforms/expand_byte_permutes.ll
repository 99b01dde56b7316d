; RUN: %opt -passes=chip-expand-byte-permutes | %check

; Selectors 0x7140 pick 0x17111410.
; CHECK: ret i32 386995216
define i32 @f() {
  %bytes = call i32 @__chip_permute_bytes_v1(i32 u0x13121110, i32 u0x17161514, i32 u0x7140)
  ret i32 %bytes
}

declare i32 @__chip_permute_bytes_v1(i32, i32, i32)
