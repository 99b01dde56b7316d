// Arrays, textures and surfaces.
#include <cmath>

#include "conformance/fixture.h"
#include "conformance/texture_kernels.h"

namespace {

template <class T>
void upload(hipArray_t array, const std::vector<T>& values, hipExtent extent) {
  extent = {extent.width, std::max<size_t>(extent.height, 1), std::max<size_t>(extent.depth, 1)};
  const hipMemcpy3DParms copy{
      .srcPtr = {const_cast<T*>(values.data()), extent.width * sizeof(T), 0, extent.height},
      .dstArray = array,
      .extent = extent,
      .kind = hipMemcpyHostToDevice};
  must(hipMemcpy3D(&copy));
}

struct Array : Scoped<hipArray_t, hipFreeArray> {
  template <class T>
  Array(const std::vector<T>& values, hipExtent extent, unsigned flags = 0,
        hipChannelFormatDesc format = hipCreateChannelDesc<T>()) {
    must(hipMalloc3DArray(&handle, &format, extent, flags));
    upload(handle, values, extent);
  }
  hipResourceDesc resource() const { return {hipResourceTypeArray, {.array = {handle}}}; }
};

struct Texture : Scoped<hipTextureObject_t, hipDestroyTextureObject> {
  Texture(const hipResourceDesc& resource, const hipTextureDesc& sampling) {
    must(hipCreateTextureObject(&handle, &resource, &sampling, nullptr));
  }

  float4 all(Lookup lookup, float x, float y = 0, float z = 0) const {
    const Buffer<float4> out;
    must(launch(sampleFloats, {}, out, handle, lookup, {x, y, z, 0}));
    return out.value();
  }
  float at(Lookup lookup, float x, float y = 0, float z = 0) const {
    return all(lookup, x, y, z).x;
  }
};

constexpr hipTextureDesc kPoint{{hipAddressModeClamp, hipAddressModeClamp, hipAddressModeClamp}};
constexpr hipTextureDesc kLinear{{hipAddressModeClamp, hipAddressModeClamp, hipAddressModeClamp},
                                 hipFilterModeLinear};

}  // namespace

TEST_CASE("Arrays describe themselves, and copy in every direction", "[textures]") {
  const Array first(counting(12), {4, 3, 0}), second(std::vector<int>(12), {4, 3, 0});
  const HIP_ARRAY3D_DESCRIPTOR shape = given(hipArray3DGetDescriptor, first.handle);
  CHECK((shape.Width == 4 && shape.Height == 3 && shape.Depth == 0 &&
         shape.Format == HIP_AD_FORMAT_SIGNED_INT32 && shape.NumChannels == 1));
  CHECK(given(hipGetChannelDesc, first.handle).x == 32);

  const Buffer device(counting(2, 50));
  const int corner = 99;
  OK(hipMemcpy2DArrayToArray(second, 0, 0, first, 8, 1, 8, 2, hipMemcpyDeviceToDevice));
  OK(hipMemcpy2DToArray(second, 12, 2, &corner, 4, 4, 1, hipMemcpyHostToDevice));
  OK(hipMemcpyDtoA(second, 8, device, 8));
  OK(hipMemcpyAtoA(second, 32, first, 4, 4));
  std::vector<int> rows(12), run(12);
  OK(hipMemcpy2DFromArray(rows.data(), 16, second, 0, 0, 16, 3, hipMemcpyDeviceToHost));
  OK(hipMemcpyAtoH(run.data(), second, 0, 48));
  CHECK(rows == std::vector{6, 7, 50, 51, 10, 11, 0, 0, 1, 0, 0, 99});
  CHECK(run == rows);

  INVALID(hipMemcpy2DToArray(second, 12, 0, rows.data(), 8, 8, 1, hipMemcpyHostToDevice));
  INVALID(hipMemcpyHtoA(second, 44, rows.data(), 8));
  hipArray_t refused = nullptr;
  const hipChannelFormatDesc three = hipCreateChannelDesc<float3>(),
                             one = hipCreateChannelDesc<float>();
  INVALID(hipMallocArray(&refused, &three, 4));
  INVALID(hipMallocArray(&refused, &one, 0));
  INVALID(hipMalloc3DArray(&refused, &one, {4, 5, 6}, hipArrayCubemap));
  OK(hipFreeArray(refused));
}

