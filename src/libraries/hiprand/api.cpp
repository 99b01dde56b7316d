// hipRAND's host API, on rocRAND's.
#define HIPRANDAPI __attribute__((visibility("default")))
#include <hiprand/hiprand.h>

#include <utility>

namespace {

hiprandStatus_t translated(rocrand_status status) {
  switch (status) {
    case ROCRAND_STATUS_SUCCESS:
      return HIPRAND_STATUS_SUCCESS;
    case ROCRAND_STATUS_VERSION_MISMATCH:
      return HIPRAND_STATUS_VERSION_MISMATCH;
    case ROCRAND_STATUS_NOT_CREATED:
      return HIPRAND_STATUS_NOT_INITIALIZED;
    case ROCRAND_STATUS_ALLOCATION_FAILED:
      return HIPRAND_STATUS_ALLOCATION_FAILED;
    case ROCRAND_STATUS_TYPE_ERROR:
      return HIPRAND_STATUS_TYPE_ERROR;
    case ROCRAND_STATUS_OUT_OF_RANGE:
      return HIPRAND_STATUS_OUT_OF_RANGE;
    case ROCRAND_STATUS_LENGTH_NOT_MULTIPLE:
      return HIPRAND_STATUS_LENGTH_NOT_MULTIPLE;
    case ROCRAND_STATUS_DOUBLE_PRECISION_REQUIRED:
      return HIPRAND_STATUS_DOUBLE_PRECISION_REQUIRED;
    case ROCRAND_STATUS_LAUNCH_FAILURE:
      return HIPRAND_STATUS_LAUNCH_FAILURE;
    default:
      return HIPRAND_STATUS_INTERNAL_ERROR;
  }
}

// For the calls where rocRAND's type error can only mean that it lacks a generator or a table.
hiprandStatus_t translatedIfPresent(rocrand_status status) {
  return status == ROCRAND_STATUS_TYPE_ERROR ? HIPRAND_STATUS_NOT_IMPLEMENTED : translated(status);
}

hiprandStatus_t create(decltype(rocrand_create_generator) creator, hiprandGenerator_t* generator,
                       hiprandRngType_t type) {
  constexpr std::pair<hiprandRngType_t, rocrand_rng_type> kTypes[] = {
      {HIPRAND_RNG_PSEUDO_DEFAULT, ROCRAND_RNG_PSEUDO_DEFAULT},
      {HIPRAND_RNG_PSEUDO_XORWOW, ROCRAND_RNG_PSEUDO_XORWOW},
      {HIPRAND_RNG_PSEUDO_MRG32K3A, ROCRAND_RNG_PSEUDO_MRG32K3A},
      {HIPRAND_RNG_PSEUDO_MTGP32, ROCRAND_RNG_PSEUDO_MTGP32},
      {HIPRAND_RNG_PSEUDO_MT19937, ROCRAND_RNG_PSEUDO_MT19937},
      {HIPRAND_RNG_PSEUDO_PHILOX4_32_10, ROCRAND_RNG_PSEUDO_PHILOX4_32_10},
      {HIPRAND_RNG_QUASI_DEFAULT, ROCRAND_RNG_QUASI_DEFAULT},
      {HIPRAND_RNG_QUASI_SOBOL32, ROCRAND_RNG_QUASI_SOBOL32},
      {HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32, ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32},
      {HIPRAND_RNG_QUASI_SOBOL64, ROCRAND_RNG_QUASI_SOBOL64},
      {HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64, ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64},
  };
  for (const auto& [ours, theirs] : kTypes)
    if (type == ours) return translatedIfPresent(creator(generator, theirs));
  return HIPRAND_STATUS_NOT_IMPLEMENTED;
}

// The two libraries number the sets alike.
template <class Word, class Vectors>
hiprandStatus_t getVectors(rocrand_status (*get)(const Word**, rocrand_direction_vector_set),
                           Vectors** vectors, hiprandDirectionVectorSet_t set) {
  const Word* words = nullptr;
  const rocrand_status status = get(vectors ? &words : nullptr, rocrand_direction_vector_set(set));
  if (words) *vectors = reinterpret_cast<Vectors*>(const_cast<Word*>(words));
  return translatedIfPresent(status);
}

}  // namespace

hiprandStatus_t hiprandCreateGenerator(hiprandGenerator_t* generator, hiprandRngType_t type) {
  return create(rocrand_create_generator, generator, type);
}

hiprandStatus_t hiprandCreateGeneratorHost(hiprandGenerator_t* generator, hiprandRngType_t type) {
  return create(rocrand_create_generator_host_blocking, generator, type);
}

hiprandStatus_t hiprandDestroyGenerator(hiprandGenerator_t generator) {
  return translated(rocrand_destroy_generator(generator));
}

hiprandStatus_t hiprandGenerateSeeds(hiprandGenerator_t generator) {
  return translated(rocrand_initialize_generator(generator));
}

hiprandStatus_t hiprandSetStream(hiprandGenerator_t generator, hipStream_t stream) {
  return translated(rocrand_set_stream(generator, stream));
}

