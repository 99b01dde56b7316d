# ruff: noqa: F821 - lit provides `config` and `lit_config`.
import os
import shlex

import lit.formats

config.name = "passes"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = lit_config.params["output"]
config.environment["PATH"] = lit_config.params["tools"] + os.pathsep + os.environ["PATH"]

plugin = shlex.quote(lit_config.params["plugin"])
config.substitutions.append(("%opt", f'opt -load-pass-plugin {plugin} -S "%s"'))
config.substitutions.append(("%check", 'FileCheck "%s"'))
