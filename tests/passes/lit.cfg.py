# ruff: noqa: F821 - lit provides `config` and `lit_config`.
import json
import os
import shlex
import sys

import lit.formats

config.name = "passes"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".py"]
config.excludes = ["lit.cfg.py"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params["output"]
config.environment["PATH"] = lit_config.params["tools"] + os.pathsep + os.environ["PATH"]

opt = shlex.quote(lit_config.params["opt"])
config.substitutions.append(("%opt", f'{opt} "%s"'))
config.substitutions.append(("%chip_opt", opt))  # with no input file
config.substitutions.append(("%python", shlex.quote(sys.executable)))
config.substitutions.append(("%check", 'FileCheck "%s"'))

if os.path.exists(lit_config.params["libdevice"]):
    config.available_features.add("libdevice")

# The memory checker's variant of a kernel whose one argument is a pointer.
pointer = {"kind": "pointer", "size": 8, "alignment": 8}
launch = {"kind": "struct", "size": 48, "alignment": 8}
variant = {
    "arguments": [pointer, launch, pointer, pointer, pointer],
    "followedPointers": [{}],
    "memoryChecks": 1,
}
config.substitutions.insert(0, ("%checked_pointer", shlex.quote("--kernel=" + json.dumps(variant))))