TEST_CASE("Address modes decide what lies outside a texture", "[textures]") {
  const auto [mode, below, above] =
      GENERATE(table<hipTextureAddressMode, float, float>({{hipAddressModeClamp, 10, 13},
                                                           {hipAddressModeWrap, 12, 11},
                                                           {hipAddressModeMirror, 11, 12},
                                                           {hipAddressModeBorder, -5, -5}}));
  const Array array(counting<float>(4, 10), {4, 0, 0});
  const Texture normalized(array.resource(),
                           {.addressMode = {mode}, .borderColor = {-5}, .normalizedCoords = 1});
  CHECK(normalized.at(Lookup::Line, 0.6f) == 12);
  CHECK(normalized.at(Lookup::Line, -0.3f) == below);
  CHECK(normalized.at(Lookup::Line, 1.3f) == above);
  // Only normalized coordinates wrap or mirror.
  CHECK(Texture(array.resource(), {.addressMode = {mode}, .borderColor = {-5}})
            .at(Lookup::Line, 5.5f) == (mode == hipAddressModeBorder ? -5 : 13));
}

TEST_CASE("Linear filters blend neighbours, with eight bits of weight", "[textures]") {
  const Array line(counting<float>(4), {4, 0, 0}), plane(counting<float>(12), {4, 3, 0}),
      volume(counting<float>(24), {4, 3, 2});
  CHECK(Texture(line.resource(), kLinear).at(Lookup::Line, 1.6f) == 1 + 26 / 256.0f);
  CHECK(Texture(plane.resource(), kLinear).at(Lookup::Plane, 1.75f, 1) == 3.25f);
  CHECK(Texture(volume.resource(), kLinear).at(Lookup::Volume, 1, 2, 0.75f) == 9.5f);
  CHECK(Texture(volume.resource(), kPoint).at(Lookup::Volume, 3.9f, 1.2f, 1) == 19);
  CHECK((Texture(plane.resource(), kPoint).all(Lookup::Gather, 1, 1) == float4(4, 5, 1, 0)));
}

TEST_CASE("Layers and faces are chosen, not blended", "[textures]") {
  const Array lines(counting<float>(6), {2, 0, 3}, hipArrayLayered),
      planes(counting<float>(12), {2, 2, 3}, hipArrayLayered);
  CHECK(Texture(lines.resource(), kLinear).at(Lookup::LineLayer, 1, 2) == 4.5f);
  CHECK(Texture(planes.resource(), kLinear).at(Lookup::PlaneLayer, 1, 1, 1) == 5.5f);
  const Array cube(counting<float>(24), {2, 2, 6}, hipArrayCubemap);
  const Texture texture(cube.resource(), kPoint);
  CHECK(texture.at(Lookup::Cube, 1, 0.5f, -0.5f) == 1);
  CHECK(texture.at(Lookup::Cube, 0.5f, -1, -0.5f) == 15);
  CHECK(texture.at(Lookup::Cube, 0.5f, -0.5f, -1) == 22);
}

TEST_CASE("Each format reads as its own values or as normalized floats", "[textures]") {
  hipTextureDesc normalizing = kPoint;
  normalizing.readMode = hipReadModeNormalizedFloat;
  const Array bytes(std::vector{uchar4(0, 51, 255, 102)}, {1, 1, 0});
  const float4 colour = Texture(bytes.resource(), normalizing).all(Lookup::Plane, 0);
  CHECK((colour.x == 0 && std::abs(colour.y - 0.2f) < 1e-6f && colour.z == 1 &&
         std::abs(colour.w - 0.4f) < 1e-6f));
  const Array shorts(std::vector{short2(-32768, 7)}, {1, 0, 0});
  CHECK(Texture(shorts.resource(), normalizing).at(Lookup::Line, 0) == -1);
  const Buffer<short2> out;
  OK(launch(sampleIntegers, {}, out, Texture(shorts.resource(), kPoint), 0));
  CHECK((out.value() == short2(-32768, 7)));
  const Array halves(std::vector<uint16_t>{0xc100, 0x0001}, {2, 0, 0}, 0,
                     hipCreateChannelDescHalf());
  CHECK(Texture(halves.resource(), kPoint).at(Lookup::Line, 0) == -2.5f);
  CHECK(Texture(halves.resource(), kPoint).at(Lookup::Line, 1) == 0x1p-24f);

  hipTextureObject_t refused = nullptr;
  const hipResourceDesc resource = shorts.resource();
  INVALID(hipCreateTextureObject(&refused, &resource, &kLinear, nullptr));
  INVALID(hipDestroyTextureObject(reinterpret_cast<hipTextureObject_t>(&refused)));
}

