#!/usr/bin/env bash
# compile_and_run.sh BUILD COMPILER SOURCE [OPTION...]: for programs that would slow the build.
source "$(dirname "$0")/../../integration/common.sh"

quietly "$build/bin/$2" -std=c++20 -Wall -Wextra -Werror -I"$project/tests" "${@:3}" -o program
./program
