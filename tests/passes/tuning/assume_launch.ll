; DEFINE: %{fields} = "followedPointers":[{"argument":0}],"integers":[{"argument":1,"size":4},{"argument":2,"offset":4,"size":4},{"argument":3,"size":8}]
; DEFINE: %{kernel} = '{"arguments":[{"size":8},{"size":4},{"size":8},{"size":8}],%{fields}}'
; DEFINE: %{values} = "pointers":[{"traits":10}],"integers":[{"traits":1,"value":32},{"traits":1,"value":7},{"traits":6}]
; RUN: %opt -passes=chip-assume-launch --kernel=%{kernel} --target='{"facts":{"block":[64,1,1],"grid":[{"traits":1,"value":10},{},{}],%{values}}}' | %check

; CHECK: define spir_kernel void @k(ptr addrspace(1) align 16 %p,
; CHECK: %[[SIZE:.*]] = and i64 %size, 2147483632
define spir_kernel void @k(ptr addrspace(1) %p, i32 %bits, ptr byval([2 x i32]) %members, i64 %size) {
; CHECK: %x = call range(i64 0, 64) i64
; CHECK: %block = call range(i64 0, 10) i64
; CHECK: @use(i64 %x, i64 0, i64 64, i64 %block, i64 %[[SIZE]])
  %x = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 0)
  %y = call i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32 1)
  %width = call i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32 0)
  %block = call i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32 0)
  call void @use(i64 %x, i64 %y, i64 %width, i64 %block, i64 %size)

; CHECK: store i1 false
  %isNull = icmp eq ptr addrspace(1) %p, null
  store i1 %isNull, ptr addrspace(1) %p

; CHECK: store i32 39
  %member = getelementptr i8, ptr %members, i64 4
  %n = load i32, ptr %member
  %sum = add i32 %n, %bits
  store i32 %sum, ptr addrspace(1) %p

; Later compilers see neither a shift by 32 nor the sine of a constant.
; CHECK: %[[AMOUNT:.*]] = xor i32 32, %
; CHECK: shl i32 1, %[[AMOUNT]]
  %bit = shl i32 1, %bits
  store i32 %bit, ptr addrspace(1) %p
; CHECK: %[[ANGLE:.*]] = bitcast i32 %{{.*}} to float
; CHECK: @_Z15__spirv_ocl_sinf(float %[[ANGLE]])
  %angle = sitofp i32 %n to float
  %sine = call float @_Z15__spirv_ocl_sinf(float %angle)
  store float %sine, ptr addrspace(1) %p
  ret void
}

declare void @use(i64, i64, i64, i64, i64)
declare float @_Z15__spirv_ocl_sinf(float)
declare i64 @_Z32__spirv_BuiltInLocalInvocationIdi(i32)
declare i64 @_Z28__spirv_BuiltInWorkgroupSizei(i32)
declare i64 @_Z26__spirv_BuiltInWorkgroupIdi(i32)
