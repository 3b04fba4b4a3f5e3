#!/usr/bin/env bash
# Builds with conda-forge's newest compiler, CMake and libraries, and runs the unit tests. Debian's
# are years older, so this is what a user on a current system meets. It needs micromamba.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$0")/setup.sh"

install_packages libcriterion-dev
tools=$root/build-newest-tools
packages=(gcc gxx cmake make pkg-config libpng libexif zlib libhwloc libxml2-devel isa-l jansson jemalloc
    libboost-headers lemon)
if ! grep -qsx "${packages[*]}" "$tools/packages"; then
    echo "Installing the newest tools in $tools" >&2
    quietly "$root/build-newest/micromamba.log" micromamba create -q -y -p "$tools" \
        --override-channels -c conda-forge "${packages[@]}"
    echo "${packages[*]}" >"$tools/packages"
fi

# conda-forge has neither Criterion nor stb, so Debian's are lent to it, and nothing else of Debian's.
for package in criterion stb; do
    ln -sfn "/usr/include/$package" "$tools/include/$package"
    ln -sf "$(pkg-config --variable=libdir "$package")/lib$package.so" "$tools/lib/"
    printf 'Name: %s\nDescription: from Debian\nVersion: 0\nCflags: -I%s\nLibs: -L%s -l%s\n' \
        "$package" "$tools/include/$package" "$tools/lib" "$package" >"$tools/lib/pkgconfig/$package.pc"
done

export PATH=$tools/bin:$PATH PKG_CONFIG_LIBDIR=$tools/lib/pkgconfig:$tools/share/pkgconfig
build build-newest -DCMAKE_C_COMPILER=gcc -DCMAKE_CXX_COMPILER=g++ -DCMAKE_PREFIX_PATH="$tools" \
    -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath,$tools/lib,--allow-shlib-undefined" \
    -DMAZEBENCH_TESTS=ON -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
echo "$(gcc --version | head -n 1), libpng $(pkg-config --modversion libpng)" >&2
"$root/build-newest/unit_tests"
