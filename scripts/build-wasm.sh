#!/bin/sh
# Builds dist/core.wasm. It needs only Go.
set -eu
cd "$(dirname "$0")/.."
exec go run ./scripts/buildwasm "$@"
