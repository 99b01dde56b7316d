// The older API's hipsparseMatDescr_t, which programs often create beside generic descriptors.
#include "status.h"

using namespace chip::hipsparse;

namespace {

struct Properties {
  hipsparseMatrixType_t type = HIPSPARSE_MATRIX_TYPE_GENERAL;
  hipsparseFillMode_t fillMode = HIPSPARSE_FILL_MODE_LOWER;
  hipsparseDiagType_t diagonal = HIPSPARSE_DIAG_TYPE_NON_UNIT;
  hipsparseIndexBase_t base = HIPSPARSE_INDEX_BASE_ZERO;
};

Properties& propertiesOf(hipsparseMatDescr_t descriptor) {
  require(descriptor);
  return *static_cast<Properties*>(descriptor);
}

// The getters have no status to return.
Properties orDefaults(hipsparseMatDescr_t descriptor) {
  return descriptor ? propertiesOf(descriptor) : Properties{};
}

}  // namespace

hipsparseStatus_t hipsparseCreateMatDescr(hipsparseMatDescr_t* descriptor) {
  return call([&] {
    require(descriptor);
    *descriptor = new Properties;
  });
}

hipsparseStatus_t hipsparseDestroyMatDescr(hipsparseMatDescr_t descriptor) {
  return call([&] { delete static_cast<Properties*>(descriptor); });
}

hipsparseStatus_t hipsparseCopyMatDescr(hipsparseMatDescr_t destination,
                                        hipsparseMatDescr_t source) {
  return call([&] { propertiesOf(destination) = propertiesOf(source); });
}

hipsparseStatus_t hipsparseSetMatType(hipsparseMatDescr_t descriptor, hipsparseMatrixType_t type) {
  return call([&] {
    requireWithin(type, HIPSPARSE_MATRIX_TYPE_GENERAL, HIPSPARSE_MATRIX_TYPE_TRIANGULAR);
    propertiesOf(descriptor).type = type;
  });
}

hipsparseStatus_t hipsparseSetMatFillMode(hipsparseMatDescr_t descriptor,
                                          hipsparseFillMode_t fillMode) {
  return call([&] {
    requireWithin(fillMode, HIPSPARSE_FILL_MODE_LOWER, HIPSPARSE_FILL_MODE_UPPER);
    propertiesOf(descriptor).fillMode = fillMode;
  });
}

hipsparseStatus_t hipsparseSetMatDiagType(hipsparseMatDescr_t descriptor,
                                          hipsparseDiagType_t diagonal) {
  return call([&] {
    requireWithin(diagonal, HIPSPARSE_DIAG_TYPE_NON_UNIT, HIPSPARSE_DIAG_TYPE_UNIT);
    propertiesOf(descriptor).diagonal = diagonal;
  });
}

hipsparseStatus_t hipsparseSetMatIndexBase(hipsparseMatDescr_t descriptor,
                                           hipsparseIndexBase_t base) {
  return call([&] {
    requireWithin(base, HIPSPARSE_INDEX_BASE_ZERO, HIPSPARSE_INDEX_BASE_ONE);
    propertiesOf(descriptor).base = base;
  });
}

hipsparseMatrixType_t hipsparseGetMatType(hipsparseMatDescr_t descriptor) {
  return orDefaults(descriptor).type;
}

hipsparseFillMode_t hipsparseGetMatFillMode(hipsparseMatDescr_t descriptor) {
  return orDefaults(descriptor).fillMode;
}

hipsparseDiagType_t hipsparseGetMatDiagType(hipsparseMatDescr_t descriptor) {
  return orDefaults(descriptor).diagonal;
}

hipsparseIndexBase_t hipsparseGetMatIndexBase(hipsparseMatDescr_t descriptor) {
  return orDefaults(descriptor).base;
}
