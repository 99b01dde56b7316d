; RUN: %opt -passes=chip-lower-wide-groups | %check

; Lane 0 reads lane 16, which reads lane 48. Only the step that crosses the halves always waits.
; CHECK-LABEL: @firstLane(
; CHECK-NOT: call {{.*}}@__chip_shuffle_v1
; CHECK: ControlBarrier
; CHECK: br i1
; CHECK: ControlBarrier
; CHECK: call {{.*}}@__chip_shuffle_v1
define spir_kernel void @firstLane(ptr addrspace(1) %out, i32 %x) "chip-wave64" {
  %wide = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %thread = trunc i64 %wide to i32
  %far = add i32 %thread, 32
  %first = call i32 @__chip_publish(i32 0, i32 %x, i32 64)
  %y = call i32 @__chip_read_published(i32 %first, i32 %far)
  %near = add i32 %thread, 16
  %second = call i32 @__chip_publish(i32 0, i32 %y, i32 64)
  %z = call i32 @__chip_read_published(i32 %second, i32 %near)
  %lane = and i32 %thread, 63
  %isFirst = icmp eq i32 %lane, 0
  br i1 %isFirst, label %keep, label %done
keep:
  store i32 %z, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; CHECK-LABEL: @everyLane(
; CHECK-NOT: call {{.*}}@__chip_shuffle_v1
define spir_kernel void @everyLane(ptr addrspace(1) %out, i32 %x) "chip-wave64" {
  %wide = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %thread = trunc i64 %wide to i32
  %near = add i32 %thread, 16
  %ticket = call i32 @__chip_publish(i32 0, i32 %x, i32 64)
  %y = call i32 @__chip_read_published(i32 %ticket, i32 %near)
  store i32 %y, ptr addrspace(1) %out
  ret void
}

declare i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32) memory(none)
declare i32 @__chip_publish(i32, i32, i32)
declare i32 @__chip_read_published(i32, i32)
