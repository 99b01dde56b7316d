#!/usr/bin/env bash
# The first command of the README works in a fresh clone of the last commit.
source "$(dirname "$0")/../integration/common.sh"

quietly git clone --quiet "file://$project" 'my clone'
prints 'PASS$' env "XDG_CACHE_HOME=$scratch/cache" 'my clone/scripts/run'
"$project/tests/packaging/main_job.sh" "$scratch/my clone/build"
