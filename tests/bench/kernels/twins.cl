// The benchmark's kernels as an OpenCL programmer would write them. sizes.h goes in front. With
// SUB_GROUPS they use Intel's sub-groups of 32 for warps, and otherwise local memory.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void triad(global const double* restrict b, global const double* restrict c,
                  global double* restrict a, int n) {
  const int i = get_global_id(0);
  if (i < n) a[i] = b[i] + 3 * c[i];
}

// As in HIP, each cube has its own side.
#define AT(cube, x, y, z) cube[((z) * cube##Side + (y)) * cube##Side + (x)]

kernel void stencil(global const float* in, global float* out, int inSide, int outSide) {
  const int x = get_global_id(0), y = get_global_id(1), last = inSide - 1;
  if (x < 1 || y < 1 || x >= last || y >= last) return;
  for (int z = 1; z < last; ++z) {
    AT(out, x, y, z) = 0.25F * AT(in, x, y, z) +
                       0.125F * (AT(in, x - 1, y, z) + AT(in, x + 1, y, z) + AT(in, x, y - 1, z) +
                                 AT(in, x, y + 1, z) + AT(in, x, y, z - 1) + AT(in, x, y, z + 1));
  }
}

static float normalBelow(float d) {
  const float k = 1 / (1 + 0.2316419F * fabs(d));
  const float tail =
      0.39894228F * exp(-0.5F * d * d) * k *
      (0.31938153F +
       k * (-0.356563782F + k * (1.781477937F + k * (-1.821255978F + k * 1.330274429F))));
  return d > 0 ? 1 - tail : tail;
}

kernel void blackScholes(global const float* spots, global const float* strikes,
                         global const float* years, global float* calls, int count) {
  const float rate = 0.02F, volatility = 0.3F;
  const int i = get_global_id(0);
  if (i >= count) return;
  const float spread = volatility * sqrt(years[i]);
  const float d =
      (log(spots[i] / strikes[i]) + (rate + 0.5F * volatility * volatility) * years[i]) / spread;
  calls[i] =
      spots[i] * normalBelow(d) - strikes[i] * exp(-rate * years[i]) * normalBelow(d - spread);
}

kernel void transpose(global const float* restrict in, global float* restrict out, int n) {
  local float tile[kTransposeTile][kTransposeTile + 1];
  const int x = get_local_id(0), y = get_local_id(1);
  const int left = get_group_id(0) * kTransposeTile, top = get_group_id(1) * kTransposeTile;
  for (int row = 0; row < kTransposeTile; row += kTransposeRows)
    tile[y + row][x] = in[(top + y + row) * n + left + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int row = 0; row < kTransposeTile; row += kTransposeRows)
    out[(left + y + row) * n + top + x] = tile[x][y + row];
}

