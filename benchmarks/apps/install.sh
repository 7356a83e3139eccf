#!/bin/bash
# usage: install.sh FOLDER_OF_JDKS
# Unpacks Debian's jars under opt/ (nothing is installed), compiles the drivers and generates the seeded data.
set -euo pipefail
jdk8=$(readlink -f "$1")/8
cd "$(dirname "$(readlink -f "$0")")"
mkdir -p opt/debs opt/root opt/classes data
(cd opt/debs && apt-get download -qq libh2-java liblucene8-java libclojure-java libspec-alpha-clojure \
  libcore-specs-alpha-clojure libecj-java libsaxonhe-java libjetty9-java libservlet-api-java)
for deb in opt/debs/*.deb; do dpkg-deb -x "$deb" opt/root; done
. ./common.sh
"$jdk8/bin/javac" -nowarn -d opt/classes -cp "$CP_LUCENE:$CP_JETTY" src/*.java
python3 src/generate.py data
# The compiler's work is JDK 8's own library.
(cd data && "$jdk8/bin/jar" xf "$jdk8/src.zip" java/util java/time java/text javax/swing/text)
cp "$jdk8/jre/lib/rt.jar" data/
