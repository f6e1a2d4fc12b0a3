# What the scripts share: finding or installing packages, configuring a build, and the test venv.
# Source it from the root of the repository.

heading() {
    if [ -t 1 ] && [ -z "${NO_COLOR:-}" ]; then
        printf '\n\033[1m== %s\033[0m\n' "$*"
    else
        printf '\n== %s\n' "$*"
    fi
}

die() {
    echo "$0: $*" >&2
    exit 2
}

has_program() {
    command -v "$1" >/dev/null 2>&1
}

has_library() {
    has_program pkg-config && pkg-config --exists "$1"
}

# Whether what a Debian package provides is there, however it was installed.
is_present() {
    case $1 in
    build-essential) has_program cc && has_program c++ && has_program objcopy ;;
    ninja-build) has_program ninja ;;
    protobuf-c-compiler) has_program protoc-c ;;
    libprotobuf-c-dev) has_library libprotobuf-c ;;
    libxxhash-dev) has_library libxxhash ;;
    zlib1g-dev) has_library zlib ;;
    check) has_library check ;;
    python3-venv) python3 -c 'import ensurepip, venv' 2>/dev/null ;;
    abigail-tools) has_program abidiff ;;
    graphviz) has_program dot ;;
    gcc-mingw-w64-x86-64-win32) has_program x86_64-w64-mingw32-gcc ;;
    emscripten) has_program emcc ;;
    wine64) has_program wine ;;
    qemu-user) has_program qemu-aarch64 ;;
    gcc-aarch64-linux-gnu) has_program aarch64-linux-gnu-gcc ;;
    libc6-dev-arm64-cross) [ -f /usr/aarch64-linux-gnu/include/stdio.h ] ;;
    *) has_program "$1" ;;
    esac
}

# The package's name on Fedora, on Arch and in Homebrew, where it is not Debian's.
other_names() {
    case $1 in
    build-essential) echo "gcc-c++ | base-devel | the Xcode command line tools" ;;
    ninja-build) echo "ninja-build | ninja | ninja" ;;
    pkg-config) echo "pkgconf | pkgconf | pkgconf" ;;
    protobuf-c-compiler) echo "protobuf-c-compiler | protobuf-c | protobuf-c" ;;
    libprotobuf-c-dev) echo "protobuf-c-devel | protobuf-c | protobuf-c" ;;
    libxxhash-dev) echo "xxhash-devel | xxhash | xxhash" ;;
    zlib1g-dev) echo "zlib-devel | zlib | zlib" ;;
    check) echo "check-devel | check | check" ;;
    python3-venv) echo "python3 | python | python" ;;
    clang-format | clang-tidy) echo "clang-tools-extra | clang | llvm" ;;
    abigail-tools) echo "libabigail | libabigail | libabigail" ;;
    *) echo "$1 | $1 | $1" ;;
    esac
}

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif has_program sudo; then
        sudo "$@"
    else
        return 1
    fi
}

apt_install() {
    # Stale lists are the usual reason for a failure, but a broken source need not be one.
    as_root apt-get -qq update || true
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends \
        -o DPkg::Lock::Timeout=300 install "$@"
}

# Takes Debian's names. Installs those that are missing, or says which they are and exits.
require_packages() {
    local package missing=()
    for package in "$@"; do
        is_present "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    if ! has_program apt-get; then
        echo "These packages are missing (Debian: Fedora | Arch | Homebrew):" >&2
        for package in "${missing[@]}"; do
            echo "  $package: $(other_names "$package")" >&2
        done
        die "install them, then run this again"
    fi
    heading "Installing ${missing[*]}"
    apt_install "${missing[@]}" ||
        die "could not install them; as root, run: apt-get install ${missing[*]}"
    hash -r
}

BUILD_PACKAGES=(build-essential meson ninja-build pkg-config libprotobuf-c-dev libxxhash-dev
    zlib1g-dev)

# configure FOLDER [OPTION...]: Meson's output is shown only when it fails.
configure() {
    local log again=()
    [ ! -f "$1/build.ninja" ] || again=(--reconfigure)
    if ! log=$(meson setup ${again[@]+"${again[@]}"} "$@" 2>&1); then
        echo "$log" >&2
        die "meson could not configure $1"
    fi
}

configure_sanitized() {
    configure build-sanitize -Dinvariants=true -Db_sanitize=address,undefined -Db_lundef=false \
        -Doptimization=1 -Ddebug=true "$@"
}

# The build for this system, with which those for others are compared.
build_command() {
    [ -f build/build.ninja ] || configure build
    meson compile -C build >/dev/null
}

VENV=${ONNXSURG_VENV:-.venv}

# require_python_packages [FILE]: the pinned packages of the tests, or of that file, in $VENV.
require_python_packages() {
    local requirements=${1:-tests/python/requirements.txt}
    local stamp
    stamp=$VENV/installed-$(basename "$requirements")
    if cmp -s "$requirements" "$stamp"; then
        return 0
    fi
    require_packages python3-venv
    heading "Installing $requirements into $VENV"
    [ -x "$VENV/bin/pip" ] || python3 -m venv "$VENV"
    "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check -r "$requirements"
    cp "$requirements" "$stamp"
}
