#!/usr/bin/env bash
# Installs the real programs that the end-to-end tests drive, into the folder given. Safe to run again.
# Needs Debian or Ubuntu, and micromamba.
set -euo pipefail
mkdir -p "$1" && cd "$1"

command -v micromamba >/dev/null || { echo "The end-to-end tests need micromamba: https://mamba.readthedocs.io" >&2; exit 1; }
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

missing=()
command -v chromium >/dev/null || command -v google-chrome >/dev/null || missing+=(chromium)
command -v ip >/dev/null || missing+=(iproute2)
command -v g++ >/dev/null && command -v make >/dev/null || missing+=(build-essential)
if [ ${#missing[@]} -gt 0 ] || [ ! -x distribution/usr/bin/gh ]; then as_root apt-get update -qq; fi
if [ ${#missing[@]} -gt 0 ]; then as_root apt-get install -y -qq "${missing[@]}" >/dev/null; fi

# The distribution's own gh (2.23 on Debian 12), unpacked beside the newest.
if [ ! -x distribution/usr/bin/gh ]; then
  apt-get download -qq gh
  dpkg-deb -x gh_*.deb distribution && rm gh_*.deb
fi
[ -x tools/bin/gh ] || micromamba create -y -q -p "$PWD/tools" -c conda-forge nodejs=24 gh
[ -x git/bin/git ] || micromamba create -y -q -p "$PWD/git" -c conda-forge 'git>=2.48' # for reftable
[ -x oldest/bin/openvscode-server ] || micromamba create -y -q -p "$PWD/oldest" -c conda-forge openvscode-server=1.96.0

if [ ! -f agents/.ready ]; then
  PATH=$PWD/tools/bin:$PATH npm install --silent --prefix "$PWD/agents" \
    @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 @google/gemini-cli@0.72.0 @github/copilot@1.0.102
  touch agents/.ready
fi

tools=$PWD/tools
export PATH=$tools/bin:$PATH

# Usage: unpack VERSION FOLDER PART... It runs no install script, as code-server's would compile every native module.
unpack() {
  local archive part
  rm -rf "$2" && mkdir "$2"
  archive=$(npm pack --silent "code-server@$1")
  tar -xzf "$archive" -C "$2" --strip-components=1 && rm "$archive"
  for part in "${@:3}"; do (cd "$2/$part" && npm install --silent --omit=dev --ignore-scripts); done
}

# conda's Node keeps uv.h outside its own headers. Optimising SQLite would take minutes.
compile() {
  (cd "newest/lib/vscode/node_modules/@vscode/$1" && CPATH=$tools/include CFLAGS="-O0 -w" CXXFLAGS="-O0 -w" \
    node "$tools/lib/node_modules/npm/node_modules/node-gyp/bin/node-gyp.js" rebuild --silent -j2 --nodedir="$tools" >/dev/null)
}

# VS Code 1.139 with Copilot Chat 0.67. The Copilot harness keeps its sessions in SQLite.
if [ ! -f newest/.ready ]; then
  unpack 4.139.1 newest . lib/vscode lib/vscode/extensions
  compile spdlog
  touch newest/.ready
fi
[ -f newest/lib/vscode/node_modules/@vscode/sqlite3/build/Release/vscode-sqlite3.node ] || compile sqlite3

# VS Code 1.151 with Copilot Chat 0.79, on the libraries of 1.139. Its editor and its reviews run that way, and its chat does not.
if [ ! -f next/.ready ]; then
  unpack 4.151.0 next . lib/vscode/extensions
  cp -al newest/lib/vscode/node_modules next/lib/vscode/
  ln -s ../@github/copilot-sdk next/lib/vscode/node_modules/@microsoft/copilot-sdk
  touch next/.ready
fi