hiprandStatus_t hiprandSetPseudoRandomGeneratorSeed(hiprandGenerator_t generator,
                                                    unsigned long long seed) {
  return translated(rocrand_set_seed(generator, seed));
}

hiprandStatus_t hiprandSetGeneratorOffset(hiprandGenerator_t generator, unsigned long long offset) {
  return translated(rocrand_set_offset(generator, offset));
}

// The two libraries number the orderings alike.
hiprandStatus_t hiprandSetGeneratorOrdering(hiprandGenerator_t generator,
                                            hiprandOrdering_t ordering) {
  return translated(rocrand_set_ordering(generator, rocrand_ordering(ordering)));
}

hiprandStatus_t hiprandSetQuasiRandomGeneratorDimensions(hiprandGenerator_t generator,
                                                         unsigned dimensions) {
  return translated(rocrand_set_quasi_random_generator_dimensions(generator, dimensions));
}

hiprandStatus_t hiprandGenerate(hiprandGenerator_t generator, unsigned* values, size_t count) {
  return translated(rocrand_generate(generator, values, count));
}

hiprandStatus_t hiprandGenerateChar(hiprandGenerator_t generator, unsigned char* values,
                                    size_t count) {
  return translated(rocrand_generate_char(generator, values, count));
}

hiprandStatus_t hiprandGenerateShort(hiprandGenerator_t generator, unsigned short* values,
                                     size_t count) {
  return translated(rocrand_generate_short(generator, values, count));
}

hiprandStatus_t hiprandGenerateLongLong(hiprandGenerator_t generator, unsigned long long* values,
                                        size_t count) {
  return translated(rocrand_generate_long_long(generator, values, count));
}

hiprandStatus_t hiprandGenerateUniform(hiprandGenerator_t generator, float* values, size_t count) {
  return translated(rocrand_generate_uniform(generator, values, count));
}

hiprandStatus_t hiprandGenerateUniformDouble(hiprandGenerator_t generator, double* values,
                                             size_t count) {
  return translated(rocrand_generate_uniform_double(generator, values, count));
}

hiprandStatus_t hiprandGenerateUniformHalf(hiprandGenerator_t generator, half* values,
                                           size_t count) {
  return translated(rocrand_generate_uniform_half(generator, values, count));
}

hiprandStatus_t hiprandGenerateNormal(hiprandGenerator_t generator, float* values, size_t count,
                                      float mean, float deviation) {
  return translated(rocrand_generate_normal(generator, values, count, mean, deviation));
}

hiprandStatus_t hiprandGenerateNormalDouble(hiprandGenerator_t generator, double* values,
                                            size_t count, double mean, double deviation) {
  return translated(rocrand_generate_normal_double(generator, values, count, mean, deviation));
}

hiprandStatus_t hiprandGenerateNormalHalf(hiprandGenerator_t generator, half* values, size_t count,
                                          half mean, half deviation) {
  return translated(rocrand_generate_normal_half(generator, values, count, mean, deviation));
}

hiprandStatus_t hiprandGenerateLogNormal(hiprandGenerator_t generator, float* values, size_t count,
                                         float mean, float deviation) {
  return translated(rocrand_generate_log_normal(generator, values, count, mean, deviation));
}

hiprandStatus_t hiprandGenerateLogNormalDouble(hiprandGenerator_t generator, double* values,
                                               size_t count, double mean, double deviation) {
  return translated(rocrand_generate_log_normal_double(generator, values, count, mean, deviation));
}

hiprandStatus_t hiprandGenerateLogNormalHalf(hiprandGenerator_t generator, half* values,
                                             size_t count, half mean, half deviation) {
  return translated(rocrand_generate_log_normal_half(generator, values, count, mean, deviation));
}

hiprandStatus_t hiprandGeneratePoisson(hiprandGenerator_t generator, unsigned* values, size_t count,
                                       double lambda) {
  return translated(rocrand_generate_poisson(generator, values, count, lambda));
}

hiprandStatus_t hiprandCreatePoissonDistribution(double lambda,
                                                 hiprandDiscreteDistribution_t* distribution) {
  return translated(rocrand_create_poisson_distribution(lambda, distribution));
}

hiprandStatus_t hiprandDestroyDistribution(hiprandDiscreteDistribution_t distribution) {
  return translated(rocrand_destroy_discrete_distribution(distribution));
}

hiprandStatus_t hiprandGetVersion(int* version) { return translated(rocrand_get_version(version)); }

hiprandStatus_t hiprandGetScrambleConstants32(const unsigned** constants) {
  return translated(rocrand_get_scramble_constants32(constants));
}

hiprandStatus_t hiprandGetScrambleConstants64(const unsigned long long** constants) {
  return translated(rocrand_get_scramble_constants64(constants));
}

hiprandStatus_t hiprandGetDirectionVectors32(hiprandDirectionVectors32_t** vectors,
                                             hiprandDirectionVectorSet_t set) {
  return getVectors(rocrand_get_direction_vectors32, vectors, set);
}

hiprandStatus_t hiprandGetDirectionVectors64(hiprandDirectionVectors64_t** vectors,
                                             hiprandDirectionVectorSet_t set) {
  return getVectors(rocrand_get_direction_vectors64, vectors, set);
}
