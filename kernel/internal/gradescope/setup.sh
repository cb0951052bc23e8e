#!/usr/bin/env bash
# Gradescope runs this once, with the network, to make the image in which each submission is graded.
set -euo pipefail
cd "$(dirname "$0")"
curl -fsSL --retry 3 "https://go.dev/dl/$(cat go-version).linux-amd64.tar.gz" | tar -xz
chmod +x lectern
export HOME=${HOME:-/root} PATH=$PWD/go/bin:$PATH
(cd modules/0 && go mod download)
./lectern gradescope --prepare ..
