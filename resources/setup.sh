# Shared by the scripts that build, which set $root to the checkout before they source it.

# packages_in SECTION...: the names in those sections of packages.txt.
packages_in() {
    awk -v sections=" $* " '/^\[/ { on = index(sections, " " substr($0, 2, length($0) - 2) " "); next }
                            on && /^[a-z]/' "$root/resources/packages.txt"
}

# install_python FOLDER SECTION...: makes a Python there, with those sections' packages from conda-forge.
install_python() {
    local folder=$1 wanted
    shift
    mapfile -t wanted < <(packages_in "$@")
    [ "$(cat "$folder/packages" 2>/dev/null)" != "${wanted[*]}" ] || return 0
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "${wanted[@]}" >&2
    echo "${wanted[*]}" >"$folder/packages"
}

# install_packages SECTION...: installs what is missing from those sections.
install_packages() {
    local wanted missing=() package
    wanted=$(packages_in "$@")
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
