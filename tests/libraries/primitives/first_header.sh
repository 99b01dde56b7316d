#!/usr/bin/env bash
# CHIP's sizes apply, whichever of upstream's headers a program starts with: first_header.sh BUILD_FOLDER
set -euo pipefail
for header in hipcub/{hipcub,device/device_{scan,reduce,radix_sort}}.hpp thrust/{scan,sort}.h \
  rocprim/{rocprim,block/block_load}.hpp; do
  "$1/bin/hipcc" -Werror -fsyntax-only --cuda-device-only -include "$header" -x hip - <<'END'
#include <rocprim/device/device_reduce.hpp>
using Sizes = rocprim::detail::wrapped_reduce_config<rocprim::default_config, int>;
static_assert(rocprim::detail::device_params<Sizes>().reduce_config.items_per_thread == 16);
END
done
