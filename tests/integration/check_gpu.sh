#!/usr/bin/env bash
# scripts/check-gpu survives bad programs and gives nobody away, here in a made-up build folder.
source "$(dirname "$0")/common.sh"

fake=$scratch/'my build'
mkdir -p "$fake/bin" "$fake/tests/bin" 'home of jdoe'
uuid=0a1b2c3d-4e5f-6071-8293-a4b5c6d7e8f9

# program PATH SCRIPT
program() {
  printf '#!/usr/bin/env bash\n%s\n' "$2" >"$fake/$1"
  chmod +x "$fake/$1"
}
# device_test NAME SECONDS SCRIPT
device_test() {
  program "tests/bin/$1" "$3"
  echo "add_test([[system/$1]] [[$fake/tests/bin/$1]])
set_tests_properties([[system/$1]] PROPERTIES TIMEOUT $2 SKIP_RETURN_CODE 4)" >>"$fake/CTestTestfile.cmake"
}
check() {
  HOME=$scratch/'home of jdoe' USER=jdoe SECRET_TOKEN=hunter2 \
    python3 -B "$project/scripts/check_gpu" --prebuilt "$fake" --report 'my report.md' "$@"
}
reports() { prints "$1" cat 'my report.md'; }

program bin/hipInfo "[[ \$CHIP_BE == level0 ]] || { echo '{\"devices\": [], \"findings\": []}'; exit 1; }
echo '{\"devices\": [{\"name\": \"Test GPU\", \"pciBusID\": 4711}], \"findings\": [{\"level\": \"ok\",
  \"text\": \"used as device 0: Test GPU (gpu) 1.2.3, from $project/driver.so\"}]}'"
# Its child has a process group of its own, and ignores the polite signals.
hang="set -m; (trap '' TERM INT HUP; exec sleep 600) & echo \$! >>'$scratch/children'; echo waiting; wait"
# As with Catch2's cases, which CTest lists before their test.
device_test 'crashes: a case' 100 'true'
device_test crashes 100 'echo last words; kill -SEGV $$'
device_test hangs 1 "$hang"
device_test outlasts 100 "$hang"
device_test tells 100 "seq 1000; echo \"\$USER@\$(uname -n):\$HOME/a \$(id -un) \$0 $project/b.hip\"
echo '/scratch/grant42/c.so GPU-$uuid Serial Number: XY77'; exit 1"
device_test skips 100 'echo no doubles here; exit 4'
device_test passes 100 'true'
program tests/bin/bench-kernels 'echo "saxpy 1.02"'
program tests/bin/bench-waves 'kill -ABRT $$'
program tests/bin/bench-host "$hang"

refuses 'level0 9/9.*level0: 2 crashed, 3 hung, 1 failed, 1 skipped, 2 passed' check --timeout 4
reports 'Finished.*opencl: shows no device.*Test GPU \(gpu\) 1.2.3'
reports 'crashes crashed.*last words.*hangs hung.*waiting.*outlasts hung.*waiting.*tells failed'
reports 'skips \(no doubles here\).*saxpy 1.02.*waves crashed.*host hung'
reports '1000.*<user>@<host>:<home>/a <user> <build>/tests/bin/tells <checkout>/b.hip'
for secret in jdoe "$scratch" "$project" "$uuid" grant42 XY77 4711 hunter2; do
  ! grep -F "$secret" 'my report.md' || fail "the report has $secret"
done
mapfile -t children <children
((${#children[@]} == 3)) || fail "not every program hung"
for child in "${children[@]}"; do
  ! grep -s '^State:.[^Z]' "/proc/$child/status" || fail "process $child was left running"
done

prints 'level0: 1 passed' check -R 'pass|crash' -E crash
refuses 'opencl: shows no device' check --backend opencl
refuses 'no check matches' check -R absent
program bin/hipInfo 'kill -SEGV $$'
refuses 'level0: 1 failed; shows no device' check
reports 'hipInfo crashed: Segmentation fault'
