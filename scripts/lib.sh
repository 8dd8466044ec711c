# What the scripts share. Sourcing this sets $root and makes any failure fatal.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

say() { printf '==> %s\n' "$*" >&2; }

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { printf '%s\n' "$output" >&2; return 1; }
}

# Installs those of the named Debian packages that are missing.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    say "There is no apt-get here. If the build fails, install the equivalents of: $*"
    return
  fi
  local missing=() as_root=() package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  say "Installing ${missing[*]}"
  quietly "${as_root[@]}" apt-get update
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "${missing[@]}"
}

# once NAME INPUT COMMAND...: runs the command unless it has succeeded for this content of INPUT.
once() {
  local stamp=$venv/.$1.done checksum
  checksum="$root $(cksum <"$2")"
  [[ -f $stamp && $(<"$stamp") == "$checksum" ]] && return
  say "Installing $1"
  quietly "${@:3}"
  printf '%s' "$checksum" >"$stamp"
}

# Installs what the package.json in a folder lists, unless it is there.
need_npm_packages() {
  [[ $1/node_modules/.package-lock.json -nt $1/package.json ]] && return
  say "Installing the npm packages of $1/package.json"
  (cd "$1" && quietly npm install --ignore-scripts --no-package-lock --no-audit)
  touch "$1/node_modules/.package-lock.json"
}

# build_preset PRESET TARGETS [CMAKE ARGUMENTS...]
build_preset() {
  (
    cd "$root"
    [[ -f build/$1/build.ninja ]] || { say "Building $1"; quietly cmake --preset "$1" "${@:3}"; }
    # shellcheck disable=SC2086
    quietly cmake --build --preset "$1" --target $2
  )
}
