#!/bin/sh
# assemble.sh JARS PAGES FOLDER: lays out a release, from the command's jars and the built canvas.
set -eu
scripts=$(dirname "$0")
folder=$3

mkdir "$folder" "$folder/lib" "$folder/canvas" "$folder/launcher"
cp "$1"/*.jar "$folder/lib"
cp -R "$2" "$folder/canvas/public"
cp "$scripts/common.sh" "$scripts/start.sh" "$scripts"/training* "$folder/launcher"
cp "$scripts/released.sh" "$folder/braid"
chmod +x "$folder/braid"