TEST_CASE("Linear and pitched memory can be textures, in either API", "[textures]") {
  const Buffer<float> values(counting<float>(64, 1));
  const Texture linear(
      {hipResourceTypeLinear, {.linear = {values, hipCreateChannelDesc<float4>(), 64}}}, kPoint);
  CHECK((linear.all(Lookup::Fetch, 3) == float4(13, 14, 15, 16)));
  CHECK(linear.at(Lookup::Fetch, 4) == 0);
  CHECK(given(hipTexObjectGetResourceDesc, linear.handle).res.linear.numChannels == 4);

  const HIP_RESOURCE_DESC resource{HIP_RESOURCE_TYPE_PITCH2D,
                                   {.pitch2D = {values, HIP_AD_FORMAT_FLOAT, 1, 3, 2, 128}}};
  const HIP_TEXTURE_DESC sampling{.flags = HIP_TRSF_NORMALIZED_COORDINATES};
  hipTextureObject_t pitched = given(hipTexObjectCreate, &resource, &sampling, nullptr);
  const Buffer<float4> out;
  OK(launch(sampleFloats, {}, out, pitched, Lookup::Plane, {0.9f, 0.9f, 0, 0}));
  CHECK(given(hipGetTextureObjectTextureDesc, pitched).normalizedCoords);
  OK(hipTexObjectDestroy(pitched));
  CHECK(out.value().x == 35);
}

TEST_CASE("Mipmap levels are chosen and blended", "[textures]") {
  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  hipMipmappedArray_t mipmap = given(hipMallocMipmappedArray, &format, hipExtent{8, 0, 0}, 3, 0);
  for (unsigned level = 0; level < 3; ++level) {
    upload(given(hipGetMipmappedArrayLevel, mipmap, level), std::vector<float>(8, 10 * level),
           {8u >> level, 0, 0});
  }
  {
    const Texture texture(
        {hipResourceTypeMipmappedArray, {.mipmap = {mipmap}}},
        {.normalizedCoords = 1, .mipmapFilterMode = hipFilterModeLinear, .maxMipmapLevelClamp = 9});
    CHECK(texture.at(Lookup::Level, 0.5f, 1.25f) == 12.5f);
    CHECK(texture.at(Lookup::Level, 0.5f, 7) == 20);
    CHECK(texture.at(Lookup::Gradient, 0.5f, 0.25f) == 10);
  }
  INVALID(hipFreeArray(given(hipGetMipmappedArrayLevel, mipmap, 0)));
  hipArray_t first = given(hipGetMipmappedArrayLevel, mipmap, 0);
  OK(hipFreeMipmappedArray(mipmap));
  FAILS(hipErrorContextIsDestroyed, hipFreeMipmappedArray(mipmap));
  FAILS(hipErrorContextIsDestroyed, hipFreeArray(first));
  FAILS(hipErrorInvalidHandle, hipGetMipmappedArrayLevel(&first, mipmap, 0));
}

TEST_CASE("A step in direction chooses a cube's mipmap level", "[textures]") {
  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  Scoped<hipMipmappedArray_t, hipFreeMipmappedArray> mipmap;
  OK(hipMallocMipmappedArray(&mipmap.handle, &format, {8, 8, 6}, 3, hipArrayCubemap));
  for (unsigned level = 0; level < 3; ++level) {
    upload(given(hipGetMipmappedArrayLevel, mipmap.handle, level),
           std::vector<float>(8 * 8 * 6, 10 * level), {8u >> level, 8u >> level, 6});
  }
  const Texture texture({hipResourceTypeMipmappedArray, {.mipmap = {mipmap}}},
                        {.normalizedCoords = 1, .maxMipmapLevelClamp = 9});
  CHECK(texture.at(Lookup::CubeGradient, 1, 0.5f) == 10);
  CHECK(texture.at(Lookup::CubeGradient, -2, 2) == 20);
  // A step along the direction stays on its texel.
  CHECK(texture.at(Lookup::CubeGradient, 1, 0, 9) == 0);
}

