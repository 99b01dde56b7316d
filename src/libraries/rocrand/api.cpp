// rocRAND's host API.
#include <rocrand/rocrand_scrambled_sobol32_constants.h>
#include <rocrand/rocrand_scrambled_sobol64_constants.h>

#include "libraries/rocrand/generator.h"
#include "libraries/rocrand/tables.h"

using namespace chip::rand;

namespace {

using Kind = rocrand_generator_base_type::Kind;

rocrand_status create(rocrand_generator* generator, rocrand_rng_type type, Kind kind) {
  return statusOf([&] {
    require(generator);
    *generator = new rocrand_generator_base_type(type, kind);
  });
}

rocrand_status with(rocrand_generator generator, auto action) {
  if (!generator) return ROCRAND_STATUS_NOT_CREATED;
  const std::lock_guard lock(generator->mutex);
  return statusOf(action);
}

template <class T, class Wanted = Uniform<T>>
rocrand_status generate(rocrand_generator generator, T* values, size_t count, Wanted wanted = {}) {
  return with(generator, [&] { generator->generate(wanted, values, count); });
}

// Beyond it, the values would not fit their type.
void requireLambda(double lambda) { require(lambda > 0 && lambda <= 4e9); }

template <class T>
rocrand_status give(T* place, std::type_identity_t<T> value) {
  return statusOf([&] {
    require(place);
    *place = value;
  });
}

template <class Word, class Set>
rocrand_status giveVectors(const Word** vectors, Set set, Set plain, Set scrambled) {
  return statusOf([&] {
    require(vectors && (set == plain || set == scrambled));
    *vectors = directionVectors<Word>(set == scrambled).data();
  });
}

}  // namespace

rocrand_status rocrand_create_generator(rocrand_generator* generator, rocrand_rng_type type) {
  return create(generator, type, Kind::Device);
}

rocrand_status rocrand_create_generator_host(rocrand_generator* generator, rocrand_rng_type type) {
  return create(generator, type, Kind::HostAfterStream);
}

rocrand_status rocrand_create_generator_host_blocking(rocrand_generator* generator,
                                                      rocrand_rng_type type) {
  return create(generator, type, Kind::Host);
}

rocrand_status rocrand_destroy_generator(rocrand_generator generator) {
  delete generator;
  return ROCRAND_STATUS_SUCCESS;
}

rocrand_status rocrand_initialize_generator(rocrand_generator generator) {
  return with(generator, [&] { generator->start(); });
}

rocrand_status rocrand_set_stream(rocrand_generator generator, hipStream_t stream) {
  return with(generator, [&] { generator->setStream(stream); });
}

rocrand_status rocrand_set_seed(rocrand_generator generator, unsigned long long seed) {
  return with(generator, [&] { generator->setSeed(seed); });
}

rocrand_status rocrand_set_offset(rocrand_generator generator, unsigned long long offset) {
  return with(generator, [&] { generator->setOffset(offset); });
}

rocrand_status rocrand_set_ordering(rocrand_generator generator, rocrand_ordering ordering) {
  return with(generator, [&] { generator->setOrdering(ordering); });
}

// Only LFSR113 takes such a seed.
rocrand_status rocrand_set_seed_uint4(rocrand_generator generator, uint4) {
  return generator ? ROCRAND_STATUS_TYPE_ERROR : ROCRAND_STATUS_NOT_CREATED;
}

rocrand_status rocrand_set_quasi_random_generator_dimensions(rocrand_generator generator,
                                                             unsigned dimensions) {
  return with(generator, [&] { generator->setDimensions(dimensions); });
}

rocrand_status rocrand_generate_long_long(rocrand_generator generator, unsigned long long* values,
                                          size_t count) {
  return generate(generator, values, count);
}

rocrand_status rocrand_generate(rocrand_generator generator, unsigned* values, size_t count) {
  return generate(generator, values, count);
}

rocrand_status rocrand_generate_char(rocrand_generator generator, unsigned char* values,
                                     size_t count) {
  return generate(generator, values, count);
}

