# shellcheck shell=bash
# Sourced by the other scripts: installs missing Debian packages, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034 # for the scripts that source this
peer_packages=(g++ libboost-graph-dev liblemon-dev)
base_packages=(gcc libc6-dev make cmake pkg-config libhwloc-dev libpng-dev zlib1g-dev libisal-dev
    libjemalloc-dev libjansson-dev libstb-dev libexif-dev libmicrohttpd-dev python3-matplotlib)

# quietly LOG COMMAND...: keeps what the command prints in the log, and shows its end on failure.
quietly() {
    local log=$1
    shift
    mkdir -p "$(dirname "$log")"
    if ! "$@" >"$log" 2>&1; then
        tail -n 40 "$log" >&2
        echo "That failed; all that it printed is in $log" >&2
        exit 2
    fi
}

# install_packages [EXTRA...]
install_packages() {
    local wanted=("${base_packages[@]}" "$@") missing=() as_root=() package
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        [ -z "${MAZEBENCH_SKIP_PACKAGES:-}" ] || return 0
        echo "This is not Debian. Install your system's equivalents of: ${wanted[*]}" >&2
        echo "Then run this again with MAZEBENCH_SKIP_PACKAGES=1." >&2
        exit 2
    fi
    for package in "${wanted[@]}"; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    [ "${#missing[@]}" -gt 0 ] && [ -z "${MAZEBENCH_SKIP_PACKAGES:-}" ] || return 0
    echo "Installing: ${missing[*]}" >&2
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    quietly "$root/build/apt.log" "${as_root[@]}" apt-get update -qq
    quietly "$root/build/apt.log" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# build FOLDER [CMAKE_FLAG...]: quiet unless it fails.
build() {
    local folder=$root/$1
    shift
    echo "Building in $folder" >&2
    quietly "$folder/configure.log" cmake -S "$root" -B "$folder" "$@"
    quietly "$folder/build.log" cmake --build "$folder" -j "$(nproc)"
}
