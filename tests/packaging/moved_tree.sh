#!/usr/bin/env bash
# moved_tree.sh BUILD CMAKE: an installation works after it is moved, and needs nothing of the build.
source "$(dirname "$0")/../integration/common.sh"

prints '' "$2" --install "$build" --prefix "$scratch/first place"
mv 'first place' 'moved tree'
tree=$scratch/'moved tree'

while IFS= read -r -d '' file; do
  [[ -e $file ]] || fail "$file leads nowhere"
  places=$(readlink "$file" || llvm-readelf -d "$file" 2>/dev/null || cat "$file")
  [[ $places != *"$build"/* && $places != *'first place'* ]] || fail "$file needs its old place"
done < <(find "$tree"/{bin,libexec} "$tree"/lib/{*.so*,cmake,pkgconfig} ! -type d -print0)
quietly diff <(cd "$build" && find bin include lib/chip | sort) <(cd "$tree" && find bin include lib/chip | sort)

"$project/tests/packaging/main_job.sh" "$tree"
"$project/tests/packaging/build_systems.sh" "$tree" "$2"