rocrand_status rocrand_generate_short(rocrand_generator generator, unsigned short* values,
                                      size_t count) {
  return generate(generator, values, count);
}

rocrand_status rocrand_generate_uniform(rocrand_generator generator, float* values, size_t count) {
  return generate(generator, values, count);
}

rocrand_status rocrand_generate_uniform_double(rocrand_generator generator, double* values,
                                               size_t count) {
  return generate(generator, values, count);
}

rocrand_status rocrand_generate_uniform_half(rocrand_generator generator, half* values,
                                             size_t count) {
  return generate(generator, values, count);
}

rocrand_status rocrand_generate_normal(rocrand_generator generator, float* values, size_t count,
                                       float mean, float deviation) {
  return generate(generator, values, count, Normal<float>{mean, deviation, false});
}

rocrand_status rocrand_generate_normal_double(rocrand_generator generator, double* values,
                                              size_t count, double mean, double deviation) {
  return generate(generator, values, count, Normal<double>{mean, deviation, false});
}

rocrand_status rocrand_generate_normal_half(rocrand_generator generator, half* values, size_t count,
                                            half mean, half deviation) {
  return generate(generator, values, count, Normal<half>{mean, deviation, false});
}

rocrand_status rocrand_generate_log_normal(rocrand_generator generator, float* values, size_t count,
                                           float mean, float deviation) {
  return generate(generator, values, count, Normal<float>{mean, deviation, true});
}

rocrand_status rocrand_generate_log_normal_double(rocrand_generator generator, double* values,
                                                  size_t count, double mean, double deviation) {
  return generate(generator, values, count, Normal<double>{mean, deviation, true});
}

rocrand_status rocrand_generate_log_normal_half(rocrand_generator generator, half* values,
                                                size_t count, half mean, half deviation) {
  return generate(generator, values, count, Normal<half>{mean, deviation, true});
}

rocrand_status rocrand_generate_poisson(rocrand_generator generator, unsigned* values, size_t count,
                                        double lambda) {
  return with(generator, [&] {
    requireLambda(lambda);
    generator->generatePoisson(lambda, values, count);
  });
}

rocrand_status rocrand_create_poisson_distribution(double lambda,
                                                   rocrand_discrete_distribution* distribution) {
  return statusOf([&] {
    require(distribution);
    requireLambda(lambda);
    *distribution = uploadDistribution(DiscreteTable(poissonWeights(lambda)));
  });
}

rocrand_status rocrand_create_discrete_distribution(const double* weights, unsigned count,
                                                    unsigned first,
                                                    rocrand_discrete_distribution* distribution) {
  return statusOf([&] {
    require(weights && count > 0 && distribution);
    *distribution = uploadDistribution(DiscreteTable({first, {weights, weights + count}}));
  });
}

rocrand_status rocrand_destroy_discrete_distribution(rocrand_discrete_distribution distribution) {
  return statusOf([&] { require(distribution && hipFree(distribution) == hipSuccess); });
}

rocrand_status rocrand_get_version(int* version) { return give(version, ROCRAND_VERSION); }

rocrand_status rocrand_get_scramble_constants32(const unsigned** constants) {
  return give(constants, h_scrambled_sobol32_constants);
}

rocrand_status rocrand_get_scramble_constants64(const unsigned long long** constants) {
  return give(constants, h_scrambled_sobol64_constants);
}

rocrand_status rocrand_get_direction_vectors32(const unsigned** vectors,
                                               rocrand_direction_vector_set set) {
  return giveVectors(vectors, set, ROCRAND_DIRECTION_VECTORS_32_JOEKUO6,
                     ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6);
}

rocrand_status rocrand_get_direction_vectors64(const unsigned long long** vectors,
                                               rocrand_direction_vector_set set) {
  return giveVectors(vectors, set, ROCRAND_DIRECTION_VECTORS_64_JOEKUO6,
                     ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6);
}
