// Process-wide objects that are never destroyed, because HIP is called during static destruction.
#pragma once

namespace chip::core {

template <class T>
T& immortal() {
  static T* const instance = new T;
  return *instance;
}

}  // namespace chip::core