kernel void sgemm(global const float* restrict a, global const float* restrict b,
                  global float* restrict c, int n) {
  enum { kSide = kTile * kPatch };
  local float tileA[kSide][kTile], tileB[kTile][kSide];
  const int x = get_local_id(0), y = get_local_id(1);
  const int row = get_group_id(1) * kSide + y, column = get_group_id(0) * kSide + x;
  float sums[kPatch][kPatch] = {{0}};
  for (int start = 0; start < n; start += kTile) {
#pragma unroll
    for (int i = 0; i < kPatch; ++i) {
      tileA[y + i * kTile][x] = a[(row + i * kTile) * n + start + x];
      tileB[y][x + i * kTile] = b[(start + y) * n + column + i * kTile];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int k = 0; k < kTile; ++k) {
#pragma unroll
      for (int i = 0; i < kPatch * kPatch; ++i)
        sums[i / kPatch][i % kPatch] +=
            tileA[y + i / kPatch * kTile][k] * tileB[k][x + i % kPatch * kTile];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#pragma unroll
  for (int i = 0; i < kPatch * kPatch; ++i)
    c[(row + i / kPatch * kTile) * n + column + i % kPatch * kTile] = sums[i / kPatch][i % kPatch];
}

kernel void dgemm(global const double* restrict a, global const double* restrict b,
                  global double* restrict c, int n) {
  local double tileA[kTile][kTile], tileB[kTile][kTile];
  const int x = get_local_id(0), y = get_local_id(1);
  const int row = get_group_id(1) * kTile + y, column = get_group_id(0) * kTile + x;
  double sum = 0;
  for (int start = 0; start < n; start += kTile) {
    tileA[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
    tileB[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int k = 0; k < kTile; ++k) sum += tileA[y][k] * tileB[k][x];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (row < n && column < n) c[row * n + column] = sum;
}

kernel void nbody(global const float4* restrict bodies, global float4* restrict accelerations,
                  int n) {
  local float4 tile[kBlock];
  const int i = get_global_id(0), t = get_local_id(0);
  const float4 own = bodies[i];
  float4 sum = 0;
  for (int start = 0; start < n; start += kBlock) {
    tile[t] = bodies[start + t];
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 8
    for (int j = 0; j < kBlock; ++j) {
      const float x = tile[j].x - own.x, y = tile[j].y - own.y, z = tile[j].z - own.z;
      const float inverse = rsqrt(x * x + y * y + z * z + 0.5F);
      const float pull = tile[j].w * inverse * inverse * inverse;
      sum.x += x * pull;
      sum.y += y * pull;
      sum.z += z * pull;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  accelerations[i] = sum;
}

kernel void histogram(global const uchar* restrict bytes, global uint* restrict bins, int n) {
  local uint own[kBins];
  const int t = get_local_id(0);
  own[t] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_global_id(0); i < n; i += get_global_size(0)) atomic_inc(&own[bytes[i]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&bins[t], own[t]);
}

// These combine a value over 32 threads. FOLD leaves the result in the first, and SPREAD in all.
#ifdef SUB_GROUPS
#define WARPS __attribute__((intel_reqd_sub_group_size(32)))
#define FOLD(value, cells, combine)              \
  for (int offset = 16; offset > 0; offset /= 2) \
  value = combine(value, intel_sub_group_shuffle_down(value, value, offset))
#define SPREAD(value, cells, combine)      \
  for (int flip = 16; flip > 0; flip /= 2) \
  value = combine(value, intel_sub_group_shuffle_xor(value, flip))
#else
#define WARPS
#define FOLD(value, cells, combine)                                       \
  cells[t] = value;                                                       \
  for (int offset = 16; offset > 0; offset /= 2) {                        \
    barrier(CLK_LOCAL_MEM_FENCE);                                         \
    if (t % 32 < offset) cells[t] = combine(cells[t], cells[t + offset]); \
  }                                                                       \
  barrier(CLK_LOCAL_MEM_FENCE);                                           \
  value = cells[t / 32 * 32]
#define SPREAD FOLD
#endif
#define PLUS(a, b) ((a) + (b))

WARPS kernel void reduce(global const int* restrict in, global int* restrict out, int n) {
  local int cells[kBlock];
  const uint t = get_local_id(0);
  cells[t] = in[get_global_id(0)];
#ifdef SUB_GROUPS
  const uint last = 32;
#else
  const uint last = 1;
#endif
  for (uint stride = kBlock / 2; stride >= last; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < stride) cells[t] += cells[t + stride];
  }
  if (t >= last) return;
  int sum = cells[t];
#ifdef SUB_GROUPS
  FOLD(sum, cells, PLUS);
#endif
  if (t == 0) out[get_group_id(0)] = sum;
}

WARPS kernel void spmv(global const int* restrict starts, global const int* restrict columns,
                       global const float* restrict values, global const float* restrict x,
                       global float* restrict y, int n) {
  local float cells[kBlock];
  const uint t = get_local_id(0);
  const int row = get_global_id(0) / 32;
  float sum = 0;
  if (row < n) {
    for (int i = starts[row] + t % 32; i < starts[row + 1]; i += 32)
      sum += values[i] * x[columns[i]];
  }
  FOLD(sum, cells, PLUS);
  if (row < n && t % 32 == 0) y[row] = sum;
}

WARPS kernel void scan(global const int* restrict in, global int* restrict out, int n) {
  local int totals[kBlock / 32], cells[2][kBlock];
  const uint t = get_local_id(0);
  const int i = get_global_id(0), lane = t % 32, warp = t / 32;
  int sum = in[i];
  for (int offset = 1, turn = 0; offset < 32; offset *= 2, turn ^= 1) {
#ifdef SUB_GROUPS
    const int earlier = intel_sub_group_shuffle_up(sum, sum, offset);
    if (lane >= offset) sum += earlier;
#else
    cells[turn][t] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane >= offset) sum += cells[turn][t - offset];
#endif
  }
  if (lane == 31) totals[warp] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int earlier = 0; earlier < warp; ++earlier) sum += totals[earlier];
  out[i] = sum;
}

WARPS kernel void softmax(global const half* restrict in, global half* restrict out, int n) {
  local float largests[kBlock], sums[kBlock];
  const uint t = get_local_id(0);
  const int first = get_global_id(0) / 32 * kSoftmaxColumns + t % 32;
  float largest = -INFINITY, sum = 0;
  for (int i = 0; i < kSoftmaxColumns; i += 32) largest = fmax(largest, vload_half(first + i, in));
  SPREAD(largest, largests, fmax);
  for (int i = 0; i < kSoftmaxColumns; i += 32) sum += exp(vload_half(first + i, in) - largest);
  SPREAD(sum, sums, PLUS);
  const float scale = 1 / sum;
  for (int i = 0; i < kSoftmaxColumns; i += 32)
    vstore_half(exp(vload_half(first + i, in) - largest) * scale, first + i, out);
}
