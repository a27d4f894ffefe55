# Puts the programs that e2e/ drives on PATH, installing those that are missing. Source it.

missing=()
command -v chromium >/dev/null || missing+=(chromium)
command -v firefox-esr >/dev/null || command -v firefox >/dev/null || missing+=(firefox-esr)
command -v openssl >/dev/null || missing+=(openssl)
python3 -c 'import ensurepip' 2>/dev/null || missing+=(python3 python3-venv)
if [ ${#missing[@]} -gt 0 ]; then
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}" >/dev/null
fi

# Debian's Neovim is older than the documented set-up needs.
if ! nvim --clean --headless -c 'execute has("nvim-0.11") ? "quit" : "cquit"' 2>/dev/null; then
  neovim=${TMPDIR:-/tmp}/typewell-neovim
  if [ ! -x "$neovim/bin/nvim" ]; then
    command -v micromamba >/dev/null || { echo 'e2e/ needs Neovim 0.11 or later, or micromamba to install it' >&2; return 1; }
    micromamba create -y -q -p "$neovim/environment" -c conda-forge nvim
    # The editor alone, so that the environment's other programs shadow nothing.
    mkdir -p "$neovim/bin"
    ln -sf "$neovim/environment/bin/nvim" "$neovim/bin/nvim"
  fi
  export PATH=$neovim/bin:$PATH
fi

# Programs from conda-forge that are not put on PATH, where their Nodes would shadow the one under test.
export TYPEWELL_PROGRAMS=${TYPEWELL_PROGRAMS:-${TMPDIR:-/tmp}/typewell-programs}
install_program() {
  local folder=$TYPEWELL_PROGRAMS/$1
  [ ! -e "$folder/installed" ] || return 0
  command -v micromamba >/dev/null || { echo "e2e/ needs micromamba to install $1" >&2; return 1; }
  rm -rf "$folder"
  micromamba create -y -q -p "$folder" -c conda-forge "${@:2}" && touch "$folder/installed"
}
install_program code-server code-server=4.114.0 || return 1
install_program python-extension --no-deps vscode-python=2023.14.0 || return 1
install_program node-22 nodejs=22 || return 1
install_program node-24 nodejs=24 || return 1