TEST_CASE("Freeing an array waits for the device", "[textures]") {
  const Buffer done(1, Memory::Pinned);
  const Stream stream(hipStreamNonBlocking);
  {
    const Array array(counting(2), {2, 0, 0});
    OK(launch(addTo, {stream}, done, 1));
  }
  CHECK(done[0] == 1);
}

TEST_CASE("Surfaces are read and written, and guard their bounds", "[textures]") {
  const Array array(counting(8), {2, 2, 2}, hipArraySurfaceLoadStore);
  const hipResourceDesc resource = array.resource();
  hipSurfaceObject_t surface = given(hipCreateSurfaceObject, &resource);
  const Buffer old(3);
  OK(launch(bumpSurface, {}, old, surface, {1, 0, 1}, hipBoundaryModeZero));
  OK(launch(bumpSurface, {}, old + 1, surface, {2, 0, 0}, hipBoundaryModeZero));
  OK(launch(bumpSurface, {}, old + 2, surface, {9, 9, -1}, hipBoundaryModeClamp));
  OK(hipDestroySurfaceObject(surface));
  CHECK(old.values() == std::vector{5, 0, 3});
  std::vector<int> after(8);
  OK(hipMemcpyAtoH(after.data(), array, 0, 32));
  CHECK(after == std::vector{0, 1, 2, 4, 4, 6, 6, 7});
}

TEST_CASE("A texture reference reads what it was bound to at the launch", "[textures]") {
  const Array dark(std::vector<unsigned char>(4, 0), {2, 2, 0}),
      mixed(std::vector<unsigned char>{0, 255, 0, 255}, {2, 2, 0});
  const Buffer<float> out(std::vector<float>(2, -1));
  OK(hipTexRefSetFilterMode(&planeReference(), hipFilterModeLinear));
  OK(hipBindTextureToArray(planeReference(), dark));
  OK(launch(sampleReference, {}, out, 1, 1));
  OK(hipBindTextureToArray(planeReference(), mixed));
  OK(launch(sampleReference, {}, out + 1, 1, 1));
  CHECK(given(hipTexRefGetArray, &planeReference()) == mixed.handle);
  OK(hipUnbindTexture(planeReference()));
  CHECK(planeReference().textureObject == nullptr);
  CHECK(out.values() == std::vector{0.0f, 0.5f});
}

