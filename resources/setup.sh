# Shared by app/run, tests/run and .ci/run, which set $root to the checkout before they source it.

# install_packages SECTION...: installs what is missing from those sections of packages.txt.
install_packages() {
    local wanted missing=() package
    wanted=$(awk -v sections=" $* " '/^\[/ { on = index(sections, " " substr($0, 2, length($0) - 2) " "); next }
                                     on && /^[a-z]/' "$root/resources/packages.txt")
    if ! command -v apt-get >/dev/null; then
        [ -f "$root/build/Makefile" ] ||
            echo "This is not Debian. The build needs your system's equivalents of:" $wanted >&2
        return 0
    fi
    for package in $wanted; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0

    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    [ "$(id -u)" -eq 0 ] || as_root=(sudo "${as_root[@]}")
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 &&
        "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
        { echo "These packages are needed, and could not be installed: ${missing[*]}" >&2; return 1; }
}

# build FOLDER TARGET [CMAKE OPTION]...: standard output stays free for the program's own results.
build() {
    local folder=$1 target=$2
    shift 2
    cmake -S "$root" -B "$folder" --log-level=WARNING "$@" >&2
    cmake --build "$folder" --target "$target" --parallel "$(nproc)" >&2
}
