#!/bin/sh
# verify.sh JARS: the part of `mvn verify` that needs Node. JARS is a folder with the command's jars.
set -eu
cd "$(dirname "$0")"
. ../cli/src/launcher/checkout.sh

skip() {
  if [ -n "${CI:-}" ]; then
    echo "CI needs $2." >&2
    exit 1
  fi
  echo "Skipped $1, which need $2."
  exit 0
}

has_node || skip "the web checks and tests" "Node.js (20.19 or later) and npm"
npm ci --no-audit --no-fund
npm run check
npm test
npm run build

for name in chromium chromium-browser google-chrome google-chrome-stable; do
  BRAID_CHROMIUM=${BRAID_CHROMIUM:-$(command -v "$name" || true)}
done
[ -n "$BRAID_CHROMIUM" ] || skip "the browser tests" "Chromium, on the PATH or named by BRAID_CHROMIUM"

# They run what a release would hold, which tests its launcher too, and needs no second build of the jars.
rm -rf target/release
sh ../cli/src/launcher/assemble.sh "$1" target/classes/public target/release
rm -r "$1"
BRAID_CHROMIUM=$BRAID_CHROMIUM BRAID_COMMAND=$PWD/target/release/braid BRAID_CLASSPATH='' npx playwright test
