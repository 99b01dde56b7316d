#!/bin/sh
# sysroot_linux-64 writes its path unquoted, which fails Clang, and so PoCL, in a path with spaces.
sed -i 's|^--sysroot=/.*|--sysroot=<CFGDIR>/../x86_64-conda-linux-gnu/sysroot|' "$PREFIX"/bin/*.cfg
