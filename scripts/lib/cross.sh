# Building for other systems. Source it after setup.sh.

# debian_source PACKAGE: prints the path of the package's upstream archive, which it downloads.
debian_source() {
    local folder=$PWD/subprojects/packagecache/debian
    local apt=(apt-get -qq -o Dir::Etc::SourceParts="$folder/sources" -o Dir::Etc::SourceList=-
        -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder/cache"
        -o APT::Sandbox::User="$(id -un)")
    if ! compgen -G "$folder/$1_*.orig.tar.*[z2]" >/dev/null; then
        mkdir -p "$folder/sources" "$folder/lists/partial"
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' \
            'Created-By: Packages' 'Origin: Debian' 'Label: Debian' |
            sort -u >"$folder/sources/debian.list"
        (cd "$folder" && "${apt[@]}" update && "${apt[@]}" source --download-only "$1") >&2
    fi
    compgen -G "$folder/$1_*.orig.tar.*[z2]"
}

# Meson downloads what the wraps name. Debian 12 has the same archives, so there the builds need
# nothing but its mirror.
require_wrapped_sources() {
    local name archive folder
    grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release || return 0
    for name in protobuf-c xxhash; do
        archive=subprojects/packagecache/$(sed -n 's/^source_filename = //p' subprojects/$name.wrap)
        [ -f "$archive" ] || cp "$(debian_source $name)" "$archive"
    done
    # Debian repacks zlib, so the wrap's hash does not fit it. Meson takes a folder as it is.
    folder=subprojects/$(sed -n 's/^directory = //p' subprojects/zlib.wrap)
    if [ ! -d "$folder" ]; then
        archive=$(debian_source zlib)
        mkdir "$folder"
        tar -xf "$archive" -C "$folder" --strip-components=1
    fi
    cp -u subprojects/packagefiles/zlib/meson.build "$folder"
}

# cross_build SYSTEM FOLDER [OPTION...]: builds with scripts/cross/SYSTEM.ini.
cross_build() {
    require_wrapped_sources
    configure "$2" --cross-file "scripts/cross/$1.ini" "${@:3}"
    meson compile -C "$2" >"$2/compile.log" || {
        grep -v '^\[' "$2/compile.log" >&2
        die "the build in $2 failed"
    }
}

WINDOWS_PACKAGES=(meson ninja-build gcc-mingw-w64-x86-64-win32)
WEB_PACKAGES=(meson ninja-build emscripten)