TEST_CASE("A texture reference keeps its settings, and binds to every kind of memory",
          "[textures]") {
  textureReference* plane =
      const_cast<textureReference*>(given(hipGetTextureReference, &planeReference()));
  const Buffer<unsigned char> bytes(std::vector<unsigned char>(64, 255));
  const Buffer<float> out;
  const auto sampled = [&] { return must(launch(sampleReference, {}, out, 0, 0)), out.value(); };
  const HIP_ARRAY_DESCRIPTOR shape{2, 2, HIP_AD_FORMAT_UNSIGNED_INT8, 1};
  OK(hipTexRefSetAddress2D(plane, &shape, bytes, 32));
  CHECK((sampled() == 1 && given(hipGetTextureAlignmentOffset, plane) == 0));

  HIP_ARRAY3D_DESCRIPTOR levels{2, 2, 0, HIP_AD_FORMAT_UNSIGNED_INT8, 1, 0};
  hipMipmappedArray_t mipmap = given(hipMipmappedArrayCreate, &levels, 2);
  hipArray_t top = given(hipMipmappedArrayGetLevel, mipmap, 0);
  CHECK(given(hipArrayGetDescriptor, given(hipMipmappedArrayGetLevel, mipmap, 1)).Width == 1);
  upload(top, std::vector<unsigned char>(4), {2, 2, 0});
  OK(hipTexRefSetMipmappedArray(plane, mipmap, 0));
  CHECK((sampled() == 0 && given(hipTexRefGetMipMappedArray, plane) == mipmap));

  OK(hipTexRefSetMaxAnisotropy(plane, 4));
  OK(hipTexRefSetMipmapFilterMode(plane, hipFilterModeLinear));
  OK(hipTexRefSetMipmapLevelBias(plane, 0.5f));
  OK(hipTexRefSetMipmapLevelClamp(plane, 1, 2));
  OK(hipTexRefSetFlags(plane, HIP_TRSF_SRGB));
  float most = 0;
  int channels = 0;
  CHECK((given(hipTexRefGetMaxAnisotropy, plane) == 4 &&
         given(hipTexRefGetMipmapLevelBias, plane) == 0.5f));
  CHECK((given(hipTexRefGetMipmapLevelClamp, &most, plane) == 1 && most == 2));
  CHECK((given(hipTexRefGetMipmapFilterMode, plane) == hipFilterModeLinear &&
         given(hipTexRefGetFilterMode, plane) == plane->filterMode));
  CHECK((given(hipTexRefGetFlags, plane) == HIP_TRSF_SRGB &&
         given(hipTexRefGetFormat, &channels, plane) == HIP_AD_FORMAT_UNSIGNED_INT8));
  OK(hipTexRefSetFlags(plane, 0));
  OK(hipUnbindTexture(plane));
  OK(hipMipmappedArrayDestroy(mipmap));
}

TEST_CASE("A texture reference follows its format, and a reset unbinds it", "[textures]") {
  textureReference* plane = &planeReference();
  const textureReference atFirst = *plane;
  OK(hipTexRefSetFilterMode(plane, hipFilterModePoint));
  OK(hipTexRefSetAddress(nullptr, plane, given(hipExtMallocWithFlags, 64, 0), 64));
  OK(hipTexRefSetFormat(plane, HIP_AD_FORMAT_SIGNED_INT16, 1));
  CHECK(given(hipGetTextureObjectResourceDesc, plane->textureObject).res.linear.desc.x == 16);
  OK(hipDeviceReset());
  OK(hipTexRefSetFilterMode(plane, hipFilterModePoint));
  size_t offset = 0;
  INVALID(hipGetTextureAlignmentOffset(&offset, plane));
  *plane = atFirst;
}

TEST_CASE("A view reinterprets an array and narrows its layers", "[textures]") {
  const HIP_ARRAY3D_DESCRIPTOR shape{1, 0, 3, HIP_AD_FORMAT_UNSIGNED_INT32, 1, hipArrayLayered};
  hipArray_t array = given(hipArray3DCreate, &shape);
  hipMemoryType type = hipMemoryTypeHost;
  OK(hipPointerGetAttribute(&type, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, array));
  CHECK(type == hipMemoryTypeArray);
  hipExtent extent;
  CHECK(given(hipArrayGetInfo, &extent, nullptr, array).f == hipChannelFormatKindUnsigned);
  upload(array, counting<float>(3, 5), extent);
  const hipResourceDesc resource{hipResourceTypeArray, {.array = {array}}};
  const hipResourceViewDesc view{
      .format = hipResViewFormatFloat1, .width = 1, .firstLayer = 1, .lastLayer = 2};
  hipTextureObject_t texture = given(hipCreateTextureObject, &resource, &kPoint, &view);
  const Buffer<float4> out;
  OK(launch(sampleFloats, {}, out, texture, Lookup::LineLayer, {0, 0, 0, 0}));
  CHECK(out.value().x == 6);
  CHECK(given(hipGetTextureObjectResourceDesc, texture).res.array.array == array);
  CHECK(given(hipGetTextureObjectResourceViewDesc, texture).firstLayer == 1);
  CHECK(given(hipTexObjectGetResourceViewDesc, texture).format == HIP_RES_VIEW_FORMAT_FLOAT_1X32);
  CHECK(given(hipTexObjectGetTextureDesc, texture).flags == HIP_TRSF_READ_AS_INTEGER);
  OK(hipDestroyTextureObject(texture));
  OK(hipFreeArray(array));
}
