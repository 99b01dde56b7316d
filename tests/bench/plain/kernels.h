// What one thread of each kernel does. Sizes are arguments, and nothing is tuned or __restrict__.
#pragma once

#include <cmath>
#include <cstdint>

#include "launch.h"

namespace bench::plain {

// From (batch, channel, row, column) to (batch, row, channel, column).
BODY void permute(int i, const float* in, float* out, int channels, int height, int width) {
  const int x = i % width, channel = i / width % channels;
  const int y = i / width / channels % height, batch = i / width / channels / height;
  out[i] = in[((batch * channels + channel) * height + y) * width + x];
}

BODY void filter(int x, int y, const float* in, const float* weights, float* out, int width,
                 int radius) {
  const int side = 2 * radius + 1, pitch = width + 2 * radius;
  float sum = 0;
  for (int dy = 0; dy < side; ++dy)
    for (int dx = 0; dx < side; ++dx)
      sum += weights[dy * side + dx] * in[(y + dy) * pitch + x + dx];
  out[y * width + x] = sum;
}

BODY void accumulate(int i, const float* in, const float* weights, float* out, int count,
                     int terms) {
  for (int term = 0; term < terms; ++term) out[i] += weights[term] * in[term * count + i];
}

BODY void scaleFloats(int i, const float* in, float* out, float factor) { out[i] = factor * in[i]; }

BODY void halveSamples(int i, const int16_t* in, int16_t* out) {
  out[i] = static_cast<int16_t>(in[i] / 2);
}

BODY void invertBytes(int i, const uint8_t* in, uint8_t* out) { out[i] = 255 - in[i]; }

BODY void grey(int i, const uint8_t* rgb, uint8_t* out) {
  const int first = 3 * i;
  out[i] = (77 * rgb[first] + 150 * rgb[first + 1] + 29 * rgb[first + 2]) >> 8;
}

BODY void addBias(int i, const float* in, const float* bias, float* out, int channels) {
  out[i] = fmaxf(in[i] + bias[i % channels], 0);
}

BODY void im2col(int i, const float* image, float* columns, int height, int width, int window,
                 int padding) {
  const int x = i % width, y = i / width % height, channel = i / width / height;
  for (int dy = 0; dy < window; ++dy) {
    for (int dx = 0; dx < window; ++dx) {
      const int row = y + dy - padding, column = x + dx - padding;
      const bool isInside = row >= 0 && row < height && column >= 0 && column < width;
      columns[(((channel * window + dy) * window + dx) * height + y) * width + x] =
          isInside ? image[(channel * height + row) * width + column] : 0;
    }
  }
}

BODY void pool(int x, int y, const float* in, float* out, int width, int window) {
  float largest = -INFINITY;
  for (int dy = 0; dy < window; ++dy)
    for (int dx = 0; dx < window; ++dx)
      largest = fmaxf(largest, in[((y * window + dy) * width + x) * window + dx]);
  out[y * width + x] = largest;
}

BODY void convolve(int i, const float* in, const float* weights, float* out, int count, int taps) {
  float sum = 0;
  for (int tap = 0; tap < taps; ++tap) {
    const int source = i + tap - taps / 2;
    if (source >= 0 && source < count) sum += weights[tap] * in[source];
  }
  out[i] = sum;
}

BODY void multiplyBatch(int i, const float* a, const float* b, float* out, int side) {
  const int first = i / (side * side) * side * side, row = i / side % side, column = i % side;
  float sum = 0;
  for (int k = 0; k < side; ++k) sum += a[first + row * side + k] * b[first + k * side + column];
  out[i] = sum;
}

BODY void nearestCentroid(int i, const float* points, const float* centroids, int* labels,
                          int clusters, int dimensions) {
  float least = INFINITY;
  int nearest = 0;
  for (int cluster = 0; cluster < clusters; ++cluster) {
    float distance = 0;
    for (int axis = 0; axis < dimensions; ++axis) {
      const float step = points[i * dimensions + axis] - centroids[cluster * dimensions + axis];
      distance += step * step;
    }
    if (distance < least) {
      least = distance;
      nearest = cluster;
    }
  }
  labels[i] = nearest;
}

BODY void resize(int x, int y, const float* in, float* out, int inSide, int outSide) {
  const float ratio = static_cast<float>(inSide) / static_cast<float>(outSide);
  const float u = static_cast<float>(x) * ratio, v = static_cast<float>(y) * ratio;
  const int left = static_cast<int>(u), right = left + 1 < inSide ? left + 1 : left;
  const int top = static_cast<int>(v), bottom = top + 1 < inSide ? top + 1 : top;
  const float across = u - static_cast<float>(left), down = v - static_cast<float>(top);
  const float upper = in[top * inSide + left] * (1 - across) + in[top * inSide + right] * across;
  const float lower =
      in[bottom * inSide + left] * (1 - across) + in[bottom * inSide + right] * across;
  out[y * outSide + x] = upper * (1 - down) + lower * down;
}

// An array with strides, as Kokkos has them.
template <class T>
struct View {
  T* data;
  size_t extents[2], strides[2];
  BODY T& operator()(size_t i, size_t j) const { return data[i * strides[0] + j * strides[1]]; }
};

BODY void diffuse(int x, int y, const float* in, float* out, int width, int height, float rate) {
  if (x == 0 || y == 0 || x == width - 1 || y == height - 1) return;
  const int i = y * width + x;
  out[i] = in[i] + rate * (in[i - 1] + in[i + 1] + in[i - width] + in[i + width] - 4 * in[i]);
}

struct Particle {
  float x, y, z, mass;
};

BODY void split(int i, const Particle* particles, float* x, float* y, float* z, float* mass) {
  const Particle particle = particles[i];
  x[i] = particle.x;
  y[i] = particle.y;
  z[i] = particle.z;
  mass[i] = particle.mass;
}

BODY void saxpy(int i, float a, const float* x, float* y) { y[i] = a * x[i] + y[i]; }

BODY void quantise(int i, const float* in, int8_t* out, float scale) {
  out[i] = static_cast<int8_t>(fminf(fmaxf(rintf(in[i] * scale), -127), 127));
}

BODY void polynomial(int i, const float* in, const float* coefficients, float* out, int degree) {
  float sum = coefficients[degree];
  for (int power = degree - 1; power >= 0; --power) sum = sum * in[i] + coefficients[power];
  out[i] = sum;
}

}  // namespace bench::plain
